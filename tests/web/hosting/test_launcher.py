"""Starting the site with no terminal: the launcher, `kifuda start`, and the button for phones."""

import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from recorder.store import Store
from recorder.upkeep.backups import Backups
from tests.client import Client
from tests.recorder.logs import ruin_page, stored, tamper
from tests.server import KIFUDA, fetch, free_port, wait_until
from web.app import build_app
from web.hosting.launcher import launcher_for
from web.http.phones import Phones
from web.http.proxy import Hosting

AWKWARD = "大会 100% $HOME 'a' `b`"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
PRINT_ARGUMENT = [sys.executable, "-c", "import os, sys; os.write(1, os.fsencode(sys.argv[1]))"]


@posix_only
def test_the_macos_launcher_passes_its_arguments_whole(write):
    name, text = launcher_for("darwin", [*PRINT_ARGUMENT, AWKWARD])
    assert subprocess.check_output(["sh", write(text, name)]).decode() == AWKWARD


def test_the_linux_launcher_is_quoted_as_a_desktop_entry_must_be():
    _, text = launcher_for("linux", ["py", '5% $a "b" \\'])
    assert text.endswith("""Exec=sh -c "py '5%% \\\\$a \\\\"b\\\\" \\\\\\\\' || read -r _"\n""")


def test_the_windows_launcher_is_utf8_and_keeps_percent_signs():
    name, text = launcher_for("win32", ["C:\\Users\\田 中\\python.exe", "100%"])
    assert name == "Kifuda.cmd"
    assert text.index("chcp 65001") < text.index(
        '"C:\\Users\\田 中\\python.exe" "100%%" || pause\r\n'
    )


def test_a_launcher_is_made_for_the_log_in_use(kifuda, tmp_path, log_path):
    assert kifuda("launcher", tmp_path / "Desktop").exit_code == 0
    (made,) = (tmp_path / "Desktop").iterdir()
    assert os.access(made, os.X_OK)
    assert str(log_path) in made.read_text(encoding="utf-8")
    assert "another folder" in kifuda("launcher", made).stderr


@pytest.fixture
def start(tmp_path, write):
    """Runs `kifuda start`. Its browser notes each address that it is asked to open."""
    visits = tmp_path / "visits"
    browser = write(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(visits))}\n', "browser")
    browser.chmod(0o755)

    @contextmanager
    def started(port, typed=b""):
        visits.write_text("")
        command = [*KIFUDA, "start", "--port", str(port)]
        environment = os.environ | {"BROWSER": str(browser), "PYTHONIOENCODING": "utf-8"}
        with subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Even under nohup.
        ) as process:
            try:
                process.stdin.write(typed), process.stdin.close()
                wait_until(
                    lambda: process.poll() or visits.read_text().endswith("\n"), "the browser"
                )
                yield process, visits.read_text().strip()
            finally:
                process.terminate()

    return started


@posix_only
def test_it_opens_the_site_signed_in_and_a_second_click_only_opens_it_again(start, log_path):
    with socket.create_server(("127.0.0.1", free_port())) as other_program:
        taken = other_program.getsockname()[1]
        with start(taken) as (_, link), start(taken) as (second, again):
            assert (second.wait(30), again) == (0, link)
            assert f":{taken}/" not in link
            assert fetch(link).status == 200
    with Store(log_path) as store:
        assert link.endswith(f"/sign-in?key={store.access.organiser_key()}")


@posix_only
@pytest.mark.parametrize("table", ["", "projections", "sqlite_autoindex_access_keys_1"])
def test_a_log_that_will_not_open_is_offered_its_latest_sound_backup(start, log_path, table):
    with Store(log_path) as store:
        stored(store, header="id: m1")
        Backups(log_path).roll(store)
        stored(store)
        Backups(log_path).roll(store)
    tamper(Backups(log_path).newest_first()[0].path, "UPDATE events SET time = 1")
    if table:
        ruin_page(log_path, table)
    else:
        log_path.write_bytes(b"\xff" * 9000)
    with start(free_port(), "ｙ\n".encode()) as (_, link):
        assert fetch(link.partition("sign-in")[0] + "matches/m1").status == 200


@posix_only
def test_closing_its_window_stops_it(start):
    with start(free_port()) as (process, _):
        process.send_signal(signal.SIGHUP)
        assert process.wait(30) == 0


def test_phones_are_let_in_by_the_button_until_the_next_day(log_path, tmp_path):
    def site():
        return build_app(
            log_path, Client.KEY, False, Phones(lan=True, switch=tmp_path / "switch"), Hosting()
        )

    def from_phone(app):
        return app.test_client().get("/api/decks", environ_base={"REMOTE_ADDR": "192.0.2.7"})

    first, restarted = site(), site()
    with first.extensions["kifuda"].store, restarted.extensions["kifuda"].store:
        assert (from_phone(first).status_code, from_phone(first).json["code"]) == (
            503,
            "phones-off",
        )
        assert Client(first).post("/_ui/phones/on").status_code == 401
        organiser = Client(first, Client.KEY)
        assert "Let phones connect" in organiser.get("/connect").text
        organiser.post("/_ui/phones/on")
        assert (from_phone(first).status_code, from_phone(restarted).status_code) == (200, 200)
        organiser.post("/_ui/phones/off")
        assert from_phone(first).status_code == 503
        organiser.post("/_ui/phones/on")
        os.utime(tmp_path / "switch", (0, (tmp_path / "switch").stat().st_mtime - 86400))
        assert from_phone(first).status_code == 503
