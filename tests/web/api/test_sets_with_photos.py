"""A set of cards, with effects and photos, is one file that another log can load."""

from base64 import b64encode
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from PIL import Image

from schemas import limits
from tests.client import Client, asked
from tests.players import player_of
from tests.sheets import sheet
from tests.tournament import stored
from tests.web.pages.test_photos import picture, send
from web import create_app

CARDS = """
イルカ, 3, { on_deploy = [{ draw = 1 }], set = "第1弾" }
"../a:b?", 1, { no_effect = true }
サメ, 5
"""
SETS, TABLE = "/api/cards/umi/sets", "名前,パワー\nイルカ,3\nペンギン,2\n"


class _Unmarked(ZipInfo):
    """An entry whose name is in CP932 and does not say so, as Japanese Windows writes one."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("cp932"), 0


def zipped(files, entry=str, compression=ZIP_DEFLATED):
    saved = BytesIO()
    with ZipFile(saved, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(entry(name), content)
    return saved.getvalue()


def upload(content):
    return {"file": b64encode(content).decode()}


def check(client, content, game="umi"):
    path = f"/api/cards/{game}/sets/check"
    return client.http.post(path, json=upload(content), headers=client.headers)


def download(client, game="umi", query=""):
    return client.get(f"/cards/{game}/export.zip{query}").data


@pytest.fixture
def shop(organiser):
    stored(organiser.post(SETS, text=CARDS))
    for name, colour in (("イルカ", "red"), ("../a:b?/creature", "blue")):
        assert send(organiser, picture(colour=colour), "/_ui/cards/umi/photo", name).json
    return download(organiser)


@pytest.fixture
def friend(tmp_path):
    site = create_app(tmp_path / "friend.db", key=Client.KEY)
    yield Client(site, Client.KEY)
    site.extensions["kifuda"].store.close()


def test_a_friend_sees_what_is_in_it_and_then_has_just_the_same(shop, friend):
    preview = check(friend, shop).json
    assert (preview["added"], preview["photos"]["added"]) == (3, ["イルカ", "../a:b?"])
    assert friend.get("/api/cards/umi").json["cards"] == []
    stored(friend.post(SETS, **upload(shop), confirm=""))
    assert download(friend) == shop
    again = check(friend, shop).json
    assert (again["same"], len(again["photos"]["same"])) == (3, 2)
    assert "photos/%2E.%2Fa%3Ab%3F.jpg" in ZipFile(BytesIO(shop)).namelist()


def test_nothing_is_replaced_unasked_and_only_what_is_new_can_be_taken(shop, friend):
    stored(friend.post(SETS, text="イルカ, 2"))
    send(friend, picture(colour="green"), "/_ui/cards/umi/photo", "イルカ")
    before = download(friend)
    warned, go_ahead = asked(friend.post, SETS, key="once", **upload(shop))
    assert "power 2 → 3" in warned
    assert "replaces the photo of イルカ" in warned
    assert download(friend) == before
    stored(friend.post(SETS, **upload(shop), only_new=True, confirm=""))
    preview = check(friend, shop).json
    assert (preview["names"]["changed"], preview["photos"]["changed"]) == (["イルカ"], ["イルカ"])
    assert preview["same"] == 2
    stored(go_ahead())
    assert download(friend) == shop


def test_a_set_that_lacks_an_effect_does_not_take_ours_away(organiser, shop):
    stored(organiser.post(SETS, text='[[creature]]\nname = "イルカ"\nno_effect = true', confirm=""))
    assert download(organiser) == shop


def test_the_download_has_no_secret_card_or_photo_and_no_waiting_change(organiser, spectator, shop):
    aoi = player_of(organiser, "Aoi")
    match = aoi.create(sheet("umi", "A start\nA friend サメ"))
    aoi.enter(match, "card: ヒミツ, 1", "A holds ヒミツ", "card: サメ, 6")
    assert send(aoi, picture(), f"/_ui/matches/{match}/photo", "ヒミツ").status_code == 200
    assert download(organiser) == download(spectator) == shop
    guess = zipped({"cards.txt": "ヒミツ, 1", "ヒミツ.jpg": picture(colour="blue")})
    assert check(spectator, guess).json["photos"]["added"] == ["ヒミツ"]
    assert check(organiser, guess).json["photos"]["changed"] == ["ヒミツ"]


def test_one_printed_set_can_be_downloaded(organiser, shop):
    names = ZipFile(BytesIO(download(organiser, query="?set=第１弾"))).namelist()
    assert names == ["cards.toml", "photos/イルカ.jpg"]
    assert organiser.get("/cards/umi/export.zip?set=x").status_code == 404


def test_two_cards_of_one_name_keep_their_own_photos(organiser, friend):
    send(organiser, picture(), card="佐藤/support")
    stored(friend.post("/api/cards/kds/sets", **upload(download(organiser, "kds")), confirm=""))
    assert ZipFile(BytesIO(download(friend, "kds"))).namelist()[1:] == ["photos/support/佐藤.jpg"]
    text = ZipFile(BytesIO(download(friend, "kds"))).read("cards.toml")
    unsure = check(friend, zipped({"cards.toml": text, "佐藤.jpg": picture()}), "kds")
    assert unsure.json["code"] == "set-photo-ambiguous"
    assert check(friend, download(organiser, "kds")).json["code"] == "set-of-other-game"


@pytest.mark.parametrize(
    "content",
    [
        zipped(
            {"第1弾/一覧.csv": TABLE.encode("cp932"), "第1弾/ペンギン.JPG": picture()}, _Unmarked
        ),
        zipped({"a/cards.csv": TABLE, "a/ヘ\u309aンキ\u3099ン.png": picture(form="PNG")}),
        zipped(
            {"x.csv": TABLE, "ぺんぎん.jpg": picture(), "__MACOSX/._x.csv": "", ".DS_Store": ""}
        ),
    ],
)
def test_a_folder_that_someone_zipped_by_hand_is_read(organiser, content):
    preview = check(organiser, content).json
    assert (preview["added"], preview["photos"]["added"], preview["warnings"]) == (
        2,
        ["ペンギン"],
        [],
    )


def test_a_stray_file_is_named_and_left_out(organiser):
    preview = check(organiser, zipped({"a.csv": TABLE, "readme.txt": "Hi", "タコ.jpg": picture()}))
    assert [each["code"] for each in preview.json["warnings"]] == ["set-file-ignored"] * 2


@pytest.mark.parametrize(
    "with_secret",
    [picture(comment="at home"), picture() + b"at home", picture() + b"at home\xff\xd9"],
)
def test_a_photo_from_a_set_holds_only_its_picture(organiser, with_secret):
    stored(organiser.post(SETS, **upload(zipped({"a.csv": TABLE, "イルカ.jpg": with_secret}))))
    assert b"at home" not in ZipFile(BytesIO(download(organiser))).read("photos/イルカ.jpg")


WHOLE = zipped({"a.csv": TABLE, "イルカ.jpg": picture()})
REFUSED = {
    "bad-archive": WHOLE[:-30],
    "archive-needs-cards": zipped({"イルカ.jpg": picture()}),
    "archive-has-several": zipped({"a.csv": TABLE, "b.csv": TABLE}),
    "set-photo-unreadable": zipped({"a.csv": TABLE, "イルカ.jpg": picture()[:-40]}),
    "set-photo-too-large": zipped({"a.csv": TABLE, "イルカ.png": picture((2100, 2100), "PNG")}),
    "set-photo-twice": zipped({"a.csv": TABLE, "イルカ.jpg": picture(), "いるか.jpg": picture()}),
    "cell-not-a-number": zipped({"a.csv": TABLE + "タコ,x", "イルカ.jpg": picture()}),
    "set-too-large": zipped({"a.csv": TABLE} | {f"{n}.jpg": "" for n in range(1001)}),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_fault_refuses_the_whole_set_with_its_cause(organiser, code):
    before = download(organiser)
    assert organiser.post(SETS, **upload(REFUSED[code])).json["code"] == code
    assert download(organiser) == before


def test_what_would_unpack_past_the_limit_is_not_unpacked(organiser, shop, monkeypatch):
    monkeypatch.setattr(limits, "SET_BYTES", 1000)
    assert check(organiser, zipped({"a.csv": " " * 1001})).json["code"] == "set-too-large"
    assert "unusual" in check(organiser, zipped({"a.csv": TABLE}, str, ZIP_BZIP2)).json["message"]
    assert organiser.get("/cards/umi/export.zip").status_code == 422


def test_no_damage_is_a_crash(organiser):
    random = Random(1)
    for _ in range(150):
        damaged = bytearray(WHOLE)
        damaged[random.randrange(len(damaged))] = random.randrange(256)
        assert check(organiser, bytes(damaged)).status_code in (200, 422)


def test_only_the_organiser_may_send_a_set_that_is_larger_than_other_requests(organiser, spectator):
    noise = BytesIO()
    Image.frombytes("RGB", (600, 600), Random(1).randbytes(1_080_000)).save(noise, "PNG")
    large = zipped(
        {"a.csv": TABLE, "イルカ.png": noise.getvalue(), "ペンギン.png": noise.getvalue()}
    )
    assert check(spectator, large).status_code == 413
    stored(organiser.post(SETS, **upload(large)))


def test_the_command_checks_loads_and_exports_a_set(kifuda, write, shop, tmp_path):
    other, file = ("--db", tmp_path / "other.db"), write(shop, "shop.zip")
    checked = kifuda("cards", "umi", file, "--check", *other).output
    assert "Nothing is stored. 3 cards are new" in checked
    assert "New photos: イルカ, ../a:b?." in checked
    assert not other[1].exists()
    assert kifuda("cards", "umi", file, *other).exit_code == 0
    assert kifuda("cards", "umi", "--export", "zip", *other).stdout_bytes == shop
    assert kifuda("cards", "umi", "--lacking", *other).output == "card: サメ, 5\n"

    rival = write(zipped({"a.csv": TABLE, "イルカ.jpg": picture(colour="green")}), "rival.zip")
    assert kifuda("cards", "umi", rival, *other).exit_code == 1
    assert "1 card added" in kifuda("cards", "umi", rival, "--only-new", *other).output
    assert "Replaced photos: イルカ" in kifuda("cards", "umi", rival, "--yes", *other).output


@pytest.mark.parametrize("form", ["zip", "toml"])
def test_names_that_could_be_taken_for_another_encoding_come_back_whole(organiser, friend, form):
    stored(organiser.post(SETS, text="Taë Gârü-Luçnânä, 3\nサメ, 5"))
    stored(friend.post(SETS, **upload(organiser.get(f"/cards/umi/export.{form}").data)))
    assert download(friend) == download(organiser)
