"""Describes a match: captions, the history of corrections, summaries and the replay JSON."""
