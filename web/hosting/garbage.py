"""Tunes Python's collector for replays."""

import gc


def collect_garbage_seldom() -> None:
    """Collect rarely: a replay makes no cycles, and looking for them takes 30% of its time."""
    gc.set_threshold(50_000, 10, 100)


def collect_garbage_briefly() -> None:
    """Collect often but seldom in full, since a server's requests all wait for a collection."""
    gc.set_threshold(700, 3, 5_000)
