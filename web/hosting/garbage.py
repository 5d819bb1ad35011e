"""Tunes Python's collector for replays."""

import gc


def collect_garbage_seldom() -> None:
    """A replay makes thousands of small objects and no cycles. Looking for some took 30% of it.

    Keep cycles out of what is polled, such as `raise` of a local name: each search stalls the hall.
    """
    gc.set_threshold(50_000, 10, 100)
