"""Stored tournaments, and the commands that run one."""
