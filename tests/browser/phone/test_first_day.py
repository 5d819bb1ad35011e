"""A new player's first day with the edition, whose host stops after their first visit."""

import shutil

import pytest

from recorder.store import Store
from tests.browser.phone.conftest import NAME
from tests.browser.phone.players import InChromium, InWebKit
from tests.browser.phone.static_host import StaticHost
from tests.browser.webkit import screen
from tests.scorer import button_for, lines_of

THEIR_TURN = ["A end", "B skill 志萱", "B end"]
# Aoi needs one more skill lesson, forgets it, and graduates a turn late.
KDS = [
    *("A play 金野", "A academic 金野", "A end", "B play 志萱", "B skill 志萱", "B end"),
    *("A play 長尾", "A academic 金野", "A skill 長尾", *THEIR_TURN),
    *("A play 奥村", "A skill 金野", "A skill 長尾", "A skill 奥村", *THEIR_TURN),
    *THEIR_TURN,
    "A skill 金野",
]


@pytest.fixture(params=["chromium", "webkit"])
def kind(request):
    return request.param


@pytest.fixture
def host(edition, kind):
    """Chromium finds the edition under a sub-path, and WebKit at its host's root."""
    where = {"name": NAME} if kind == "chromium" else {"prefix": "/"}
    with StaticHost(edition, **where) as running:
        yield running


@pytest.fixture
def players(request, kind, tmp_path):
    """Two players with no log. The first has never been to the edition."""
    if kind == "chromium":
        new_device = request.getfixturevalue("new_device")
        yield [InChromium(new_device(has_downloaded=each)) for each in (False, True)]
        return
    with screen() as display:
        yield (both := [InWebKit(display, tmp_path / name) for name in ("first", "second")])
        for player in both:
            player.close()


def sit_down(player, game):
    player.tap(f".tick:has([value={game}])")
    player.type("[name=B]", "Haru")
    player.tap("#new .primary")
    player.tap("[data-first=A]")
    player.tap("[data-hand=skip]")


def tap_lines(player, lines):
    for line in lines:
        player.sees("body[data-settled=true]")
        if " play " in line:  # With no deck list, the tray has room for only some of the cards.
            player.tap(f"[data-every='{line[:6]}']")
            player.tap(f"dialog {button_for(line)}")
        else:
            player.tap(button_for(line))
    player.sees("body[data-settled=true]")


def record_sea_friends(player):
    """No card of this game ships, so the first one is defined by playing it."""
    sit_down(player, "umi")
    tap_lines(player, ["A draw", "A friend ?"])
    player.tap("[data-meet='A deploy']")
    player.type("dialog input", "Dolphin")
    player.tap("dialog .number-field button", "1")
    player.tap("dialog .primary")
    tap_lines(player, ["A end", "B end"])
    player.tap("#menu")
    player.tap("dialog .menu button", "End the match")
    player.tap("dialog .pair button", "Haru concedes")
    player.sees("#tray h2", "Aoi wins")
    player.sees("body[data-settled=true]")


def test_a_new_player_records_comes_back_studies_and_shares(host, players, kifuda, log_path):
    aoi, haru = players
    for player in (haru, aoi):
        player.open(host.url)
        player.wait_until_whole()
    haru.close()
    host.stop()

    aoi.photograph("welcome")
    aoi.type("#naming [name=name]", "Aoi")
    aoi.tap("#naming .primary")
    sit_down(aoi, "kds")
    tap_lines(aoi, KDS)
    aoi.photograph("recorded")
    aoi.tap("[data-hand=skip]")
    aoi.tap("#tray button", "Picture")
    aoi.sees("dialog:not(.settling) img.made")
    aoi.tap("dialog header button")
    aoi.tap("#tray a[href$='/new']")
    record_sea_friends(aoi)
    aoi.close()

    aoi.open(host.url)
    aoi.photograph("home")
    aoi.tap(".match-row", "KDS")
    aoi.sees(".to-learn", "win")
    aoi.photograph("review")
    aoi.tap(".taught button", "Try the puzzle")
    aoi.tap("#board .near .card", "金野")
    aoi.tap(button_for("A skill 金野"))
    aoi.sees("#aside .told .right")
    aoi.photograph("puzzle")
    aoi.tap("#aside-leave")
    aoi.tap("#share-match")
    aoi.sees("#match-link img")
    link = aoi.value_of("#match-link textarea")
    aoi.photograph("sharing")

    haru.open(link)
    haru.sees("#link-title", "Aoi")
    haru.photograph("preview")
    haru.tap("label:has([name=seat][value=B])")
    haru.tap("#link-store")
    haru.sees(".to-learn")

    for player, count in ((aoi, 2), (haru, 1)):
        player.open(f"{host.url}copy")
        shutil.copy(player.download("#save-copy"), saved := log_path.with_name(f"{count}.db"))
        verified = kifuda("--db", saved, "verify")
        assert verified.exit_code == 0, verified.output
        with Store(saved) as store:
            assert len(store.matches) == count
            [match] = [each for each in store.matches if each.header.game == "kds"]
        assert (lines_of(match), match.result.winner) == (["A start", *KDS], "A")
