"""Hundreds of tests each build an application. These keep each from compiling it all again."""

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    """Only code is shared: each application still binds it to its own globals."""

    def __init__(self):
        self._compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self._compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._compiled[bucket.key, bucket.checksum] = bucket.code


def on_first_use(compile_builder):
    """Werkzeug compiles two functions a route for `url_for`, of which a test calls very few."""

    def defer(rule, append_unknown):
        compiled = []

        def build(*args, **values):
            if not compiled:
                compiled.append(compile_builder(rule, append_unknown))
            return compiled[0](*args, **values)

        return build

    return defer


def compile_sparingly():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Rule._compile_builder = on_first_use(Rule._compile_builder)
