"""The recorder's controls, when all goes well."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.scorer import button_for
from tests.sheets import facing, sheet
from tests.text_cards import FULL_CATALOGUE

SEA = "card: イルカ, 1\ncard: タコ, 1\ncard: クラゲ, 1, trap"
SEA_TURN_3 = """
    A move イルカ > hand > sea
    B move タコ > hand > sea
    A start
    A end
    B end
"""


def test_forced_steps_and_the_end_of_a_turn_cost_no_tap(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "B move 徳光 > deck > field"))
    scorer.line("A play 前田")
    scorer.card("徳光")
    scorer.settle()
    scorer.line("A skill 前田")
    scorer.card("徳光")
    photograph(scorer.page, "end-first")
    check_page(scorer.page)
    scorer.tap("[data-after-end='B battle 徳光 > 前田']")
    scorer.settle()
    photograph(scorer.page, "battle")
    scorer.line("B end")
    assert organiser.lines(match_id)[1:] == [
        *("A start", "A play 前田", "A choose 徳光", "A skill 前田", "A end"),
        *("B battle 徳光 > 前田", "B resolve", "B end"),
    ]
    assert scorer.taps == 7  # One of them opens the whole list of instructors.


def test_a_double_tap_counts_once(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    page = scorer.page
    # Both halves are stamped now, so that a slow machine cannot part them.
    double_tap = """async selector => {
      const {x, y} = document.querySelector(selector).getBoundingClientRect();
      const at = {clientX: x + 9, clientY: y + 9, detail: 1, bubbles: true, cancelable: true};
      for (const half of [new MouseEvent("click", at), new MouseEvent("click", at)]) {
        document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(half);
        do await new Promise(requestAnimationFrame);
        while (document.body.dataset.settled !== "true");
      }
    }"""
    page.evaluate(double_tap, button_for("A end"))
    assert organiser.lines(match_id) == ["A start", "A end"]
    page.evaluate(double_tap, "#menu")
    expect(page.locator("dialog")).to_be_visible()


def test_a_card_is_found_by_reading_or_defined_on_the_spot(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"), language="ja")
    page = scorer.page
    scorer.tap("#find")
    page.keyboard.type("とくみ")
    expect(page.locator(".found > div")).to_have_count(1)
    scorer.press("Aoi：登場")
    scorer.settle()
    scorer.line("A end")

    scorer.tap("#find")
    page.keyboard.type("<b>新人, 1</b>")
    scorer.press("カードを定義")
    page.fill("[name=combat]", "3")
    page.fill("[name=lesson]", "2")
    check_page(page)
    photograph(page, "define")
    page.touchscreen.tap(4, 660)
    scorer.press("Haru：登場")
    scorer.settle()
    assert organiser.read(match_id)["final"]["B"]["field"] == ["<b>新人, 1</b>"]
    scorer.tap(".far .on-card")
    scorer.settle()
    assert organiser.read(match_id)["final"]["B"]["skill"] == 2


def test_a_cards_text_is_remembered_and_a_trap_prompts(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", SEA_TURN_3, SEA), dark=True)
    scorer.card("イルカ")
    check_page(scorer.page)
    photograph(scorer.page, "text-menu")
    for effect in scorer.page.locator("#tray .effects button").all():
        expect(effect).to_be_in_viewport(ratio=1)
    scorer.tap("[data-effect='boost+2']")
    scorer.card("イルカ")
    scorer.settle()
    scorer.page.reload()
    scorer.settle()
    scorer.line("A attack イルカ > player")
    photograph(scorer.page, "attack")
    scorer.tap("#board [data-habit='boost+2']")
    scorer.settle()
    scorer.line("B choose クラゲ")
    expect(scorer.page.locator("#tray")).to_contain_text("What did クラゲ do?")
    photograph(scorer.page, "trap")
    scorer.tap("[data-effect=to-hand]")
    scorer.card("イルカ")
    scorer.settle()
    boost = ["A ability イルカ", "A boost イルカ > +2"]
    assert organiser.lines(match_id)[5:] == [
        *(*boost, "A attack イルカ > player", *boost),
        *("A resolve", "B choose クラゲ", "A move イルカ > sea > hand"),
    ]
    assert scorer.scrolls == 0


def test_a_crowded_table_needs_no_scrolling(organiser, visit, photograph):
    ours = "金野 長尾 浜田 徳光 武田 寺島 片岡 渡辺（勉）"
    theirs = "久慈 井関 伊藤 佐々木 小田 福本 梨本 渋谷（華）"
    match_id, scorer = sit_down(organiser, visit, sheet("kds", facing(ours, theirs)))
    check_page(scorer.page)
    scorer.line("A academic 渡辺（勉）")
    scorer.card("金野")
    photograph(scorer.page, "crowded")
    scorer.card("渋谷（華）")
    scorer.settle()
    scorer.line("B support 上野", "A end")
    assert organiser.lines(match_id)[-4:-2] == ["A battle 金野 > 渋谷（華）", "B support 上野"]
    assert scorer.scrolls == 0


def test_a_full_catalogue_offers_the_likely_cards_and_a_way_to_the_rest(
    organiser, visit, photograph
):
    cards = "\n".join(f"{name}, 1" for name in FULL_CATALOGUE)
    assert organiser.post("/api/cards/umi/sets", text=cards).status_code == 201
    match_id, scorer = sit_down(organiser, visit, sheet("umi", "A start"), language="ja")
    scorer.tap("[data-every='A friend']")
    expect(scorer.page.locator("dialog [data-line]")).to_have_count(96)
    check_page(scorer.page)
    photograph(scorer.page, "every-card")
    scorer.tap("dialog " + button_for("A friend ダイオウジンベエザメ"))
    scorer.settle()
    scorer.line("A deploy ダイオウジンベエザメ", "A end", "B end")
    photograph(scorer.page, "shortlists")
    scorer.line("A deploy ダイオウジンベエザメ")
    assert len(organiser.lines(match_id)) == 6
    assert scorer.taps <= 7


def test_the_command_line_completes_and_keeps_a_refused_line(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"), size="desktop")
    page, keys = scorer.page, scorer.page.keyboard
    for typed, key in (("pl とくみ", "Tab"), ("a ac", "ArrowDown")):
        keys.type(typed)
        keys.press(key)
        keys.press("Enter")
        scorer.settle()
    keys.type("A set skill > 99")
    keys.press("Enter")
    expect(page.locator("dialog input")).to_be_focused()
    keys.press("End")
    keys.press("Backspace")
    keys.press("Enter")
    scorer.settle()
    expect(page.locator("#command input")).to_be_focused()
    assert organiser.lines(match_id)[1:] == ["A play 徳光", "A academic 徳光", "A set skill > 9"]
    check_page(page)
    photograph(page, "laptop")


def test_a_redraw_under_the_pointer_does_not_lose_the_click(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"), size="desktop")
    page = scorer.page
    page.hover(button_for("A end"))
    page.mouse.down()
    page.evaluate("dispatchEvent(new Event('storage'))")
    page.mouse.up()
    expect(page.locator(button_for("B end"))).to_be_visible()
    assert organiser.lines(match_id) == ["A start", "A end"]


def test_the_rarer_controls_are_in_reach_of_a_thumb(organiser, visit):
    """tests/scripts has what they do."""
    lines = f"{SEA_TURN_3}\nA attack イルカ > player\nB choose クラゲ"
    _, scorer = sit_down(organiser, visit, sheet("umi", lines, SEA))
    for control in ("[data-no-effect]", "#undo", "[data-effect=draw]", ".keeping .decline"):
        scorer.tap(control)
        scorer.settle()
    scorer.menu("End the match, or report a result")
    check_page(scorer.page)
    scorer.press("Draw")
    scorer.press("Reopen the match", within="#tray")
    expect(scorer.page.locator("#onward")).to_contain_text("End turn")
    assert scorer.scrolls == 0
