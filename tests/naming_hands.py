"""Haru, in seat B, names the cards of a KDS hand at the recorder."""

from tests.scorer import quoted

OPENING = ["金野", "長尾", "徳光", "上野", "中村"]
HOLDS = f"holds {', '.join(OPENING)}"
REST = "飯田, 片岡, 寺島, 平間, 福本, 浜田, 井関, 伊藤, 久慈, 前田, 梨本, 小田, 奥村, 岩瀬, 森田"
DECK = f"deck B: {', '.join(OPENING)}, {REST}"
MY_HAND, THEIR_HAND = (f".side[data-seat={seat}] .of-hand" for seat in "BA")


def open_as_haru(page, match_id):
    """Opens a match's recorder on a phone whose owner has said that they are Haru."""
    page.evaluate("""() => localStorage.setItem("kifuda:me", '"Haru"')""")
    page.goto(f"/matches/{match_id}/record")
    return page


def name(scorer, *cards, within="#tray"):
    for card in cards:
        scorer.tap(f"{within} [data-card={quoted(card)}]")
    scorer.settle()


def asking(scorer):
    return scorer.page.locator(".hand-title")
