"""Puts writes ahead of heavy reads.

Python runs one thread at a time, so a write that shares the process with a search waits after each
of its queries. Heavy reads therefore go one by one, and stand still while anything is written.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from recorder.reviews.queue import Unavailable
from schemas import limits
from schemas.wording.refusals import Refusal

_LONGEST_PAUSE = 0.25  # Seconds. A long import must not stop every reader.


class Lanes:
    def __init__(self) -> None:
        self._writers = 0
        self._changed = threading.Condition()
        self._places = threading.Semaphore(limits.STUDIES_WAITING)
        self._turn = threading.Lock()
        self._download = threading.Lock()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._changed:
            self._writers += 1
        try:
            yield
        finally:
            with self._changed:
                self._writers -= 1
                self._changed.notify_all()

    def give_way(self) -> None:
        if self._writers:
            with self._changed:
                self._changed.wait_for(lambda: not self._writers, _LONGEST_PAUSE)

    @contextmanager
    def _in_turn(self, turn: threading.Lock) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Unavailable("studies-waiting")
        try:
            with turn:
                self.give_way()
                yield
        finally:
            self._places.release()

    @contextmanager
    def heavy(self) -> Iterator[Callable[[], None]]:
        """Gives the function that a search must call as it goes."""
        with self._in_turn(self._turn):
            deadline = time.monotonic() + limits.SEARCH_SECONDS

            def pace() -> None:
                self.give_way()
                if time.monotonic() > deadline:
                    raise Refusal("search-too-long", limit=limits.SEARCH_SECONDS)

            yield pace

    @contextmanager
    def download(self) -> Iterator[Callable[[], None]]:
        """Likewise. Downloads queue apart, so that no search waits for one."""
        with self._in_turn(self._download):
            yield self.give_way
