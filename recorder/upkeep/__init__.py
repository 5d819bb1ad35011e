"""Keeping a log safe: checks, copies and backups."""
