"""The lines of a deck list that are not cards: headings, totals and facts about the deck."""

import re
from typing import NamedTuple

from schemas.files.layout import DECORATION, SIDEBOARDS, SUBTOTALS, TOTALS
from schemas.files.spreadsheets import whole_number
from schemas.model.cards import Catalogue
from schemas.text.punctuation import Span, unquote
from schemas.text.spelling import Spellings, by_spelling, fold
from schemas.text.typed import checked

NAME_HEADINGS = ("名前", "カード名", "カード", "名称", "card", "card name")
TOTAL, SUBTOTAL, SIDEBOARD = "total", "subtotal", "sideboard"
_WHOLE_DECK = (
    "deck",
    "main",
    "main deck",
    "mainboard",
    "deck list",
    "cards",
    "デッキ",
    "デッキリスト",
    "メイン",
    "メインデッキ",
    "メインボード",
)
_SECTIONS = {
    **{fold(each): "" for each in (*_WHOLE_DECK, "name", *NAME_HEADINGS)},
    **by_spelling({TOTAL: TOTALS, SUBTOTAL: SUBTOTALS, SIDEBOARD: SIDEBOARDS}),
}
_ABOUT: Spellings = {
    "name": ("デッキ名", "deck name", "title"),
    "archetype": ("アーキタイプ",),
    "owner": ("持ち主", "プレイヤー", "player"),
    "game": ("ゲーム",),
}
_ABOUT_BY_SPELLING = by_spelling(_ABOUT)
_WORD = rf"{DECORATION}(?P<word>[^\W\d][^\d(:,;\]】》」>=]{{0,30}}?)(?:カード| cards)?"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        # Perhaps a count, and perhaps a colon with cards after it.
        rf"{_WORD}{DECORATION}(?:\(? *+x?(?P<count>[0-9]{{1,3}}) *+(?:枚|cards)? *+\)?)?"
        rf"{DECORATION}(?:[:,;](?P<rest>.*))?",
        rf"{_WORD}(?P<count>)[ \]】》」>](?P<rest>.*)",  # As in 【担当】久慈.
    )
]
_NOTHING = Span("", "")


class Heading(NamedTuple):
    kind: str  # Empty for the whole deck; or a total, or `SIDEBOARD`.
    size: int | None  # How many cards it promises.
    cards: Span  # Any that follow on the same line.


def heading_in(cards: Catalogue, span: Span) -> Heading | None:
    """A card's name is never taken for a heading."""
    kinds = cards.spec.kind_by_spelling
    for form, sections in zip(_FORMS, ({**_SECTIONS, **kinds}, kinds), strict=True):
        found = form.fullmatch(span.mask)
        title = fold(span.typed[slice(*found.span("word"))]) if found else ""
        if not found or title not in sections or cards.named(title) or cards.named(span.typed):
            continue
        rest = span.cut(*found.span("rest")) if (found["rest"] or "").strip(",; ") else _NOTHING
        if not found["count"] and (count := whole_number(rest.mask.strip(",; "))) is not None:
            return Heading(sections[title], count, _NOTHING)
        return Heading(sections[title], whole_number(found["count"] or ""), rest)
    return None


def about_in(span: Span) -> tuple[str, str] | None:
    """The key and value of a line such as `owner: Aoi`."""
    typed, colon, _ = span.mask.partition(":")
    key = _ABOUT_BY_SPELLING.get(fold(span.typed[: len(typed)]))
    if not key or not colon:
        return None
    cells = span.cut(len(typed) + 1)  # A spreadsheet pads the line with separators.
    start = len(cells.mask) - len(cells.mask.lstrip(",; "))
    return key, checked(unquote(cells.cut(start, len(cells.mask.rstrip(",; "))).typed))
