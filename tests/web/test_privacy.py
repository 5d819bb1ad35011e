"""Two live matches that differ only in secrets look the same to a spectator."""

import pytest

from tests.client import Client
from tests.sheets import sheet
from web import create_app

PATHS = ["/", "/matches/m1", "/matches/m1/sheet", "/api/matches/m1"]
SIZES = "size A: 21\nsize B: 21"  # Anyone at the table can count a deck.
PLAIN = (SIZES, ["A play 武田", "A choose ?", "A end", "B play 金野", "B end", "A play 浜田"])
SECRETIVE = {
    "deck lists": ("deck A: 武田, 浜田, 長尾 x19\ndeck B: 金野, 寺島 x20", PLAIN[1]),
    "a card that the list rules out": (
        "deck A: 武田, 長尾 x20\nsize B: 21",
        [*PLAIN[1][:-1], "A play 浜田 !"],
    ),
    "hands": (SIZES, ["B holds 寺島", *PLAIN[1][:3], "A holds 長尾, 浜田", *PLAIN[1][3:]]),
    "notes on hands": (SIZES, [*PLAIN[1], "B holds 寺島 # 寺島 again", "# and 長尾"]),
    "a hand that no longer fits": (SIZES, [*PLAIN[1], "~ B holds 寺島 # 寺島 again"]),
    "武田's answer": (SIZES, ["A play 武田", "A choose 長尾 # took 長尾", *PLAIN[1][2:]]),
}


@pytest.fixture
def hall(tmp_path):
    """Makes a site with a log of its own, so that both matches can have one id."""
    apps = []

    def make():
        apps.append(create_app(tmp_path / f"{len(apps)}.db", key=Client.KEY))
        return Client(apps[-1], Client.KEY), Client(apps[-1])

    yield make
    for app in apps:
        app.extensions["kifuda"].archive.close()


def seen_by(client):
    responses = [client.get(f"{path}?lang={to}") for path in PATHS for to in ("en", "ja")]
    assert {response.status_code for response in responses} == {200}
    return [(response.text, response.headers["ETag"]) for response in responses]


def watched(hall, header, lines):
    """Each different thing that a spectator sees as the lines are entered."""
    organiser, spectator = hall()
    organiser.create(sheet("kds", header=f"id: m1\n{header}"))
    views = [seen_by(spectator)]
    for line in lines:
        organiser.enter("m1", line)
        if (view := seen_by(spectator)) != views[-1]:
            views.append(view)
    return views


@pytest.mark.parametrize("secret", SECRETIVE)
def test_a_match_watched_line_by_line(hall, secret):
    assert watched(hall, *SECRETIVE[secret]) == watched(hall, *PLAIN)


@pytest.mark.parametrize("secret", SECRETIVE)
def test_a_match_sent_as_a_sheet(hall, secret):
    views = []
    for header, lines in (PLAIN, SECRETIVE[secret]):
        organiser, spectator = hall()
        organiser.create(sheet("kds", "\n".join(lines), f"id: m1\n{header}"))
        views.append((seen_by(spectator), seen_by(organiser)))
    assert views[0][0] == views[1][0]
    assert views[0][1] != views[1][1]


def test_only_a_writer_learns_the_head(organiser, spectator):
    match = organiser.create(sheet("kds", "A holds 金野"))
    assert organiser.read(match)["head"] == 2
    assert "head" not in spectator.read(match)


@pytest.mark.parametrize("ending", ["A concede", "result: draw"])
def test_secrets_open_when_the_match_ends(organiser, spectator, ending):
    lines = "B holds 寺島\nA play 武田\nA choose 長尾"
    organiser.create(sheet("kds", lines, "id: m1\ndeck A: 武田, 浜田, 長尾 x18"))

    def shown():
        text = spectator.get("/matches/m1/sheet").text
        return [name in text for name in ("寺島", "長尾", "浜田")]

    assert shown() == [False] * 3
    organiser.enter("m1", ending)
    assert shown() == [True] * 3
