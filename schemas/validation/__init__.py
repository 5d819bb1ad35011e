"""Checks, mostly marshmallow schemas, for data that arrives from outside."""
