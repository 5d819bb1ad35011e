"""Matches, steps and positions as programs and notebooks meet them. See docs/library.md."""
