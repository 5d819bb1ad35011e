"""Gradient descent on the cross-entropy, by Adam (Kingma and Ba, 2015) with weight decay."""

from itertools import pairwise

import numpy

BATCH = 256
DECAY = 0.1
SMOOTHING = 0.002  # The network that plays is a running average of the one that learns.


class Fitter:
    def __init__(self, sizes, seed):
        self.random = numpy.random.default_rng(seed)
        self.layers = []
        for inputs, outputs in pairwise(sizes):
            weights = self.random.normal(0, 0.5 / inputs**0.5, (inputs, outputs))
            self.layers += [weights.astype(numpy.float32), numpy.zeros(outputs, numpy.float32)]
        self.average = [layer.copy() for layer in self.layers]
        self.means, self.squares = ([numpy.zeros_like(x) for x in self.layers] for _ in range(2))
        self.steps = 0

    def fit(self, rows, targets, usable, batches, rate):
        for _ in range(batches):
            picked = self.random.choice(usable, BATCH)
            self._step(self._gradients(rows[picked].astype(numpy.float32), targets[picked]), rate)

    def _gradients(self, rows, targets):
        weights, biases, inputs = self.layers[::2], self.layers[1::2], [rows]
        for each, bias in zip(weights[:-1], biases, strict=False):
            inputs.append(numpy.maximum(inputs[-1] @ each + bias, 0))
        logits = numpy.clip(inputs[-1] @ weights[-1] + biases[-1], -30, 30)
        error = (1 / (1 + numpy.exp(-logits)) - targets[:, None]) / len(rows)
        gradients = []
        for each, given in zip(reversed(weights), reversed(inputs), strict=True):
            gradients = [given.T @ error, error.sum(0), *gradients]
            if given is not rows:
                error = (error @ each.T) * (given > 0)
        return gradients

    def _step(self, gradients, rate):
        self.steps += 1
        size = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        share = max(SMOOTHING, 10 / (10 + self.steps))
        for layer, average, mean, square, gradient in zip(
            self.layers, self.average, self.means, self.squares, gradients, strict=True
        ):
            gradient += 1e-12  # A unit that never fires would sink into slow subnormal numbers.
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            layer *= 1 - rate * DECAY
            layer -= size * mean / (numpy.sqrt(square) + 1e-8)
            average += share * (layer - average)
