"""Tournaments: who plays whom, how each pairing came out, and the standings."""
