"""Players on phones, through Caddy."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.league import FILES, League
from tests.browser.pages import SIZES, check_page
from tests.browser.scorer import Scorer
from tests.client import Client
from tests.programs import program


@pytest.fixture
def league(log_path):
    program("caddy")
    with League(log_path) as running:
        yield running


@pytest.fixture
def phone(browser, league):
    arguments, errors = [league.trusted(), "--no-proxy-server", "--disable-gpu"], []
    chromium = browser.browser_type.launch(executable_path=program("chromium"), args=arguments)

    def open_page(url, language="en"):
        context = chromium.new_context(
            base_url=league.url,
            viewport=SIZES["phone"],
            has_touch=True,
            locale=language,
            reduced_motion="reduce",
        )
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        return page

    yield open_page
    chromium.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def joined(phone, url, name):
    page = phone(url)
    press(page, f"I am {name}")
    page.wait_for_url("**/me")
    return page


def type_line(page, line):
    while not page.locator("dialog input").count():  # A tap is ignored just after the table moves.
        menu = page.locator("dialog").get_by_role("button", name="Type a line")
        (menu if menu.count() else page.locator("#menu")).click()
    page.locator("dialog input").fill(line)
    page.keyboard.press("Enter")


def settle(page):
    page.wait_for_selector("body[data-settled=true]", state="attached")


def cut_off(league, page):
    league.disconnect()
    page.wait_for_selector("body.offline:not(.shifting)")


def is_kept(page):
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_function("localStorage['kifuda:tables']")
    while not page.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"):
        page.wait_for_timeout(50)


def test_two_players_from_invitation_to_study(league, phone, photograph):
    stranger = phone("/")
    expect(stranger.locator("main")).to_contain_text("for invited players")
    organiser = phone(f"/sign-in?key={Client.KEY}")
    organiser.goto("/players")
    press(organiser, "Invite a list")
    organiser.locator("dialog textarea").fill("Aoi\nHaru")
    press(organiser, "Read")
    press(organiser, "Go on with these players")
    made = organiser.locator("#made")
    urls = [made.get_by_label(name, exact=True).input_value() for name in ("Aoi", "Haru")]
    check_page(organiser)
    photograph(organiser, "league-invitations", whole=True)
    aoi, haru = joined(phone, urls[0], "Aoi"), joined(phone, urls[1], "Haru")
    assert [cookie["secure"] for cookie in aoi.context.cookies()] == [True, True]
    manifest = aoi.context.new_cdp_session(aoi).send("Page.getAppManifest")
    assert (manifest["errors"], "standalone" in manifest["data"]) == ([], True)

    aoi.get_by_role("link", name="New match").click()
    aoi.get_by_label("Opponent").fill("Haru")
    photograph(aoi, "league-new")
    press(aoi, "Start recording")
    aoi.locator("[data-first=A]").click()
    type_line(aoi, "A holds 寺島")
    settle(aoi)
    is_kept(aoi)
    haru.get_by_role("link", name="vs Aoi").click()  # Their page has noticed the match.
    settle(haru)
    assert "寺島" not in haru.evaluate(
        "fetch(location.href.replace('record', 'sheet')).then(r => r.text())"
    )

    cut_off(league, aoi)
    scorer = Scorer(aoi, is_recording=False)
    scorer.is_cut = True
    scorer.line("A play 金野")
    aoi.reload()
    expect(aoi.locator(".near .slot")).to_contain_text("金野")
    aoi.goto("/?home")
    photograph(aoi, "league-offline")
    aoi.get_by_role("link", name="1 unsent").click()
    expect(aoi.locator(".near .slot")).to_contain_text("金野")
    scorer.line("A skill 金野")
    expect(aoi.locator("#alerts")).to_contain_text("2")
    league.connect()
    expect(haru.locator(".far [data-track=skill] b")).to_have_text("4")
    settle(aoi)
    type_line(haru, "B concede")
    haru.locator("body:not(.shifting) [data-hand=skip]").click()
    haru.locator("body:not(.shifting)").get_by_role("link", name="Check it and confirm").click()
    expect(haru.locator("#answer .seats")).to_be_visible()
    photograph(haru, "league-confirm")
    press(haru, "Confirm")
    expect(haru.locator("#confirming")).to_contain_text("It now counts")
    expect(haru.locator("#steps .step")).to_have_count(4)  # Aoi's hand is still closed.

    aoi.locator("body:not(.shifting) [data-hand=skip]").click()
    aoi.locator("body:not(.shifting)").get_by_role("link", name="See why").click()
    for page, note in ((aoi, "Quick win"), (haru, "Gave up early")):
        press(page, "Private note")
        page.get_by_label("Note", exact=True).fill(note)
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator("#branches")).to_contain_text(note)
    organiser.goto(haru.url)
    aoi.reload()
    expect(aoi.locator("#branches .note")).to_have_text(["Quick win"])
    expect(organiser.locator("#answer .seats")).to_be_visible()
    expect(organiser.locator("#saved")).to_be_hidden()

    aoi.goto("/?home")
    press(aoi, "Add a device")
    tablet = joined(phone, aoi.locator("dialog textarea").input_value(), "Aoi")
    expect(tablet.get_by_role("link", name="Quick win")).to_be_visible()
    check_page(tablet)
    photograph(tablet, "league-me", whole=True)
    tablet.locator("#devices").get_by_role("button", name="Sign out").click()
    expect(tablet.locator("#devices li")).to_have_count(2)
    assert aoi.context.new_page().goto(haru.url).status == 401  # Her own tab is reloading.

    league.server.kill()  # Caddy logs a request that it cannot pass on.
    stranger.goto(f"/sign-in?key={Client.KEY}")
    logs = league.output.read_text() + league.server.output.read_text(encoding="utf-8")
    keys = [Client.KEY, *(url.partition("#")[2] for url in urls)]
    keys += [page.context.cookies()[0]["value"] for page in (haru, tablet)]
    assert "/sign-in" in logs and [key for key in keys if key in logs] == []


def test_signing_out_warns_of_unsent_steps_and_leaves_no_secret(league, phone):
    _, invited = league.server.post("/api/invitations", name="Aoi")
    _, made = league.server.post(
        "/api/matches", sheet="game: kds\nA: Aoi\nB: Haru\nfirst: A\nA holds 寺島"
    )
    page = joined(phone, invited["url"], "Aoi")
    page.goto(f"/matches/{made['id']}/record")
    settle(page)
    is_kept(page)
    cut_off(league, page)
    type_line(page, "A play 金野")
    page.goto("/me")
    league.connect()
    page.goto("/me")
    assert "寺島" in page.evaluate("JSON.stringify(localStorage)")
    press(page, "More")
    page.locator("#sign-out").click()
    expect(page.locator("dialog")).to_contain_text("1 step has not been sent")
    page.locator("dialog").get_by_role("button", name="Sign out").click()
    expect(page.locator("main")).to_contain_text("for invited players")
    assert page.evaluate("localStorage.length") == 0
    assert page.evaluate("caches.open('kifuda-pages').then(kept => kept.keys())") == []


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    text = (FILES / "kifuda.service").read_text(encoding="utf-8")
    installed = re.sub("/opt/kifuda/bin", str(Path(sys.executable).parent), text)
    (file := tmp_path / "kifuda.service").write_text(installed, encoding="utf-8")
    checked = subprocess.run(
        [program("systemd-analyze"), "verify", file], capture_output=True, text=True
    )
    assert (checked.returncode, checked.stderr) == (0, "")
