"""Lets a hall's requests in a few at a time, in the order in which they came, and writes first.

Python runs one thread at a time anyway. Many at once only slow each other down, and a write would
wait behind all of them after each of its queries, while it holds the log's lock.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 2.0  # Seconds. One enormous match must not hold up the whole hall.
_GIVING_WAY = 0.04  # The longest that a read lets writes go first.
# After a wait of over so many seconds, pages that only watch are asked to poll so seldom.
_RESTS = {0.03: 4, 0.06: 10}
_BUSY_FOR = 15.0


class _Queue:
    """A semaphore would let a newcomer in ahead of those who have been waiting."""

    def __init__(self, places: int) -> None:
        self._places = self._free = places
        self.empty = threading.Event()
        self.empty.set()
        self._waiting: deque[threading.Lock] = deque()
        self._lock = threading.Lock()

    def enter(self) -> None:
        with self._lock:
            self._free -= 1
            self.empty.clear()
            if self._free >= 0:
                return
            self._waiting.append(call := threading.Lock())
            call.acquire()
        if not call.acquire(timeout=_LONGEST_WAIT):
            with self._lock:
                if call in self._waiting:
                    self._waiting.remove(call)

    def leave(self) -> None:
        with self._lock:
            self._free += 1
            if self._waiting and self._free + len(self._waiting) > 0:
                self._waiting.popleft().release()
            elif self._free == self._places:
                self.empty.set()


class Turns:
    def __init__(self) -> None:
        # Two writes, so that one can work while the other waits for the disk.
        self._writes, self._reads = _Queue(2), _Queue(1)
        self._rests_until = dict.fromkeys(_RESTS.values(), 0.0)

    @property
    def rest(self) -> int:
        """Seconds. None are asked for while the server keeps up."""
        now = time.monotonic()
        return max((rest for rest, end in self._rests_until.items() if now < end), default=0)

    @contextmanager
    def taken(self, is_write: bool) -> Iterator[None]:
        if not is_write:
            self._writes.empty.wait(_GIVING_WAY)
        queue, began = self._writes if is_write else self._reads, time.monotonic()
        queue.enter()
        try:
            now = time.monotonic()
            for wait, rest in _RESTS.items():
                if now - began > wait:
                    self._rests_until[rest] = now + _BUSY_FOR
            yield
        finally:
            queue.leave()
