"""Runs the site on a production server: granian, or waitress where granian has no build."""

import multiprocessing
import os
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from flask import Flask

from recorder._database import Database
from schemas._messages import Refusal
from web import create_app

LOOPBACK = "127.0.0.1"
_THREADS = 64


def check_port(host: str, port: int) -> None:
    """granian would share a port with another Kifuda, each then getting half of the requests."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # There, this option would let the probe take a used port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            raise Refusal("port-in-use", port=port, detail=error.strerror) from None


def serve(log: Path, host: str, port: int, key: str, demo: bool) -> None:
    run = _run_granian if find_spec("granian") else _run_waitress
    run(log, host, port, key, demo)
    # The last connection to close puts every commit into the log's own file, which people copy.
    with suppress(Refusal):  # They are just as safe where they are.
        Database(log).close()


def _run_waitress(log: Path, host: str, port: int, key: str, demo: bool) -> None:
    import waitress

    app = create_app(log, key=key, demo=demo, lan=host != LOOPBACK)
    with app.extensions["kifuda"].archive:
        waitress.serve(app, host=host, port=port, threads=_THREADS, connection_limit=500)


def _run_granian(log: Path, host: str, port: int, key: str, demo: bool) -> None:
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    # One worker, so that one cache holds every live match.
    Server(
        "kifuda",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=1,
        blocking_threads=_THREADS,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=2,  # Phones keep connections open; every write is already on disk.
    ).serve(target_loader=partial(_worker_app, log, key, demo, host != LOOPBACK), wrap_loader=False)


def _worker_app(log: Path, key: str, demo: bool, lan: bool) -> Flask:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app = create_app(log, key=key, demo=demo, lan=lan)
    threading.Thread(target=_read_index, args=(app,), daemon=True).start()
    return app


def _read_index(app: Flask) -> None:
    """A large log's statistics take seconds to read, so begin before anyone asks."""
    with suppress(Refusal), app.extensions["kifuda"].archive.indexer.current():
        pass


def _end_with_parent() -> None:
    """A worker that outlived a killed `kifuda serve` would keep the port, unseen."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
