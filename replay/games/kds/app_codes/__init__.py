"""Replay codes of the public KDS app, as sheets' actions. docs/kds.md gives the source."""
