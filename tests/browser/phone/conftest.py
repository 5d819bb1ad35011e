"""The phone edition is built once in a run, by the real command, from the real registries."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser.phone.device import Device
from tests.browser.phone.static_host import StaticHost
from tests.programs import program


@pytest.fixture(scope="session")
def edition(tmp_path_factory, worker_id):
    """The built folder. KIFUDA_EDITION names one that has been built already."""
    if built := os.environ.get("KIFUDA_EDITION"):
        return Path(built)
    program("npm")
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "edition"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "edition.json").exists():
            subprocess.run([sys.executable, "-m", "web", "build-app", folder], check=True)
    return folder


@pytest.fixture
def host(edition):
    with StaticHost(edition) as running:
        yield running


@pytest.fixture
def new_device(browser, host, tmp_path):
    """Makes a phone that has never been to the edition. Any script error fails the test."""
    devices = []

    def make(**how):
        profile = tmp_path / f"profile-{len(devices)}"
        devices.append(Device(browser.browser_type, profile, host.url, **how))
        return devices[-1]

    yield make
    for device in devices:
        device.close()
    assert [error for device in devices for error in device.errors] == []
