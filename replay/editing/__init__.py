"""Turns typed lines and corrections into events, and a match back into a sheet."""
