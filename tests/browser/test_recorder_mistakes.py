"""The scorer's mistakes and the players'."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.recorder_matches import TWO_TURNS
from tests.sheets import sheet


def open_step(scorer, number):
    scorer.tap("#status")
    scorer.tap(f"[data-step='{number}']")


def save(scorer):
    scorer.press("Save the correction")
    scorer.settle()


def test_an_early_step_is_replaced_removed_or_inserted_with_no_typing(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(TWO_TURNS)))
    page, dialog = scorer.page, scorer.page.locator("dialog")
    open_step(scorer, 3)
    scorer.press("A wait 金野")
    scorer.press("Replace")
    expect(dialog).to_contain_text("Every later step still fits")
    scorer.press("A academic 金野")
    expect(dialog).not_to_contain_text("Save the correction")
    scorer.press("Replace")
    save(scorer)
    assert organiser.lines(match_id) == [*TWO_TURNS[:2], "A academic 金野", *TWO_TURNS[3:]]

    open_step(scorer, 5)
    scorer.press("Remove this step")
    expect(dialog).to_contain_text("1 step would no longer fit")
    check_page(page)
    photograph(page, "preview")
    save(scorer)
    assert organiser.read(match_id)["needs_repair"]

    scorer.press("1 step needs repair", within="#alerts")
    expect(page.locator(".step")).to_have_count(1)
    check_page(page)
    photograph(page, "repair")
    scorer.tap(".step")
    scorer.press("B play 徳光")
    scorer.press("Insert before")
    save(scorer)
    assert organiser.lines(match_id)[3:] == TWO_TURNS[3:]
    assert not organiser.read(match_id)["needs_repair"]


def test_a_breach_can_stand_and_a_trigger_be_forgotten(organiser, visit, photograph):
    deck = "deck A: 金野, 片岡, 徳光, 長尾, 上野, 中村, 寺島, 平間, 飯田, 奥村"
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A play 金野", deck))
    scorer.reach("A play 長尾")
    scorer.press("Cancel")
    scorer.reach("A play 片岡")
    expect(scorer.page.locator("dialog")).to_contain_text("Against the rules")
    check_page(scorer.page)
    photograph(scorer.page, "breach")
    scorer.press("It stood at the table")
    scorer.settle()
    photograph(scorer.page, "question")
    scorer.line("A skip !", "A skill 片岡")
    assert organiser.lines(match_id)[2:] == ["A play 片岡 !", "A skip !", "A skill 片岡"]
    assert [breach["step"] for breach in organiser.read(match_id)["breaches"]] == [3, 4]


def test_notes_and_hands_are_within_reach(organiser, spectator, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    page, note = scorer.page, 'Asked a <b>judge</b> # "twice"\nand waited'
    scorer.tap("#menu")
    check_page(page)
    photograph(page, "menu")
    scorer.press("Note on the last step")
    page.fill("textarea", note)
    scorer.press("Record")
    scorer.menu("Cards seen in a hand")
    for name in ("伊藤", "井関", "上野", "井関"):
        scorer.tap(f"#tray [data-card={name}]")
    check_page(page)
    photograph(page, "holds")
    scorer.press("Done", within="#tray")
    scorer.settle()
    assert organiser.read(match_id)["steps"][0]["notes"] == [note]
    assert organiser.lines(match_id) == ["A start", "B holds 伊藤, 上野"]
    assert spectator.lines(match_id) == ["A start"]
