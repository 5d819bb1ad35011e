"""Tunes Python's collector for replays."""

import gc


def collect_garbage_seldom() -> None:
    """A replay makes thousands of small objects and no cycles. Looking for some took 30% of it."""
    gc.set_threshold(50_000, 10, 100)


def collect_garbage_briefly() -> None:
    """For a server, where every request waits for a search: many short ones, and few of everything.

    Keep cycles out of what is polled, such as `raise` of a local name.
    """
    gc.set_threshold(700, 3, 5_000)
