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
    for url in (invited, pass_from(device_by(app, invited))):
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
    phone, lost = device_by(app, url), device_by(app, url)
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
    (made,) = organiser.post(f"/_ui/invitations/{lost['id']}/replace").json["made"]
    new = device_by(app, made["url"])
    assert [*map(status, old), new.get("/api/me").json["name"]] == [401, 401, "Sora"]
    assert new.lines(match) == ["A holds 寺島"]
    assert new.create(sheet("kds").replace("Aoi", "Sora"))


def test_a_list_invites_only_those_who_lack_an_invitation(organiser):
    invitation_for(organiser, "Haru")
    asked = {"key": "k", "text": "Aoi\nHaru\nRen"}
    first, again = (organiser.post("/_ui/invitations", **asked).json for _ in range(2))
    assert ([each["name"] for each in first["made"]], first["kept"]) == (["Aoi", "Ren"], ["Haru"])
    assert first == again and len(organiser.get("/api/invitations").json["invitations"]) == 3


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
    url = invitation_for(organiser, "Aoi")["url"]
    for _ in range(limits.DEVICES):
        device_by(app, url)
    refused = Client(app).post("/_ui/join", secret=url.partition("#")[2])
    assert refusal(refused) == (422, "too-many-devices")


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://elsewhere.example"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_no_other_site_can_sign_a_browser_in(organiser, spectator, headers):
    body = {"secret": invitation_for(organiser, "Aoi")["key"]}
    assert spectator.http.post("/_ui/join", json=body, headers=headers).status_code == 403
