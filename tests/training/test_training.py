"""The training command is too slow to run whole, so its parts are tried small."""

from itertools import starmap

import numpy
import pytest

from replay.engine.network import Network
from tests.training.calibrating import best_factor
from tests.training.fitting import Fitter
from tests.training.rounds import Plan, trained


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_one_seed_trains_one_network(game):
    def weights(seed):
        *_, layers = trained(game, Plan(rounds=2, matches=4, hidden=(8,)), seed, starmap)
        return layers[0]

    first = weights(1)
    assert numpy.array_equal(first, weights(1)) and not numpy.array_equal(first, weights(2))


def test_fitting_learns_what_no_single_layer_can():
    rows = numpy.array([[0, 0], [0, 1], [1, 0], [1, 1]], numpy.float32)
    targets, fitter = numpy.array([0.1, 0.9, 0.9, 0.1], numpy.float32), Fitter((2, 16, 1), 0)
    fitter.fit(rows, targets, numpy.arange(4), batches=600, rate=0.02)
    assert Network(fitter.average).of_rows(rows) == pytest.approx(targets, abs=0.05)


def test_calibration_finds_how_much_too_cautious_a_forecast_is():
    random = numpy.random.default_rng(0)
    logits = random.normal(0, 1.5, 20_000)
    scores = random.random(len(logits)) < 1 / (1 + numpy.exp(-1.4 * logits))
    assert best_factor(1 / (1 + numpy.exp(-logits)), 1.0 * scores) == pytest.approx(1.4, abs=0.06)
