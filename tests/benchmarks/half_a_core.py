"""Holds a server and every process that it starts to one core, or half of it. Linux only."""

import multiprocessing
import os
import signal
import time
from contextlib import contextmanager

from tests.server import KIFUDA, Server

HALF_PERIOD = 0.02  # Seconds. It runs for this long, and then stands still for as long.


def _stop_and_go(group, is_over):
    due = time.monotonic()
    while not is_over.is_set():
        for number in (signal.SIGSTOP, signal.SIGCONT):
            os.killpg(group, number)
            due += HALF_PERIOD
            time.sleep(max(due - time.monotonic(), 0))


@contextmanager
def slowed_server(path, is_halved=True):
    """It has the last core to itself, and the caller has the others."""
    *others, own = cores = sorted(os.sched_getaffinity(0))
    with Server(path, program=("setsid", "taskset", "-c", str(own), *KIFUDA)) as server:
        os.sched_setaffinity(0, others)
        is_over = multiprocessing.Event()
        brake = multiprocessing.Process(target=_stop_and_go, args=(server.process.pid, is_over))
        if not is_halved:
            is_over.set()
        brake.start()
        try:
            yield server
        finally:
            is_over.set()
            brake.join()
            os.sched_setaffinity(0, cores)
