"""Replays a match's events into steps and tables, and decides who may see which."""
