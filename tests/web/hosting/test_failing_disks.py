"""The real server and commands, on files that the system itself will not let them write."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from recorder.store import Store
from recorder.upkeep.verifying import verify
from tests.recorder.logs import events_in, stored
from tests.server import KIFUDA, Server
from tests.sheets import sheet

EVENTS = "/api/matches/m1/events"
FORMAT_2 = Path(__file__).parents[2] / "formats/2/log.db"
NOTE = "あ" * 1900


@pytest.fixture(autouse=True)
def match(log_path):
    with Store(log_path) as store:
        stored(store, "", "id: m1")
        store.access.organiser_key()


def line_at(head):
    return {"key": f"k{head}", "head": head, "line": f"A set skill > 1 # {NOTE}"}


def sound_head(log_path):
    with Store(log_path) as store:
        assert list(verify(store)) == []
        return store.matches.get("m1").head


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_file_that_may_grow_no_further(log_path):
    """The write is cut off part of the way through, as on a disk that fills."""
    import resource

    def limit_files(size):
        for pid in server.children() or [server.process.pid]:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))

    before, head = resource.getrlimit(resource.RLIMIT_FSIZE), 1
    with Server(log_path) as server:
        limit_files(200_001)
        while (answer := server.post(EVENTS, **line_at(head)))[0] == 201:
            head = answer[1]["head"]
            assert head < 200
        assert head > 1
        assert answer[0] in (503, 507) and "disk" in answer[1]["message"]
        assert "Aoi" in server.text("/matches/m1")
        assert sound_head(log_path) == head

        limit_files(before[0])
        assert server.post(EVENTS, **line_at(head)) == (201, {"head": head + 2})
    assert sound_head(log_path) == head + 2
    assert "Traceback" not in server.output.read_text(encoding="utf-8")


def test_a_log_that_another_process_has_locked(log_path, app, organiser):
    with app.extensions["kifuda"].store.database.transaction():
        writer = app.extensions["kifuda"].store.database.db
    writer.execute("PRAGMA busy_timeout = 50")
    hold = (
        "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN IMMEDIATE');"
        " print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, log_path], **pipes) as holder:
        holder.stdout.readline()
        refused = organiser.post(EVENTS, **line_at(1))
        assert (refused.status_code, refused.json["code"]) == (503, "log-locked")
        assert organiser.lines("m1") == []
        holder.kill()
    assert organiser.post(EVENTS, **line_at(1)).status_code == 201
    assert sound_head(log_path) == 3


@pytest.fixture
def bound_by_permissions():
    """The command, run so that it may not write to a read-only file, as root otherwise may."""
    if not hasattr(os, "geteuid") or os.geteuid():
        return KIFUDA
    prefix = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root can write to any file, and setpriv cannot take that right away here")
    return (*prefix, *KIFUDA)


def test_a_read_only_log(log_path, write, bound_by_permissions):
    before = events_in(log_path)
    log_path.chmod(0o400)
    command = [*bound_by_permissions, "import", write(sheet("kds", header="id: m2"))]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 1 and "read-only" in run.stderr and "Traceback" not in run.stderr
    with Server(log_path, program=bound_by_permissions) as server:
        status, answer = server.post(EVENTS, **line_at(1))
        assert (status, answer["code"]) == (503, "log-read-only")
        assert "Aoi" in server.text("/matches/m1")

    for path in log_path.parent.glob(f"{log_path.name}*"):
        path.chmod(0o600)
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert events_in(log_path)[: len(before)] == before
    assert sound_head(log_path) == 1


def ran(command, *args, **more):
    return subprocess.run(
        [*command, *map(str, args)], capture_output=True, encoding="utf-8", **more
    )


@pytest.mark.parametrize("state", ["closed", "crashed", "format 2"])
def test_a_read_only_disk_is_checked_exported_and_backed_up(
    log_path, tmp_path, bound_by_permissions, state
):
    (disk := tmp_path / "disk").mkdir()
    with Store(log_path) as store:
        if state == "crashed":
            stored(store, "", "id: latest")
            shutil.copy(f"{log_path}-wal", disk)
        shutil.copy(FORMAT_2 if state == "format 2" else log_path, disk / log_path.name)
    before = {file: file.read_bytes() for file in disk.iterdir()}
    for file in (*before, disk):
        file.chmod(0o500)
    command = (*bound_by_permissions, "--db", disk / log_path.name)
    assert ran(command, "backup", tmp_path / "copy.db").returncode == 0
    assert "is sound" in ran(command, "verify").stdout
    assert "is sound" in ran(KIFUDA, "verify", "--db", tmp_path / "copy.db").stdout
    assert ("id: latest" in ran(command, "export").stdout) == (state == "crashed")
    assert {file: file.read_bytes() for file in disk.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of files")
def test_a_full_disk_is_checked_and_exported_but_not_written(write):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    assert "1 match" in ran(KIFUDA, "verify", preexec_fn=fill).stdout
    assert '"id":"m1"' in ran(KIFUDA, "export", "--events", preexec_fn=fill).stdout
    refused = ran(KIFUDA, "import", write(sheet("kds")), preexec_fn=fill)
    assert refused.returncode == 1 and "only for reading" in refused.stderr


def test_the_downloads_work_when_no_file_can_be_written(organiser, kifuda, write, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("tempfile.mkstemp", full)
        patch.setattr("tempfile.TemporaryFile", full)
        saved = organiser.post("/_ui/upkeep/backups").json
        backup = organiser.get(saved["download"]).data
        sheets = organiser.get("/_ui/upkeep/export.kifuda").text
    assert "No space" in saved["warnings"][0]["message"] and "id: m1" in sheets
    assert "1 match" in kifuda("verify", "--db", write(backup, "downloaded.db")).stdout


@pytest.mark.parametrize("spoilt", [None, b"CREATE TABL\xff events"], ids=["emptied", "garbled"])
def test_a_log_that_is_ruined_while_it_is_served_is_called_damaged(
    log_path, store, organiser, spoilt
):
    store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    content = log_path.read_bytes()
    log_path.write_bytes(content.replace(b"CREATE TABLE events", spoilt) if spoilt else b"")
    with ThreadPoolExecutor(1) as new_thread:  # Its connection has not yet read the schema.
        for path in ("/api/matches/m1", "/api/stats/kds", "/api/tournaments"):
            answer = new_thread.submit(organiser.get, path).result()
            assert (answer.status_code, answer.json["code"]) == (503, "log-damaged")
