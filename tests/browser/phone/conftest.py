"""The phone edition is built once in a run, by the real command, from the real registries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser.phone.device import Device
from tests.browser.phone.static_host import StaticHost
from tests.programs import program

NAME = "edition.localhost"  # What a browser stores belongs to one address, so that never changes.


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """A folder that all of the run's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def edition(shared_folder):
    """The built folder. KIFUDA_EDITION names one that has been built already."""
    if built := os.environ.get("KIFUDA_EDITION"):
        return Path(built)
    program("npm")
    folder = shared_folder / "edition"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "edition.json").exists():
            subprocess.run([sys.executable, "-m", "web", "build-app", folder], check=True)
    return folder


@pytest.fixture
def host(edition):
    with StaticHost(edition, name=NAME) as running:
        yield running


def download_into(profile, browser, edition):
    """Leaves a profile with the edition's files and its snapshot, and nothing of a player's."""
    with StaticHost(edition, name=NAME) as host:
        device = Device(browser.browser_type, profile, host)
        device.open()
        device.wait_until_whole()
        device.page.goto("about:blank")
        stored = {"origin": f"http://{NAME}", "storageTypes": "indexeddb,local_storage"}
        device.context.new_cdp_session(device.page).send("Storage.clearDataForOrigin", stored)
        device.close()


@pytest.fixture
def new_device(browser, edition, host, shared_folder, tmp_path):
    """Makes a phone with no log. Any script error fails the test.

    It has never been to the edition, unless it `has_downloaded` it, which spares a first visit.
    """
    devices, downloaded = [], shared_folder / "downloaded"

    def make(has_downloaded=False, **how):
        profile = tmp_path / f"profile-{len(devices)}"
        if has_downloaded:
            with FileLock(downloaded.with_suffix(".lock")):
                if not downloaded.exists():
                    download_into(profile, browser, edition)
                    profile.rename(downloaded)
            shutil.copytree(downloaded, profile)
        devices.append(Device(browser.browser_type, profile, host, **how))
        return devices[-1]

    yield make
    for device in devices:
        device.close()
    assert [error for device in devices for error in device.errors] == []
