import gc
import os
import shutil
import signal
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As `web` sets it, but `recorder` loads numpy sooner.

import pytest
from click.testing import CliRunner

from recorder.store import Store
from tests.client import Client
from tests.compiling import compile_sparingly
from tests.thread_runner import ThreadRunner
from web import create_app
from web.app import open_log, routed_app
from web.cli import main
from web.hosting.garbage import collect_garbage_seldom
from web.http.available import EVERYTHING
from web.http.phones import Phones
from web.http.proxy import hosting_at


def pytest_configure():
    # Many tests start Python again, and each would compile all of Kifuda.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compile_sparingly()
    collect_garbage_seldom()
    # A shell's background job ignores Ctrl+C, and so would every server that it started.
    # A handler that does nothing is just as deaf, but is not inherited.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    return (yield) + 1  # Browser tests spend part of their time waiting for a page's next poll.


def pytest_collection_finish():
    gc.freeze()  # Modules and tests last the whole run, so no collection need look through them.


@pytest.fixture(autouse=True)
def own_surroundings(monkeypatch, tmp_path):
    """No test may reach the log, key or language of whoever runs it."""
    monkeypatch.setenv("KIFUDA_DB", str(tmp_path / "kifuda.db"))
    monkeypatch.setenv("KIFUDA_LANG", "en")
    monkeypatch.delenv("KIFUDA_KEY", raising=False)
    monkeypatch.delenv("KIFUDA_BACKUPS", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "without_pandas"))


@pytest.fixture
def log_path(tmp_path):
    return tmp_path / "kifuda.db"


@pytest.fixture(scope="session")
def empty_log(tmp_path_factory):
    with Store(path := tmp_path_factory.mktemp("empty") / "kifuda.db"):
        return path


@pytest.fixture
def existing_log(log_path, empty_log):
    """Puts an empty log at `log_path`, if none is there. Copying one is quicker than making it."""
    if not log_path.exists():
        shutil.copy(empty_log, log_path)


@pytest.fixture
def store(log_path, existing_log):
    with Store(log_path) as opened:
        yield opened


@pytest.fixture(scope="session")
def routes():
    """An application with no log. Making one takes longer than most tests do."""
    return routed_app(Phones(lan=False), hosting_at(None, None), EVERYTHING)


@pytest.fixture
def runner():
    """A test of the engine's processes overrides this with a `ProcessRunner`."""
    return ThreadRunner()


@pytest.fixture
def app(request, routes, runner, log_path, existing_log):
    """The site on a new log. A test that adds or changes a route must be marked `own_routes`."""
    if request.node.get_closest_marker("own_routes"):
        site = create_app(log_path, key=Client.KEY)
    else:
        site, hosting = routes, hosting_at(None, None)
        site.extensions["kifuda-phones"] = Phones(lan=False)
        open_log(site, log_path, Client.KEY, False, hosting, None, runner, EVERYTHING)
    site.testing = True
    yield site
    site.extensions["kifuda"].store.close()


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
