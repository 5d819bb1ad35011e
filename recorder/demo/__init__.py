"""Simulated matches and tournaments, for trying the site."""
