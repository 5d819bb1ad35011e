"""The file that an organiser double-clicks to start the site."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from schemas.wording.refusals import Refusal

_ICON = Path(__file__).parent.with_name("static") / "icon.svg"


def write_launcher(folder: Path, log: Path) -> Path:
    # With -P, a folder called `web` beside the launcher is not taken for the package.
    command = [sys.executable, "-P", "-m", "web", "start", "--db", str(log)]
    name, text = launcher_for(sys.platform, command)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="surrogateescape"))
        (folder / name).chmod(0o755)
    except OSError as error:
        raise Refusal("launcher-failed", detail=error.strerror) from None
    return folder / name


def launcher_for(platform: str, command: Sequence[str]) -> tuple[str, str]:
    """Its name and text. Each keeps its window open after a failure, so that it can be read."""
    if platform == "win32":
        line = " ".join(f'"{part}"' for part in command).replace("%", "%%")
        # A batch file is read in the console's code page, and this one is in UTF-8.
        lines = ("@echo off", "chcp 65001 >nul", "title Kifuda", f"{line} || pause", "")
        return "Kifuda.cmd", "\r\n".join(lines)
    script = f"{shlex.join(command)} || read -r _"
    if platform == "darwin":
        return "Kifuda.command", f"#!/bin/sh\n{script}\n"
    # A desktop entry is unescaped twice: as a string, and then as a command line.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", script).replace("\\", "\\\\").replace("%", "%%")
    entry = {
        "Type": "Application",
        "Name": "Kifuda",
        "Icon": _ICON,
        "Terminal": "true",
        "Exec": f'sh -c "{quoted}"',
    }
    return "Kifuda.desktop", "[Desktop Entry]\n" + "".join(f"{k}={v}\n" for k, v in entry.items())
