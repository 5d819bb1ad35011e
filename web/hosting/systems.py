"""What a server needs of macOS and Windows, beyond what it gets unasked."""

import ctypes
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_OPEN_FILES = 8192  # A phone holds up to six connections.
_CLOSING_EVENTS = (2, 5, 6)  # Closing the window, logging off and shutting down, on Windows.
_handlers: list[object] = []  # Windows calls them, so they must not be freed.


def raise_file_limit() -> None:
    """macOS allows 256 at first, which three dozen phones use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class InterruptibleEvent(threading.Event):
    """On Windows before Python 3.14, Ctrl+C is not noticed during a wait that has no timeout."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(0.2):
            pass
        return super().wait(timeout or 0)


def when_window_closes(stop: Callable[[], object], stopped: threading.Event) -> None:
    """Windows ends the process as soon as the handler returns, or after five seconds."""
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event not in _CLOSING_EVENTS:
                return False
            stop()
            return stopped.wait()

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
