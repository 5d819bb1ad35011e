"""Every page fits a phone, whatever the length of its names."""

import re
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from schemas import limits
from schemas.model.cards import card_id
from schemas.model.header import player_id
from tests.browser.conftest import DRAWN
from tests.client import Client
from tests.players import invitation_for
from tests.practice import Practice
from tests.studied import KDS, study_of
from tests.tournament import Event, stored
from tests.trials import as_sent, built_lists, post_trial

WIDTHS = (390, 360)
WIDEST = "W" * limits.NAME_LENGTH
ONE_WORD = "Wolfeschlegelsteinha"
MANY_WORDS = ("Maximiliana Featherstonehaugh " * 4)[: limits.NAME_LENGTH - 1] + "x"
KANJI = ("寿限無寿限無五劫之擦切" * 10)[: limits.NAME_LENGTH]
# A server has no /copy, which shows no name.
NOT_PAGES = re.compile(
    r"^/(api|static|_ui)/|^/copy|\.(csv|zip|<form>)$|/(sheets?|json|list|download)$"
)

# What lies outside the screen, or is cut off, and cannot be scrolled to.
OUT_OF_REACH = """() => {
  const isCutOff = (element) => {
    const {left, right} = element.getBoundingClientRect();
    for (let outer = element.parentElement; outer !== document.body; outer = outer.parentElement) {
      const {overflowX} = getComputedStyle(outer);
      if (overflowX === "auto") return false;
      if (overflowX !== "visible" && right > outer.getBoundingClientRect().right + 1) return true;
    }
    return left < -1 || right > innerWidth + 1;
  };
  const wanted = "button, .button, input, select, summary, .tag, .clock, .track b";
  const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  return [...wide, ...[...document.querySelectorAll(wanted)]
    .filter((element) => element.checkVisibility() && isCutOff(element))
    .map((element) => element.outerHTML.slice(0, 120))].slice(0, 4);
}"""
# A word of up to 20 letters fits a line, so it is shown whole, or shortened with an ellipsis.
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = new Set();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const isForReaders = !text.parentElement.closest(".unseen, .brand, .address, code, dd");
    if (!isForReaders || !text.parentElement.checkVisibility()) continue;
    for (const {0: word, index} of text.data.matchAll(/\\b[A-Za-z]{2,20}\\b/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const tops = new Set([...range.getClientRects()].map(({top}) => Math.round(top)));
      const {className} = text.parentElement.closest("[class]") ?? document.body;
      if (tops.size > 1) broken.add(`${word} in ${className}`);
    }
  }
  return [...broken].slice(0, 4);
}"""


def played(organiser, first, second, lines):
    """A match in which the card, the deck and the event have long names too."""
    header = f"A: {first}\nB: {second}\nevent: {first}\narchetype A: {second}\nround: {first}\n"
    return organiser.create(lines.replace("A: Aoi\nB: Haru\n", header))


def a_stopped_trial(organiser):
    (listed,) = built_lists("kds", 1)
    saved = stored(organiser.post("/api/decks", name=WIDEST[1:], **as_sent(listed)))["id"]
    started = post_trial(organiser, "", as_sent(listed) | {"id": saved, "version": 1}).json["id"]
    post_trial(organiser, f"/{started}/stop")
    return started


def pages_with_long_names(organiser):
    names = [WIDEST, ONE_WORD, MANY_WORDS, KANJI]
    card = {"name": WIDEST, "kind": "instructor", "combat": 1, "lesson": 2}
    stored(organiser.post("/api/cards/kds", card=card))
    about = {"name": WIDEST, "archetype": MANY_WORDS, "owner": ONE_WORD, "open": True}
    cards = [{"name": WIDEST, "count": 1}]
    deck = stored(organiser.post("/api/decks", game="kds", cards=cards, **about))["id"]
    with_card = KDS.replace("A end", f"A move {WIDEST} > deck > field\nA end")
    over = [played(organiser, *pair, with_card) for pair in (names[:2], names[2:])]
    in_play = played(organiser, WIDEST, ONE_WORD, with_card.replace("B play 長尾", ""))
    at_sea = played(organiser, ONE_WORD, WIDEST, "game: umi\nA: Aoi\nB: Haru\nfirst: A\nA start")

    ended = Event(organiser, names, name=MANY_WORDS)
    for asked in ({}, {"top": 4}, {}):
        ended.pair(**asked)
        ended.report_the_rest()
    ended.do("finish")
    running = Event(organiser, names, name=WIDEST)
    running.pair()
    running.report_the_rest()
    running.pair()
    running.do("clock", minutes=30)
    at_table = running.play("A play 金野")

    season = stored(organiser.post("/api/seasons", name=WIDEST, add=[ended.id, running.id]))["id"]
    trial = a_stopped_trial(organiser)
    person = f"/stats/kds/players/{player_id(WIDEST)}"
    of_event = ("", "/run", "?projector", "/tables/1", "/tables/2", "/codes")
    of_event += ("/tables/1/stream",)
    return [
        *("/", "/import", "/new", "/connect", "/players", "/upkeep", "/sign-in", "/tournaments"),
        *(f"/matches/{each}?step=10" for each in (*over, in_play, at_sea)),
        *(f"/matches/{each}/record" for each in (over[0], in_play, at_sea, at_table)),
        *(f"/matches/{over[0]}", f"/matches/{over[0]}/html", person, f"{person}/html"),
        "/link#" + organiser.get(f"/api/matches/{over[0]}/link").json["url"].partition("#")[2],
        *("/practice", "/practice/puzzles", f"/matches/{Practice(organiser).id}/practice"),
        *(
            f"/matches/{each}/{page}"
            for each in (over[0], at_table)
            for page in ("stream", "embed")
        ),
        f"/seasons/{season}",
        *("/trials/kds", f"/trial/{trial}", "/cards/kds/strength"),
        *("/cards/kds", "/decks", "/decks/new/kds", f"/decks/{deck}"),
        *(f"/stats/kds{part}" for part in ("", "/cards", "/decks", "/players")),
        f"/stats/kds/card?key={quote(card_id(WIDEST, 'instructor'))}",
        *(running.page + part for part in of_event),
        *(ended.page + part for part in ("", "/run", f"/players/{ended.player(ONE_WORD)}")),
    ]


@pytest.fixture
def look(photograph, request):
    """Checks a page at each width. The test fails at its end, with every fault that was seen."""
    faults = []

    def look_at(page, name):
        page.wait_for_function(DRAWN)
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 664})
            found = page.evaluate(OUT_OF_REACH) + page.evaluate(BROKEN_WORDS)
            faults.extend(f"{name} at {width}: {each}" for each in found)
        file_name = re.sub("[^a-z0-9]+", "-", f"long {request.node.callspec.id} {name}")
        photograph(page, file_name[:60], whole=True)

    yield look_at
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_fits_the_longest_name(app, organiser, visit, look, tmp_path, language):
    joining = invitation_for(organiser, ONE_WORD)["url"].partition("#")[2]
    paths = pages_with_long_names(organiser)
    page = visit("/", language=language, signed_in=True)
    site = page.url.rstrip("/")
    for path in paths:
        if path.endswith("/html"):
            download = organiser.get(f"{path}?lang={language}").data
            (tmp_path / "copy.html").write_bytes(download)
            page.goto((tmp_path / "copy.html").as_uri())
        else:
            assert page.goto(site + path).ok, path
        if path.endswith("/record"):
            page.wait_for_selector("body[data-settled=true]", state="attached")
        if path.startswith("/link#"):
            page.wait_for_selector("#link-title")
        look(page, path)

    phone = visit(f"/join#{joining}", language=language)
    button = phone.locator("main button.primary")
    button.wait_for()
    look(phone, "/join")
    button.click()
    phone.wait_for_url("**/me*")
    look(phone, "/me")

    routes = app.url_map.bind("")
    visited = (urlsplit(path).path for path in (*paths, "/join", "/me"))
    seen = {routes.match(path, return_rule=True)[0].rule for path in visited}
    every_page = {rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert {rule for rule in every_page - seen if not NOT_PAGES.search(rule)} == set()


@pytest.mark.parametrize(
    ("name", "language"), [(WIDEST, "en"), (ONE_WORD, "ja")], ids=["widest", "word"]
)
def test_a_players_study_and_dialogs_fit(app, organiser, visit, look, name, language):
    other = Client(app, invitation_for(organiser, MANY_WORDS)["key"])
    joining = invitation_for(organiser, name)["url"].partition("#")[2]
    page = visit(f"/join#{joining}", language=language, charts=True)
    page.locator("main button.primary").click()
    page.wait_for_url("**/me*")
    match = played(other, name, MANY_WORDS, KDS)
    page.reload()
    look(page, "to confirm")
    page.goto(f"/matches/{match}")
    page.locator("#confirming button").first.wait_for()
    look(page, "confirming")

    stored(organiser.send(match, "confirm"))
    study_of(organiser, match)
    page.reload()
    page.locator("#answer .seats").wait_for()
    look(page, "summary")
    for label, button, shown in (
        ("better line", ".habit > button", ".columns"),
        ("trying", "#aside .controls .primary", ".chance-bar"),
        ("its menu", "#aside .controls button:last-child", "dialog"),
    ):
        page.locator(button).first.click()
        page.locator(shown).wait_for()
        look(page, label)
    for label, button, shown in (
        ("puzzle", ".taught .primary", "#aside .told"),
        ("filling in", "#fill-in", "dialog .faces"),
        ("picture", "#make-picture", "dialog img.made"),
        ("taking home", "#take-home", "dialog"),
    ):
        page.goto(f"/matches/{match}?step=7")
        page.locator(button).first.click()
        page.locator(shown).first.wait_for()
        look(page, label)


def test_a_word_of_twenty_letters_is_whole_on_a_stream(organiser, visit):
    match = played(organiser, "Aoi", ONE_WORD, KDS)
    names = visit(f"/matches/{match}/stream", "desktop").locator(".winner, .contestant bdi")
    expect(names).to_have_text([ONE_WORD, ONE_WORD, "Aoi"])
    assert names.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    assert names.page.evaluate(BROKEN_WORDS) == []
