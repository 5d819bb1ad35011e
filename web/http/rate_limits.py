"""How much one player may do in a minute or a day, so that nobody can stall the rest."""

import math
import threading
import time

from schemas import limits
from schemas.wording.refusals import Refusal

_PERIODS = {  # In seconds, by the limit's name.
    "MATCHES_A_DAY": 86400,
    "BYTES_A_DAY": 86400,
    "WRITES_A_MINUTE": 60,
    "ENGINE_SECONDS_A_MINUTE": 60,
}
_SWEPT_AT = 4096  # With more counts than this, those whose period has ended are dropped.


class RateLimited(Refusal):
    pass


class RateLimits:
    """Counts use in memory. A period begins with the first use after the last period ended."""

    def __init__(self) -> None:
        self._used: dict[tuple[str, str], tuple[float, float]] = {}  # The amount, and until when.
        self._lock = threading.Lock()

    def check(self, name: str, who: str, amount: float = 1) -> None:
        used, until = self._used.get((name, who), (0, 0))
        seconds, limit = math.ceil(until - time.monotonic()), getattr(limits, name)
        if seconds > 0 and used + amount > limit:
            raise RateLimited(f"allowance.{name.lower()}", limit=f"{limit:,}", seconds=seconds)

    def count(self, name: str, who: str, amount: float = 1) -> None:
        with self._lock:
            now = time.monotonic()
            if len(self._used) > _SWEPT_AT:
                self._used = {key: use for key, use in self._used.items() if use[1] > now}
            used, until = self._used.get((name, who), (0, 0))
            is_running = until > now
            self._used[name, who] = (
                (used + amount, until) if is_running else (amount, now + _PERIODS[name])
            )

    def spend(self, name: str, who: str, amount: float = 1) -> None:
        self.check(name, who, amount)
        self.count(name, who, amount)
