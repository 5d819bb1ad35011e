"""Takes the runtime from npm and the wheels from pip, at their pinned versions."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from schemas.wording.refusals import Refusal

_ANY_LINUX = ("manylinux_2_28_x86_64", "manylinux2014_x86_64")


class PinnedVersions(NamedTuple):
    pyodide: str
    python: str
    licence_texts: str
    platform: str
    uncompiled: Sequence[str]
    runtime: Mapping[str, Sequence[str]]  # Each part's licence, holders and source.
    packs: Mapping[str, Mapping[str, str]]  # Each pack's distributions, with their versions.


def pins() -> PinnedVersions:
    return PinnedVersions(
        **tomllib.loads(files(__package__).joinpath("pins.toml").read_text("utf-8"))
    )


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise Refusal("build.needs-node", program=name)


def run(what: str, command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise Refusal("build.failed", what=what, detail=done.stderr.strip()[-1500:])


def fetch_package(name: str, version: str, folder: Path) -> Path:
    """Unpack a package of npm's under `folder`, and give the folder of its files."""
    (place := folder / name).mkdir()
    run(name, [program("npm"), "pack", "--loglevel=error", f"{name}@{version}"], place)
    with tarfile.open(next(place.glob("*.tgz"))) as archive:
        archive.extractall(place, filter="data")
    return place / "package"


def fetch_wheels(wanted: Mapping[str, str], folder: Path, into: Path) -> None:
    """Unpack the wheels of those distributions `into` a folder, as an installer would."""
    pinned = pins()
    for is_uncompiled in (False, True):
        names = [name for name in wanted if (name in pinned.uncompiled) == is_uncompiled]
        if not names:
            continue
        (wheels := folder / f"wheels-{into.name}-{is_uncompiled}").mkdir()
        platforms = _ANY_LINUX if is_uncompiled else (pinned.platform,)
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        command += ["--only-binary=:all:", f"--python-version={pinned.python}"]
        command += [f"--platform={each}" for each in platforms]
        run(", ".join(names), [*command, *(f"{name}=={wanted[name]}" for name in names)], wheels)
        for wheel in wheels.iterdir():
            with zipfile.ZipFile(wheel) as archive:
                members = [n for n in archive.namelist() if not (is_uncompiled and ".so" in n)]
                archive.extractall(into, members)
