import signal

import pytest
from click.testing import CliRunner

from recorder.archive import Archive
from tests.client import Client
from web import create_app
from web.cli import main


def pytest_configure():
    # A shell's background job ignores Ctrl+C, and so would every server that it started.
    # A handler that does nothing is just as deaf, but is not inherited.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


@pytest.fixture(autouse=True)
def own_surroundings(monkeypatch, tmp_path):
    """No test may reach the log, key or language of whoever runs it."""
    monkeypatch.setenv("KIFUDA_DB", str(tmp_path / "kifuda.db"))
    monkeypatch.setenv("KIFUDA_LANG", "en")
    monkeypatch.delenv("KIFUDA_KEY", raising=False)
    monkeypatch.delenv("KIFUDA_BACKUPS", raising=False)


@pytest.fixture
def log_path(tmp_path):
    return tmp_path / "kifuda.db"


@pytest.fixture
def archive(log_path):
    with Archive(log_path) as opened:
        yield opened


@pytest.fixture
def app(log_path):
    site = create_app(log_path, key=Client.KEY)
    site.testing = True
    yield site
    site.extensions["kifuda"].archive.close()


@pytest.fixture
def organiser(app):
    return Client(app, Client.KEY)


@pytest.fixture
def spectator(app):
    return Client(app)


@pytest.fixture
def kifuda():
    """Runs the command in this process. A traceback fails the test."""
    return lambda *args, **more: CliRunner().invoke(
        main, [str(arg) for arg in args], catch_exceptions=False, **more
    )


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="match.kifuda"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
