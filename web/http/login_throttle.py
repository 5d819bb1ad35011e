"""Slows down guessing at keys."""

import math
import threading
import time

from schemas import limits
from schemas.wording.refusals import Refusal

UNGUESSABLE = 24  # Characters in every key that Kifuda makes. KIFUDA_KEY may have fewer.
_ADDRESSES = 4096


class TooManyWrongKeys(Refusal):
    pass


class LoginThrottle:
    """The different wrong keys that each address has lately sent.

    A whole hall can share one address. So a revoked link that is sent every second counts once,
    and a right key is held back only where guessing could have found it: a short KIFUDA_KEY, from
    an address that has never sent it. Short keys are counted apart, so old links cannot cause that.
    """

    def __init__(self) -> None:
        self._wrong: dict[tuple[str, bool], dict[int, float]] = {}  # When each stops counting.
        self._organisers: set[str] = set()
        self._lock = threading.Lock()

    def judge(self, address: str, key: str, is_right: bool) -> None:
        """Count one attempt, and raise if that address has sent too many wrong keys."""
        is_short = len(key) < UNGUESSABLE
        if is_right and address in self._organisers:
            return
        with self._lock:
            now = time.monotonic()
            earlier = self._wrong.pop((address, is_short), {})
            wrong = {each: until for each, until in earlier.items() if until > now}
            self._wrong[address, is_short] = wrong
            if len(self._wrong) > _ADDRESSES:
                del self._wrong[next(iter(self._wrong))]
            if hash(key) in wrong:
                return
            if len(wrong) >= limits.WRONG_KEYS:
                seconds = math.ceil(min(wrong.values()) - now)
                raise TooManyWrongKeys("too-many-wrong-keys", seconds=seconds)
            if is_right:
                self._organisers.add(address)
            else:
                wrong[hash(key)] = now + limits.WRONG_KEY_SECONDS
