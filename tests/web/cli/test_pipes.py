"""The command in a process of its own, as scripts run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import KIFUDA
from tests.sheets import sheet

# Python would otherwise choose UTF-8 by itself.
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def run(*args, given=b"", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*KIFUDA, *args],
        input=given,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


def test_output_and_errors_are_utf8_under_any_locale():
    text = sheet("kds", "A play 金野") + sheet("kds", "A play 金田")
    result = run("replay", "-", "--json", given=text.encode(), **C_LOCALE)
    assert json.loads(result.stdout)["final"]["A"]["field"] == ["金野"]
    assert "金野".encode() in result.stdout and "金田".encode() in result.stderr


def test_a_reader_that_stops_early_causes_no_complaint():
    command = [*KIFUDA, "simulate", "kds", "--matches", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"game: kds\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full to write to")
def test_output_to_a_full_disk_fails_in_one_line():
    with Path("/dev/full").open("wb") as full:
        result = run("simulate", "kds", stdout=full)
    (complaint,) = result.stderr.decode().splitlines()
    assert result.returncode == 1 and "incomplete" in complaint


THROUGH_A_LOG = """
import re, sys
from click.testing import CliRunner
from replay.games import GAMES
from web.cli import main

def kifuda(*args, given=None):
    output = CliRunner().invoke(main, args, given, catch_exceptions=False).stdout_bytes
    sys.stdout.buffer.write(output)
    return output

for game in GAMES:
    sheets = kifuda("simulate", game, "--matches", "5")
    kifuda("import", "-", given=re.sub(b"(?m)^id:.*", b"", sheets))
kifuda("replay", "-", "--json", given=kifuda("export"))
"""


def test_nothing_depends_on_pythons_hash_seed(tmp_path):
    outputs = set()
    for seed in ("0", "1", "4242"):
        environment = {"PYTHONHASHSEED": seed, "KIFUDA_DB": str(tmp_path / f"{seed}.db")}
        command = [sys.executable, "-c", THROUGH_A_LOG]
        outputs.add(subprocess.check_output(command, env=os.environ | environment))
    (output,) = outputs
    assert output.count(b'"final"') == 10
