"""A right is as narrow as what was handed over, and it ends."""

import shutil
import stat
from pathlib import Path

import pytest

from recorder.storage.key_file import key_file_of
from recorder.store import Store
from schemas import limits
from tests.client import Client, asked
from tests.players import device_by, invitation_for
from tests.recorder.logs import outside
from tests.sheets import sheet
from tests.tournament import Event, refusal, stored, words_of
from tests.web.scoring import new_link, write
from web import create_app

FORMAT_2 = Path(__file__).parents[2] / "formats/2/log.db"


@pytest.fixture
def members(log_path):
    """The organiser of a site that is closed to strangers."""
    app = create_app(log_path, key=Client.KEY, members=True)
    with app.extensions["kifuda"].store:
        yield Client(app, Client.KEY)


def paired(organiser):
    event = Event(organiser, ["Aoi", "Haru", "Ren", "Mio"])
    event.pair("Aoi, Haru\nRen, Mio")
    return event


def scanning(browser, key):
    assert browser.get(f"/sign-in?key={key}").status_code == 303
    return browser


def test_a_scan_grants_one_pairing_and_the_code_serves_the_event(app, organiser):
    event = paired(organiser)
    code = event.keys()[0]
    phone = scanning(Client(app), code)
    first = event.play("A start", "B concede", client=phone)
    event.report_the_rest()
    event.pair("Ren, Haru\nAoi, Mio")
    theirs = event.play("A holds 寺島", client=Client(app, code))

    assert refusal(event.tell(client=phone, wins_a=1)) == (403, "not-your-table")
    assert phone.get(f"/_ui/matches/{theirs}/recorder").status_code == 403
    assert "寺島" not in phone.get(f"/matches/{theirs}/sheet").text
    assert "Scan your new table" in phone.get(f"/_ui/matches/{first}/recorder").json["message"]
    old_tab = words_of(phone.get(f"{event.page}/tables/1").text)
    assert "Scan your new table" in old_tab and "Ren" not in old_tab
    event.report(client=scanning(phone, code), wins_a=1)


def test_two_phones_at_one_table_keep_their_hands_apart(app, organiser):
    event = paired(organiser)
    one, other = (scanning(Client(app), event.keys()[0]) for _ in range(2))
    match = event.play("A holds 寺島", client=one)
    scanning(one, event.keys()[0])
    assert ["寺島" in each.get(f"/matches/{match}/sheet").text for each in (one, other)] == [
        True,
        False,
    ]


def test_a_printed_code_in_a_cookie_is_no_scan(app, organiser):
    event, phone = paired(organiser), Client(app)
    phone.http.set_cookie("kifuda", event.keys()[0])
    assert event.tell(client=phone, wins_a=1).status_code == 401


def test_replacing_a_tables_code_stops_its_scans(app, organiser):
    event = paired(organiser)
    phone = scanning(Client(app), event.keys()[0])
    organiser.post(f"/_ui/tournaments/{event.id}/tables/1/revoke")
    assert event.tell(client=phone, wins_a=1).status_code == 401


@pytest.mark.parametrize("scans_first", [False, True])
def test_replacing_an_invitation_shuts_the_phone_out_whatever_it_scanned(members, scans_first):
    event, invited = paired(members), invitation_for(members, "Aoi")
    other = members.create(sheet("kds", "A start").replace("Aoi", "Yui"))
    codes = event.keys()[1], new_link(members, other)["key"]
    phone = Client(members.http.application)
    for code in codes if scans_first else ():
        scanning(phone, code)
    assert phone.post("/_ui/join", secret=invited["key"]).status_code == 200
    for code in () if scans_first else codes:
        scanning(phone, code)
    event.report(2, client=phone, wins_a=1)
    phone.enter(other, "A end")

    members.post(f"/api/invitations/{invited['id']}/replace")
    held = phone.http.get_cookie("kifuda").value.split("|")
    for cookie in ("|".join(held), *held):
        phone.http.set_cookie("kifuda", cookie)
        answers = event.tell(2, client=phone, wins_b=1), phone.get(f"/_ui/matches/{other}/recorder")
        assert [(each.status_code, each.json["signed_out"]) for each in answers] == [
            (401, True)
        ] * 2
        assert phone.get("/").status_code == 401
    Client(members.http.application, codes[1]).enter(other, "B end")


def test_a_tables_rights_end_with_the_event(members):
    event = paired(members)
    readers = scanning(Client(members.http.application), event.keys()[0]), event.scorer()
    match = event.play("A start", "B concede", client=readers[0])
    event.report_the_rest()
    assert [each.get("/").status_code for each in readers] == [200, 200]
    event.do("finish")
    paths = "/", f"/matches/{match}", f"{event.page}/tables/1", f"/_ui/matches/{match}/recorder"
    assert {each.get(path).status_code for each in readers for path in paths} == {403}
    assert readers[0].get(paths[-1]).json["signed_out"]


def test_a_copied_cookie_stops_when_its_browser_signs_out(app, organiser):
    match = organiser.create(sheet("kds", "A start"))
    phone, thief = scanning(Client(app), new_link(organiser, match)["key"]), Client(app)
    thief.http.set_cookie("kifuda", phone.http.get_cookie("kifuda").value)
    phone.post("/_ui/sign-out")
    assert thief.get(f"/_ui/matches/{match}/recorder").status_code == 401


def test_one_link_signs_in_only_so_many_browsers(app, organiser, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_INS", 2)
    path = f"/sign-in?key={paired(organiser).keys()[0]}"
    assert [Client(app).get(path).status_code for _ in range(3)] == [303, 303, 422]


def test_a_new_key_stops_the_old_at_once(log_path, kifuda):
    app = create_app(log_path)
    with app.extensions["kifuda"].store as store:
        old = Client(app, store.access.organiser_key())
        recorder = f"/_ui/matches/{old.create(sheet('kds'))}/recorder"
        assert [old.get(recorder).status_code for _ in range(2)] == [200, 200]
        new = Client(app, kifuda("key", "--new").stdout.strip().partition("key=")[2])
        assert (old.get(recorder).status_code, new.get(recorder).status_code) == (401, 200)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({}, 200),
        ({"url": "https://x.example"}, 401),
        ({"url": "https://x.example", "members": False}, 200),
    ],
)
def test_a_hosted_site_is_closed_unless_it_is_made_public(log_path, settings, status):
    app = create_app(log_path, **settings)
    with app.extensions["kifuda"].store:
        assert Client(app).get("/api/matches").status_code == status


@pytest.mark.parametrize("is_upgraded", [False, True], ids=["new", "format 2"])
def test_a_backup_signs_nobody_in_and_its_links_still_work(log_path, tmp_path, kifuda, is_upgraded):
    keys = []
    if is_upgraded:
        with outside(shutil.copy(FORMAT_2, log_path)) as log:
            columns = "access_keys (id, secret, scope, created)"
            log.execute(f"INSERT INTO {columns} VALUES ('org', 'an-organisers-older-key', '', 1)")
            keys = [key for (key,) in log.execute("SELECT secret FROM access_keys")]
    app = create_app(log_path)
    with app.extensions["kifuda"].store as store:
        own = store.access.organiser_key()
        assert (own == "an-organisers-older-key") == is_upgraded
        organiser = Client(app, own)
        match = organiser.create(sheet("kds"))
        keys += [own, *paired(organiser).keys(), new_link(organiser, match)["key"]]
    assert stat.S_IMODE(key_file_of(log_path).stat().st_mode) == 0o600
    backup, moved = tmp_path / "backup.db", tmp_path / "elsewhere/log.db"
    assert kifuda("backup", backup).exit_code == 0
    assert [key for key in keys if key.encode() in backup.read_bytes()] == []

    assert kifuda("restore", backup, "--db", moved).exit_code == 0
    app = create_app(moved)
    with app.extensions["kifuda"].store as store:
        assert Client(app, own).get("/upkeep").status_code == 401
        Client(app, keys[-1]).enter(match, "A start")
        links = Client(app, store.access.organiser_key()).get(f"/api/matches/{match}/links")
        assert [each["key"] for each in links.json["links"]] == [""]


def test_a_damaged_key_file_is_named(log_path, kifuda):
    Store(log_path).close()
    key_file_of(log_path).write_text("{")
    assert "kifuda.db.keys cannot be read" in kifuda("key").stderr


def test_a_phone_on_a_match_newer_than_the_restored_backup_is_told(app, organiser):
    name = organiser.post("/_ui/upkeep/backups").json["download"].partition("?")[0]
    match = organiser.create(sheet("kds"))
    phones = [scanning(Client(app), new_link(organiser, match)["key"]), organiser]
    phones.append(device_by(app, invitation_for(organiser, "Aoi")["url"]))
    assert organiser.post(f"{name}/restore").status_code == 200
    for phone in phones:
        assert (
            "restored from a backup" in phone.get(f"/_ui/matches/{match}/recorder").json["message"]
        )


def test_a_write_with_no_confirm_is_warned(app, organiser):
    match = organiser.create(sheet("kds", "A start"))
    scorer = Client(app, new_link(organiser, match)["key"])
    body = {"key": "k", "head": scorer.read(match)["head"]}
    undone = scorer.http.post(f"/api/matches/{match}/undo", json=body, headers=scorer.headers)
    assert refusal(undone) == (409, "needs-confirming")


@pytest.mark.parametrize("last", [{}, {"last": "change"}])
def test_the_organisers_phone_is_asked_before_it_undoes_the_laptop(app, organiser, last):
    laptop, phone = (scanning(Client(app), Client.KEY) for _ in range(2))
    match = organiser.create(sheet("kds", "A start"))
    for writer in (laptop, phone):
        writer.enter(match, "A play 金野")
        write(writer, match, "undo", confirm="", **last)
    laptop.enter(match, "A play 金野")
    warned, go_ahead = asked(phone.send, match, "undo", **last)
    assert "another device" in warned
    stored(go_ahead())


def test_and_before_it_undoes_any_other_change_of_the_laptops(app, organiser):
    laptop, phone = (scanning(Client(app), Client.KEY) for _ in range(2))
    match = organiser.create(sheet("kds", "A start"))
    write(laptop, match, "notes", step=1, text="From the laptop")
    assert "note" in asked(phone.send, match, "undo", last="change")[0]


def test_a_scans_key_cannot_be_traded_for_a_later_pairing(app, organiser):
    event = paired(organiser)
    key = scanning(Client(app), event.keys()[0]).http.get_cookie("kifuda").value
    event.report_the_rest()
    event.pair()
    assert event.tell(client=scanning(Client(app), key), wins_a=1).status_code == 403


def test_a_phone_that_scans_the_wrong_table_and_comes_back_has_its_hand(app, organiser):
    event = paired(organiser)
    own, wrong = event.keys()
    phone = scanning(Client(app), own)
    match = event.play("A holds 寺島", client=phone)
    sheets = [scanning(phone, code).get(f"/matches/{match}/sheet").text for code in (wrong, own)]
    assert ["寺島" in each for each in sheets] == [False, True]


def test_a_players_key_cannot_be_made_again_from_a_copy_of_the_log(
    organiser, log_path, tmp_path, kifuda
):
    key = stored(organiser.post("/api/invitations", key="k1", name="Aoi"))["key"]
    assert kifuda("backup", tmp_path / "copy.db").exit_code == 0
    app = create_app(tmp_path / "copy.db", key=Client.KEY)
    with app.extensions["kifuda"].store:
        retried = Client(app, Client.KEY).post("/api/invitations", key="k1", name="Aoi")
        assert refusal(retried) == (409, "key-reused")
        assert Client(app, key).get("/api/me").status_code == 200


def test_revoking_a_merged_player_on_the_page_stops_both_keys(app, organiser):
    one, other = (invitation_for(organiser, name) for name in ("Nagi", "Calm Sea"))
    stored(organiser.post(f"/api/players/{other['player']}/merge", into=one["player"]))
    assert organiser.get("/players").text.count('data-name="Nagi"') == 1
    organiser.post(f"/api/invitations/{one['id']}/revoke", all=True)
    assert [Client(app, each["key"]).get("/api/me").status_code for each in (one, other)] == [
        401
    ] * 2


def test_a_deck_stays_with_the_key_that_saved_it_when_players_are_parted(app, organiser):
    nagi, ren = (invitation_for(organiser, name) for name in ("Nagi", "Ren"))
    stored(organiser.post(f"/api/players/{ren['player']}/merge", into=nagi["player"]))
    deck = stored(Client(app, ren["key"]).post("/api/decks", game="kds", name="Mine"))["id"]
    stored(organiser.post(f"/api/players/{ren['player']}/merge", into=None))
    found = [Client(app, each["key"]).get(f"/api/decks/{deck}").status_code for each in (ren, nagi)]
    assert found == [200, 404]


def test_an_open_page_is_told_when_its_key_has_stopped(app, organiser):
    invited = invitation_for(organiser, "Aoi")
    phone = device_by(app, invited["url"])
    assert not phone.get("/_ui/signed-in").json["signed_out"]
    organiser.post(f"/api/invitations/{invited['id']}/replace")
    assert phone.get("/_ui/signed-in").json["signed_out"]
    assert "Scan your table" in words_of(phone.get("/me").text)
