"""A machine with a log, reached only through its site and its commands."""

import json
import re

from click.testing import CliRunner

from tests.client import Client
from web import create_app
from web.cli import main


class Unexpected(Exception):
    """Kifuda refused what a user may do."""


def done(response):
    if response.status_code not in (200, 201):
        raise Unexpected(f"{response.request.path}: {response.status_code} {response.text[:200]}")
    return response.json


def readable(text):
    """A page, with the JSON inside it unescaped."""
    return re.sub(r"\\u[0-9a-f]{4}", lambda escape: json.loads(f'"{escape[0]}"'), text)


class Laptop:
    def __init__(self, log, members):
        self.log = log
        self.app = create_app(log, members=members)
        self.key = self.run("key").strip().partition("key=")[2]
        self.organiser = Client(self.app, self.key)

    def run(self, *arguments):
        ran = CliRunner().invoke(main, [*map(str, arguments), "--db", str(self.log)])
        if ran.exit_code:
            raise Unexpected(f"kifuda {arguments[0]}: {ran.output[:200]} {ran.exception!r}")
        return ran.stdout

    def upload(self, path, content):
        return done(self.organiser.http.post(path, data=content, headers=self.organiser.headers))

    def whole_log(self):
        """The file that **Export the whole log** gives."""
        return self.organiser.get("/_ui/upkeep/export.jsonl").data

    def take_in(self, other):
        self.upload("/_ui/upkeep/import", other.whole_log())

    def conflicts(self):
        return set(re.findall(r"conflicts/(\w+)/theirs", self.organiser.get("/upkeep").text))

    def close(self):
        self.app.extensions["kifuda"].store.close()
