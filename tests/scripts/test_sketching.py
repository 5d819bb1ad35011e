"""With no server the recorder sketches the table. What is tapped on it must mean the same later."""

from tests.scripts.locator import expect
from tests.scripts.scorer import sit_down
from tests.sheets import sheet

SEA = """
    card: カニ, 1
    card: サメ, 5
    card: タコ, 2, { on_attack = [{ rest = { pick = "ask", side = "enemy" } }] }
"""


def on_turn_three(*names):
    ours = [f"A move {name} > hand > sea" for name in names]
    return sheet("umi", "\n".join([*ours, "B move サメ > hand > sea", "A end", "B end"]), SEA)


def test_a_fight_that_an_effect_may_have_changed_keeps_both_cards(organiser, visit):
    opening = "A play 金野\nA skill 金野\nA end\nB play 徳光"
    match_id, scorer = sit_down(organiser, visit, sheet("kds", opening))
    scorer.cut()
    for has_support, left in ((False, 1), (True, 2)):
        scorer.card("徳光")
        scorer.card("金野")
        if has_support:
            scorer.line("A support 上野")
        scorer.line("B end")
        expect(scorer.page.locator(".slot")).to_have_count(left)
        if not has_support:
            scorer.tap("#undo")
            scorer.tap("#undo")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-4:] == [
        *("B battle 徳光 > 金野", "A support 上野", "B resolve", "B end")
    ]


def test_a_copy_is_numbered_as_it_will_be_when_the_fight_is_over(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, on_turn_three("カニ", "カニ", "カニ"))
    scorer.cut()
    for copy in (0, 1):
        scorer.tap(f".near .slot .card >> nth={copy}")
        scorer.card("サメ")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["A resolve", "A attack カニ#1 > サメ"]


def test_undo_stops_at_what_the_sketch_could_not_show(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A play 金野\nA end\nB play 長尾"))
    scorer.cut()
    scorer.tap("#undo")
    expect(scorer.page.locator(".slot")).to_have_count(1)
    expect(scorer.page.locator("#undo")).to_be_disabled()
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-1] == "A end"
    scorer.tap(".near .leader")
    scorer.tap("dialog [data-card^=小田]")
    scorer.settle()
    scorer.cut()
    expect(scorer.page.locator("#undo")).to_be_disabled()


def test_closing_one_question_leaves_the_next(organiser, visit):
    _, scorer = sit_down(organiser, visit, on_turn_three("タコ"))
    scorer.cut()
    scorer.line("A attack タコ > player")
    expect(scorer.page.locator(".question")).to_contain_text("If タコ asked")
    scorer.tap("#tray .closer")
    expect(scorer.page.locator(".question")).to_contain_text("Which card was turned over?")


def test_a_card_that_was_met_stays_itself_through_a_refusal_and_a_second_cut(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", "A friend ?"))
    page = scorer.page
    scorer.cut()
    scorer.tap("[data-meet='A deploy']")
    scorer.type("エビ")
    scorer.tap(".number-field button >> nth=0")
    scorer.tap("dialog summary")
    scorer.press("＋ Add an effect")
    scorer.tap("dialog .primary")
    scorer.type_line("B end")
    scorer.card("エビ")
    scorer.tap("[data-effect=draw]")
    scorer.card("エビ")
    scorer.tap("#tray .menu-title .plain")
    scorer.press("Its numbers and effect…")
    expect(page.locator("dialog .effect")).to_have_count(1)
    scorer.press("Close")
    scorer.restore()
    expect(page.locator("dialog .told")).to_have_text("Haru: end")
    expect(page.locator("#tray .likely")).to_have_count(1)  # The sketch's card is no longer picked.
    scorer.cut()
    scorer.press("Discard it")
    scorer.restore()
    scorer.settle()
    drawn = ["A deploy エビ", "A ability エビ", "A move ? > deck > hand"]
    assert organiser.lines(match_id)[-3:] == drawn


def test_a_concession_ends_the_sketch_and_its_undo_is_named(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    scorer.cut()
    scorer.menu("End the match, or report a result")
    scorer.press("Aoi concedes")
    expect(scorer.page.locator("#tray")).to_contain_text("The match has ended.")
    scorer.tap("#undo")
    expect(scorer.page.locator("#status")).to_contain_text("(undo) Aoi: concede")
    scorer.line("A end")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == ["A start", "A end"]
