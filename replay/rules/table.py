"""Forwards to `replay.rules.game` until its importers have been changed."""

from replay.rules.game import Fight, Side, Table, Task

__all__ = ["Fight", "Side", "Table", "Task"]
