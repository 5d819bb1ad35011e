"""Tests of the site's scripts run in Node. They skip without it, except in CI."""

import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.client import Client
from tests.programs import program
from tests.scripts.page import Node, Page

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    with FileLock(tmp_path_factory.getbasetemp().parent / "npm.lock"):
        if not (ROOT / "node_modules/happy-dom").exists():
            subprocess.run([program("npm"), "install", "--no-audit"], cwd=ROOT, check=True)
    with (started := Node(program("node"))).process:
        yield started


@pytest.fixture
def visit(node, app):
    """Opens a page on a new phone. Any script error fails the test.

    The engine's review costs more than the rest, so a test must ask for the `review`.
    """
    pages = []

    def open_page(path, language="en", signed_in=False, review=False):
        pages.append(page := Page(node, app, language))
        if not review:
            page.network = lambda request: None if "/study" in request.url else page.send(request)
        if signed_in:
            page.sign_in(Client.KEY)
        page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.close()
