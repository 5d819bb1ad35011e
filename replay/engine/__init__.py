"""Matches that the computer plays."""
