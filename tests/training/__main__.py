"""Trains the engine's networks, and writes them: `python -m tests.training [GAME...]`."""

import os
import sys
import time
from multiprocessing import Pool

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads: its threads only contend here.

import numpy

from schemas.games import SPECS
from schemas.model.weights import network_file
from tests.training.calibrating import calibrated
from tests.training.rounds import JOBS, Plan, trained
from web.hosting.garbage import collect_garbage_seldom

SEED = 1
PLANS = {"kds": Plan(rounds=50), "umi": Plan(rounds=40, calibration=800)}


def write(name, layers):
    """Returns the layers as they are stored, at half precision."""
    halved = [layer.astype(numpy.float16) for layer in layers]
    numpy.savez_compressed(str(network_file(SPECS[name])), *halved)
    return [layer.astype(numpy.float32) for layer in halved]


def train(name, pool):
    began, plan = time.monotonic(), PLANS[name]
    for number, layers in enumerate(trained(name, plan, SEED, pool.starmap), 1):
        stored, minutes = write(name, layers), (time.monotonic() - began) / 60
        print(f"{name}: round {number} of {plan.rounds}, {minutes:.1f} min", flush=True)
    if plan.calibration:
        write(name, calibrated(name, stored, plan.calibration, SEED, pool.starmap))


if __name__ == "__main__":
    if unknown := [name for name in sys.argv[1:] if name not in PLANS]:
        sys.exit(f"No game is called {unknown[0]}. Choose from: {', '.join(PLANS)}.")
    with Pool(min(JOBS, os.cpu_count() or 1), collect_garbage_seldom) as workers:
        for game in sys.argv[1:] or PLANS:
            train(game, workers)
