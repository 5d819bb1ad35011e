"""The wheel works away from the checkout, on a system whose locale is not UTF-8."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.server import KIFUDA, Server
from tests.sheets import sheet

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("schemas", "replay", "recorder", "web")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def installed(unpacked, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(unpacked), prepend=os.pathsep)
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    where = subprocess.check_output([sys.executable, "-c", "import web; print(web.__file__)"])
    assert Path(where.decode().strip()).is_relative_to(unpacked)


def files_of(root):
    found = (file for package in PACKAGES for file in (root / package).rglob("*.*"))
    return {file.relative_to(root) for file in found if "__pycache__" not in file.parts}


def test_it_holds_every_file_of_the_packages(unpacked):
    assert files_of(unpacked) == files_of(ROOT)


def test_it_serves_the_demo_in_both_languages(installed, log_path):
    with Server(log_path, "--demo") as server:
        match = re.search(r'href="(/matches/\w+)', server.text("/"))[1]
        for page in ("/", match, "/stats/kds", "/cards/kds", "/tournaments"):
            assert "対戦" in server.text(f"{page}?lang=ja")
            assert "Matches" in server.text(f"{page}?lang=en")
        assert "<script" in server.text(f"{match}/html")
        assert "金野" in server.text("/api/cards/kds")


def test_commands_read_and_print_japanese(installed, write, monkeypatch):
    monkeypatch.setenv("KIFUDA_LANG", "ja")
    file = write(sheet("kds", "A play 金野"), "棋譜.kifuda")
    assert "保存1件" in subprocess.check_output([*KIFUDA, "import", file]).decode()
    for options in ([], ["--events"]):
        assert "金野" in subprocess.check_output([*KIFUDA, "export", *options]).decode()
