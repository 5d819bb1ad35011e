"""Trains the engine's networks, and writes them: `python -m tests.training [GAME...]`."""

import os
import sys
import time
from multiprocessing import Pool

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads: its threads only contend here.

import numpy

from schemas.games import SPECS
from schemas.model.weights import network_file
from tests.training.rounds import JOBS, Plan, trained
from web.hosting.garbage import collect_garbage_seldom

SEED = 1
PLANS = {"kds": Plan(rounds=50), "umi": Plan(rounds=40)}


def train(name, pool):
    began = time.monotonic()
    for number, layers in enumerate(trained(name, PLANS[name], SEED, pool.starmap), 1):
        halved = [layer.astype(numpy.float16) for layer in layers]
        numpy.savez_compressed(str(network_file(SPECS[name])), *halved)
        minutes = (time.monotonic() - began) / 60
        print(f"{name}: round {number} of {PLANS[name].rounds}, {minutes:.1f} min", flush=True)


if __name__ == "__main__":
    if unknown := [name for name in sys.argv[1:] if name not in PLANS]:
        sys.exit(f"No game is called {unknown[0]}. Choose from: {', '.join(PLANS)}.")
    with Pool(min(JOBS, os.cpu_count() or 1), collect_garbage_seldom) as workers:
        for game in sys.argv[1:] or PLANS:
            train(game, workers)
