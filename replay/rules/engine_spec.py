"""Forwards to `replay.rules.game` until its importers have been changed."""

from replay.rules.game import Choice, Contrast, EngineSpec, Value

__all__ = ["Choice", "Contrast", "EngineSpec", "Value"]
