"""Runs Biome on the scripts and tsc on those of the site, but for the ones in `exempt-scripts`.

That file lists the scripts of the first release. A name leaves it with its script, and none joins.
"""

import re
import subprocess
import sys
from pathlib import Path

from script_types import declarations

SERVER_TYPES = Path("build/server.d.ts")  # The scripts import it as "#server"; see tsconfig.json.
EXEMPT = set(Path(".ci/exempt-scripts").read_text(encoding="utf-8").split())


def lints() -> bool:
    scripts = {file.as_posix() for root in ("web", "tests") for file in Path(root).rglob("*.js")}
    command = ["node_modules/.bin/biome", "ci", "--colors=off", "--error-on-warnings"]
    return subprocess.run([*command, *sorted(scripts - EXEMPT)]).returncode == 0


def has_sound_types() -> bool:
    """tsc checks whatever a script imports, so it cannot be told to leave the exempt ones out."""
    SERVER_TYPES.parent.mkdir(exist_ok=True)
    SERVER_TYPES.write_text(declarations(), encoding="utf-8")
    command = ["node_modules/.bin/tsc", "--pretty", "false"]
    run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    errors = re.findall(r"^\S.*(?:\n .*)*", run.stdout, re.MULTILINE)
    ours = [error for error in errors if error.partition("(")[0] not in EXEMPT]
    print("\n".join(ours) or "tsc: no errors outside the exempt scripts")
    return not ours and bool(errors) == bool(run.returncode)


if __name__ == "__main__":
    sys.exit(not all([lints(), has_sound_types()]))
