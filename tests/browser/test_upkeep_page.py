"""An organiser with no terminal backs up, merges another laptop's log, and restores."""

import pytest
from playwright.sync_api import expect

from tests.sheets import sheet

WORDS = {
    "en": ("Data", "Save a backup", "Import a file…", "Take the other's", "Restore from a file…"),
    "ja": (
        "データ",
        "バックアップを保存",
        "ファイルを取り込む…",
        "取り込んだほうを使う",
        "ファイルから復元…",
    ),
}


@pytest.fixture
def other_laptops(kifuda, write, tmp_path):
    other = ("--db", tmp_path / "other.db")
    sheets = sheet("kds", "A play 徳光\nA end", "id: m1") + "\n" + sheet("kds", header="id: m2")
    kifuda("import", write(sheets), *other)
    return write(kifuda("export", "--events", *other).stdout, "other.jsonl")


@pytest.mark.parametrize(("size", "language"), [("desktop", "en"), ("phone", "ja")])
def test_back_up_merge_settle_and_restore(
    server, visit, photograph, other_laptops, tmp_path, size, language
):
    data, save, import_file, take, restore = WORDS[language]
    server.post("/api/matches", sheet=sheet("kds", "A play 金野", "id: m1"))
    page = visit("/", size, language, signed_in=True)
    page.on("dialog", lambda dialog: dialog.accept())
    if size == "phone":
        page.locator("[popovertarget]").click()
    page.get_by_role("link", name=data, exact=True).click()

    def choose(button, file):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(file)

    with page.expect_download() as download:
        page.get_by_role("button", name=save).click()
    download.value.save_as(tmp_path / "usb.db")

    choose(import_file, other_laptops)
    play, end = {"en": ("play", "end"), "ja": ("登場", "終了")}[language]
    versions = [f"A {play} 金野", f"A {play} 徳光 A {end}"]
    expect(page.locator(".versions td")).to_have_text(versions)
    photograph(page, f"upkeep-{size}-{language}", whole=True)
    page.get_by_role("button", name=take).click()
    expect(page.locator(".conflict")).to_have_count(0)
    assert "徳光" in server.text("/matches/m1/sheet")

    choose(restore, other_laptops)
    expect(page.locator("#outcome .problem")).to_contain_text(".db")
    choose(restore, tmp_path / "usb.db")
    expect(page.locator("#outcome")).to_contain_text("before-restore.db")
    assert "金野" in server.text("/matches/m1/sheet")
    assert "/matches/m2" not in server.text("/")


def test_the_import_page_takes_another_logs_export(server, visit, other_laptops):
    page = visit("/import", "desktop", signed_in=True)
    page.locator("#file").set_input_files(other_laptops)
    expect(page.locator("#outcome")).to_contain_text("2 new matches")


def test_a_tap_is_not_lost_while_the_pages_script_is_on_its_way(visit):
    page = visit("/", signed_in=True)

    def slowly(route):
        page.wait_for_timeout(500)
        route.continue_()

    page.route("**/upkeep.js", slowly)
    page.goto("/upkeep", wait_until="commit")
    with page.expect_download(timeout=20_000):
        page.get_by_role("button", name=WORDS["en"][1]).click()


def test_the_whole_log_downloads_as_the_command_prints_it(server, visit, kifuda):
    server.post("/api/matches", sheet=sheet("kds", "A play 金野"))
    page = visit("/upkeep", "desktop", signed_in=True)
    for label, options in (("Export the whole log", ["--events"]), ("Export all sheets", [])):
        with page.expect_download() as download:
            page.get_by_role("link", name=label).click()
        assert download.value.path().read_bytes() == kifuda("export", *options).stdout_bytes
