"""Putting a backup back, by the command and by the button."""

import sys

import pytest

from recorder.store import Store
from recorder.upkeep.backups import Backups
from tests.client import Client
from tests.recorder.logs import events_in, ruin_page, stored, tamper
from tests.server import ForkedServer, wait_until
from tests.sheets import sheet


@pytest.fixture
def backup(kifuda, log_path, tmp_path):
    """It has the first of the log's two matches."""
    with Store(log_path) as store:
        stored(store, header="id: m1")
        kifuda("backup", tmp_path / "backup.db")
        stored(store, header="id: m2")
    return tmp_path / "backup.db"


def upload(organiser, route, content):
    headers = organiser.headers | {"Content-Type": "application/json"}
    return organiser.http.post(f"/_ui/upkeep/{route}", data=content, headers=headers)


def links(organiser, more=""):
    return organiser.http.post(
        f"/api/matches/m1/links{more}", json={}, headers=organiser.headers
    ).json


def test_restoring_keeps_the_log_as_it_was_to_import_again(kifuda, backup, log_path):
    before = kifuda("export").stdout
    result = kifuda("restore", backup)
    assert events_in(log_path) == events_in(backup)
    (aside,) = Backups(log_path).newest_first()
    assert str(aside.path) in result.stdout
    kifuda("import", aside.path)
    assert kifuda("export").stdout == before


@pytest.mark.parametrize(
    "ruin",
    [
        lambda log: log.unlink(),
        lambda log: log.write_bytes(b"\xff" * 9000),
        lambda log: log.write_bytes(log.read_bytes()[:9000]),
        lambda log: log.write_bytes(log.read_bytes().replace(b"TABLE events", b"\xffABLE events")),
    ],
    ids=["deleted", "overwritten", "cut short", "schema"],
)
def test_a_ruined_log_is_restored(kifuda, backup, log_path, ruin):
    ruin(log_path)
    left = log_path.exists() and log_path.read_bytes()
    assert kifuda("restore", backup).exit_code == 0
    assert kifuda("verify").stdout == "The log is sound: 1 match.\n"
    assert [each.path.read_bytes() for each in Backups(log_path).newest_first()] == [left] * bool(
        left
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: tamper(file, "UPDATE events SET time = 1 WHERE number = 2"), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (lambda file: file.write_bytes(b""), "not a Kifuda backup"),
        (lambda file: file.write_text("game: kds"), "not a Kifuda backup"),
        (lambda file: tamper(file, "PRAGMA application_id = 7"), "not a Kifuda backup"),
        (lambda file: file.unlink(), "could not be copied"),
    ],
)
def test_a_bad_backup_changes_nothing(kifuda, backup, log_path, spoil, cause):
    spoil(backup)
    before = events_in(log_path)
    result = kifuda("restore", backup)
    assert result.exit_code == 1 and result.stderr.startswith(f"{backup}: ")
    assert cause in result.stderr
    assert (events_in(log_path), Backups(log_path).newest_first()) == (before, [])


def test_the_command_will_not_restore_under_a_running_server(kifuda, backup, log_path):
    with ForkedServer(log_path):
        assert "in use" in kifuda("restore", backup).stderr
    assert "2 matches" in kifuda("verify").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
def test_a_server_backs_up_as_it_starts_and_stops(kifuda, backup, log_path, tmp_path, monkeypatch):
    monkeypatch.setenv("KIFUDA_BACKUPS", str(tmp_path / "usb"))
    backups = Backups(log_path, tmp_path / "usb")
    with ForkedServer(log_path) as server:
        wait_until(backups.newest_first, "the first backup")
        server.post("/api/matches", sheet=sheet("kds"))
        server.interrupt()
    found = [kifuda("verify", "--db", each.path).stdout for each in backups.newest_first()]
    assert sorted(found) == [f"The log is sound: {count} matches.\n" for count in (2, 3)]


def test_the_button_restores_what_the_site_shows_and_it_can_go_on(backup, organiser, kifuda):
    organiser.enter("m1", "B play 徳光", "result: B concession")
    assert "/matches/m2" in organiser.get("/").text
    assert upload(organiser, "restore", backup.read_bytes()).status_code == 200
    assert "/matches/m2" not in organiser.get("/").text
    organiser.enter("m1", "B play 片岡")
    assert organiser.lines("m1")[-2:] == ["A end", "B play 片岡"]
    assert kifuda("verify").exit_code == 0


def test_links_made_or_revoked_since_the_backup_stay_so(app, backup, organiser):
    old = links(organiser)
    saved = organiser.get(organiser.post("/_ui/upkeep/backups").json["download"]).data
    links(organiser, f"/{old['id']}/revoke")
    new = links(organiser)
    upload(organiser, "restore", saved)
    assert [Client(app, link["key"]).get("/api/matches/m1").status_code for link in (old, new)] == [
        401,
        200,
    ]


def test_the_check_button_mends_derived_tables_and_names_damage(backup, organiser, log_path):
    tamper(log_path, "DELETE FROM matches")
    assert "Rebuilt" in organiser.post("/_ui/upkeep/verify").json["message"]
    assert "is sound" in organiser.post("/_ui/upkeep/verify").json["message"]
    tamper(log_path, "UPDATE events SET time = 1 WHERE position = 3")
    assert "position 3" in organiser.post("/_ui/upkeep/verify").json["message"]
    assert upload(organiser, "restore", backup.read_bytes()).status_code == 200


def test_the_button_says_what_to_do_with_a_log_that_is_past_copying(backup, organiser, log_path):
    with log_path.open("r+b") as file:
        file.write(b"\xff" * 100)
    assert upload(organiser, "restore", backup.read_bytes()).json["code"] == "restore-needs-restart"


def test_a_backup_of_a_damaged_log_comes_with_a_warning(backup, organiser, kifuda, log_path):
    ruin_page(log_path, "seat_turns")
    (warning,) = organiser.post("/_ui/upkeep/backups").json["warnings"]
    result = kifuda("backup", backup.with_name("second.db"))
    assert result.exit_code == 1 and warning["message"] in result.stderr


def test_only_the_organiser_reaches_backups_and_exports(app, backup, organiser, spectator):
    scorer = Client(app, links(organiser)["key"])
    download = organiser.post("/_ui/upkeep/backups").json["download"]
    values = {
        "name": download.rpartition("/")[2],
        "form": "jsonl",
        "kept": "ours",
        "conflict_id": "0",
    }
    rules = [r for r in app.url_map.iter_rules() if "/upkeep" in r.rule]
    assert len(rules) > 10
    for rule in rules:
        path = rule.build({key: values[key] for key in rule.arguments})[1]
        method = "get" if "GET" in rule.methods else "post"
        assert [getattr(who, method)(path).status_code for who in (spectator, scorer)] == [401, 403]
    assert organiser.get("/_ui/upkeep/backups/..%2Fkifuda.db").status_code == 404
