"""What the engine's benchmarks share."""

import os
from multiprocessing import get_context
from statistics import fmean, stdev

from web.hosting.garbage import collect_garbage_seldom


def workers():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # There is a process for each core already.
    return get_context("spawn").Pool(initializer=collect_garbage_seldom)


def margin(scores):
    """Half the width of the mean's 95% interval."""
    return 1.96 * stdev(scores) / len(scores) ** 0.5


def interval(scores):
    """The mean, with its 95% interval."""
    return f"{fmean(scores):.1%} ± {margin(scores):.1%}"


def wilson(hits, trials):
    centre, spread = hits + 1.92, 1.96 * (hits * (trials - hits) / trials + 0.96) ** 0.5
    low, high = ((centre + sign * spread) / (trials + 3.84) for sign in (-1, 1))
    return f"{hits} of {trials}, {hits / trials:.1%} ({max(low, 0):.1%} to {high:.1%})"
