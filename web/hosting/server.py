"""Runs the site on a production server: granian, or waitress where granian has no build."""

import _thread
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import WSGIApplication

from flask import Flask

from recorder.store import Store
from recorder.upkeep.backups import EVERY_MINUTES, Backups
from schemas import limits
from schemas.wording.refusals import Refusal
from web.app import build_app
from web.hosting import systems
from web.hosting.console import report
from web.hosting.garbage import collect_garbage_briefly, collect_garbage_seldom
from web.http.phones import Phones
from web.http.proxy import Hosting
from web.http.site import Site

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
IDLE_SECONDS = 30  # An idle connection is then closed. A proxy must give up its own sooner.
_CONNECTIONS = 6000  # A phone holds up to six. The server answers no new one beyond this many.
_THREADS = limits.STUDIES_WAITING + 8  # With many more, a writer waits long for its turn to run.
_SWITCH_SECONDS = 0.0005  # How long a tap may wait for a busy thread, each time. Python's is 0.005.


class Serving(NamedTuple):
    log: Path
    backups: Path  # The folder.
    host: str
    port: int
    key: str
    demo: bool
    switch: Path | None = None  # If given, phones are let in by a button; see `Phones`.
    hosting: Hosting = Hosting()


def check_port(host: str, port: int) -> None:
    """Refuse a port in use. granian would share it, and get half of the other's requests."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # There, this option would let the probe take a used port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            raise Refusal("port-in-use", port=port, detail=error.strerror) from None


def serve(serving: Serving) -> None:
    systems.raise_file_limit()
    # As Ctrl+C does, so that the closing backup is made.
    systems.when_window_closes(_thread.interrupt_main, stopped := threading.Event())
    (_run_granian if find_spec("granian") else _run_waitress)(serving)
    # The last connection to close puts every commit into the log's own file, which people copy.
    # If that fails, they are just as safe where they are.
    with suppress(Refusal), Store(serving.log) as store:
        if not serving.demo:
            Backups(serving.log, serving.backups).roll(store)
    stopped.set()


def _run_waitress(serving: Serving) -> None:
    import waitress

    app = _started(serving)
    with app.extensions["kifuda"].store:
        waitress.serve(
            app,
            host=serving.host,
            port=serving.port,
            threads=_THREADS,
            connection_limit=500,
            max_request_body_size=limits.UPLOAD_BYTES,
        )


def _run_granian(serving: Serving) -> None:
    from granian.constants import Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels
    from granian.server import Server

    # One worker, so that one cache holds every live match.
    server = Server(
        "kifuda",
        address=serving.host,
        port=serving.port,
        interface=Interfaces.WSGI,
        workers=1,
        blocking_threads=_THREADS,
        backpressure=_CONNECTIONS,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=2,  # Phones keep connections open; every write is already on disk.
    )
    server.main_loop_interrupt = systems.InterruptibleEvent()
    if sys.platform != "win32":
        # Closing the window sends SIGHUP, which granian would take as a request to restart.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN  # As under `nohup`.
        hang_up = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, hang_up))
    server.serve(target_loader=partial(_worker_app, serving), wrap_loader=False)


def _worker_app(serving: Serving) -> WSGIApplication:
    collect_garbage_seldom()  # Opening may replay the whole log. A spawned worker inherits nothing.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return _started(serving)


def _started(serving: Serving) -> Flask:
    sys.setswitchinterval(_SWITCH_SECONDS)
    phones = Phones(lan=serving.host != LOOPBACK, switch=serving.switch)
    app = build_app(
        serving.log, serving.key, serving.demo, phones, serving.hosting, serving.backups
    )
    collect_garbage_briefly()
    gc.freeze()  # What has been imported is never searched for cycles again.
    for task in (_read_index, _roll_backups):
        threading.Thread(target=task, args=(app.extensions["kifuda"],), daemon=True).start()
    return app


def _read_index(site: Site) -> None:
    """Read the statistics before anyone asks, since a large log's take seconds."""
    with suppress(Refusal), site.store.indexer.current():
        pass


def _roll_backups(site: Site) -> None:
    while not site.demo:
        site.backups.roll(site.store)
        if site.backups.failure:
            with suppress(OSError):  # Its output may be on the same full disk.
                report(site.backups.folder, site.backups.failure.problems, warning=True)
        time.sleep(EVERY_MINUTES * 60)


def _end_with_parent() -> None:
    """End the worker if `kifuda serve` is killed, or it would keep the port unseen."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
