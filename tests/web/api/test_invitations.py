"""Invitations and devices."""

import pytest

from recorder.storage import player_keys
from schemas import limits
from schemas.model.header import player_id
from tests.client import Client
from tests.players import device_by, invitation_for, player_of
from tests.sheets import sheet
from tests.tournament import refusal, stored


def status(client):
    return client.get("/api/me").status_code


def pass_from(client):
    return stored(client.post("/api/me/devices"))["url"]


def test_an_invitation_is_a_key_for_the_player_of_that_name(app, organiser):
    first, again = (organiser.post("/api/invitations", key="k", name=" ａｏｉ ") for _ in range(2))
    assert (first.status_code, again.status_code, first.json) == (201, 200, again.json)
    assert first.json["player"] == player_id("Aoi")
    assert Client(app, first.json["key"]).get("/api/me").json["player"] == player_id("Aoi")
    assert refusal(organiser.post("/api/invitations", key="k", name="Haru")) == (409, "key-reused")
    assert refusal(organiser.post("/api/invitations", name=" ")) == (422, "name-missing")


def test_a_preview_of_a_link_uses_nothing_up_and_signs_nobody_in(app, organiser, spectator):
    invited = invitation_for(organiser, "Aoi")["url"]
    for url in (invited, pass_from(Client(app, invited.partition("#")[2]))):
        assert spectator.get(url).status_code == 200
        assert spectator.post("/_ui/join/check", secret=url.partition("#")[2]).json["name"] == "Aoi"
        assert (status(spectator), status(device_by(app, url))) == (401, 200)


def test_a_pass_works_once_and_briefly_and_is_no_bearer_key(app, organiser, monkeypatch):
    aoi = player_of(organiser, "Aoi")
    secret, browser = pass_from(aoi).partition("#")[2], Client(app)
    assert status(Client(app, secret)) == 401
    joins = [browser.post("/_ui/join", secret=secret, key=key).status_code for key in "aab"]
    assert (joins, len(browser.get("/api/me").json["devices"])) == ([200, 200, 404], 2)
    secret, later = pass_from(aoi).partition("#")[2], player_keys.now() + 601_000
    monkeypatch.setattr(player_keys, "now", lambda: later)
    assert refusal(Client(app).post("/_ui/join", secret=secret)) == (404, "invitation-spent")


def test_a_device_that_is_signed_out_is_shut_out_with_its_pass(app, organiser):
    url = invitation_for(organiser, "Aoi")["url"]
    phone = device_by(app, url)
    lost = device_by(app, pass_from(phone))
    made = pass_from(lost).partition("#")[2]
    link, _, last = (each["id"] for each in phone.get("/api/me").json["devices"])
    others = player_of(organiser, "Haru").post(f"/api/me/devices/{last}/revoke")
    assert (refusal(others), status(lost)) == ((404, "no-such-device"), 200)
    for each in (last, link):
        assert phone.post(f"/api/me/devices/{each}/revoke").status_code == 200
    assert (status(phone), status(lost)) == (200, 401)
    secrets = made, url.partition("#")[2]
    assert [Client(app).post("/_ui/join", secret=each).status_code for each in secrets] == [404] * 2


def test_signing_out_ends_the_key_and_not_only_the_cookie(app, organiser):
    phone = device_by(app, invitation_for(organiser, "Aoi")["url"])
    copied = Client(app, phone.http.get_cookie("kifuda").value)
    assert [status(copied), phone.post("/_ui/sign-out").status_code, status(copied)] == [
        200,
        200,
        401,
    ]


def test_a_lost_invitation_is_replaced_and_the_history_stays(app, organiser):
    lost = invitation_for(organiser, "Aoi")
    old = Client(app, lost["key"]), device_by(app, lost["url"])
    match = old[0].create(sheet("kds", "A holds 寺島"))
    organiser.post(f"/api/players/{player_id('Aoi')}/name", name="Sora")
    made = stored(organiser.post(f"/api/invitations/{lost['id']}/replace"))
    assert made["matches"] == 1
    new = device_by(app, made["url"])
    assert [*map(status, old), new.get("/api/me").json["name"]] == [401, 401, "Sora"]
    assert new.lines(match) == ["A holds 寺島"]
    assert new.create(sheet("kds").replace("Aoi", "Sora"))


def test_a_list_invites_only_those_who_lack_an_invitation(organiser):
    invitation_for(organiser, "Haru")
    asked = {"key": "k", "text": "Aoi\nHaru\nRen"}
    first, again = (organiser.post("/api/invitations/list", **asked).json for _ in range(2))
    assert ([each["name"] for each in first["made"]], first["kept"]) == (["Aoi", "Ren"], ["Haru"])
    assert first == again and len(organiser.get("/api/invitations").json["invitations"]) == 3


def test_no_tap_waits_while_a_lists_codes_are_drawn(app, organiser, monkeypatch):
    database = app.extensions["kifuda"].store.database
    monkeypatch.setattr("web.views.invitations.qr_code", lambda _: f"locked: {database.writing}")
    made = organiser.post("/api/invitations/list", text="Aoi\nHaru").json["made"]
    assert [each["qr"] for each in made] == ["locked: False"] * 2


def test_only_new_refuses_a_second_invitation_but_not_a_retry(organiser):
    def invite(key):
        return organiser.post("/api/invitations", key=key, name="Aoi", only_new=True)

    assert [invite("k").status_code, invite("k").status_code] == [201, 200]
    assert refusal(invite("another")) == (409, "already-invited")


def test_no_key_is_stored_or_exported(app, organiser, kifuda, tmp_path):
    invited = invitation_for(organiser, "Aoi")
    phone = device_by(app, invited["url"])
    phone.create(sheet("kds", "A concede"))
    keys = invited["key"], phone.http.get_cookie("kifuda").value, pass_from(phone).partition("#")[2]
    kifuda("backup", tmp_path / "copy.db")
    written = [file.read_bytes() for file in tmp_path.iterdir() if file.is_file()]
    written += [kifuda("export", "--events").stdout.encode(), phone.get("/me").data]
    written += [organiser.get(path).data for path in ("/players", "/api/invitations")]
    assert [key for key in keys if any(key.encode() in each for each in written)] == []


def test_a_restore_neither_revives_a_key_nor_loses_one(app, organiser):
    revoked = invitation_for(organiser, "Aoi")
    name = organiser.post("/_ui/upkeep/backups").json["download"].rpartition("/")[2]
    organiser.post(f"/api/invitations/{revoked['id']}/revoke")
    later = player_of(organiser, "Haru")
    assert organiser.post(f"/_ui/upkeep/backups/{name}/restore").status_code == 200
    assert (status(Client(app, revoked["key"])), status(later)) == (401, 200)


def test_a_player_has_only_so_many_devices(app, organiser):
    aoi = player_of(organiser, "Aoi")
    for _ in range(limits.DEVICES):
        device_by(app, pass_from(aoi))
    refused = Client(app).post("/_ui/join", secret=pass_from(aoi).partition("#")[2])
    assert refusal(refused) == (422, "too-many-devices")


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://elsewhere.example"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_no_other_site_can_sign_a_browser_in(organiser, spectator, headers):
    body = {"secret": invitation_for(organiser, "Aoi")["key"]}
    assert spectator.http.post("/_ui/join", json=body, headers=headers).status_code == 403


def test_an_invitations_link_signs_in_one_device_and_its_key_still_works(app, organiser):
    invited = invitation_for(organiser, "Aoi")
    phone = device_by(app, invited["url"])
    for route in ("/_ui/join/check", "/_ui/join"):
        assert refusal(Client(app).post(route, secret=invited["key"])) == (422, "invitation-taken")
    assert phone.post("/_ui/join/check", secret=invited["key"]).json["isOwn"]
    assert status(Client(app, invited["key"])) == 200
    phone.post("/_ui/sign-out")
    assert status(device_by(app, invited["url"])) == 200


def test_replacing_stops_both_invitations_of_a_merged_player(app, organiser):
    invited = [invitation_for(organiser, name) for name in ("Nagi", "Calm Sea")]
    organiser.create("game: kds\nA: Nagi\nB: Ren\nresult: A")
    organiser.create("game: kds\nA: Calm Sea\nB: Ren\nresult: A")
    stored(organiser.post(f"/api/players/{invited[1]['player']}/merge", into=invited[0]["player"]))
    route = f"/api/invitations/{invited[0]['id']}/replace"
    first, retry = (organiser.post(route, key="k").json["key"] for _ in range(2))
    keys = [*(each["key"] for each in invited), first, retry]
    assert [status(Client(app, key)) for key in keys] == [401, 401, 200, 200]


def test_two_phones_of_one_kind_differ_by_last_use_and_can_be_named(app, organiser, monkeypatch):
    phone = device_by(app, invitation_for(organiser, "Aoi")["url"])
    spare = device_by(app, pass_from(phone))
    later = player_keys.now() + 3_600_000
    for module in ("recorder.storage.player_keys", "web.http.authorisation"):
        monkeypatch.setattr(f"{module}.now", lambda: later)
    own, other = spare.get("/api/me").json["devices"][:0:-1]
    assert own["current"] and own["used"] == later > other["used"]
    named = spare.post(f"/api/me/devices/{other['id']}/name", name=" Old <phone> ").json["devices"]
    assert named[1]["name"] == "Old <phone>" and "Old &lt;phone&gt;" in spare.get("/me").text
    stranger = player_of(organiser, "Haru").post(f"/api/me/devices/{own['id']}/name", name="Mine")
    assert refusal(stranger) == (404, "no-such-device")
