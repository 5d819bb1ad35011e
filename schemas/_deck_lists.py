"""Deck lists as people really type them. What is not certain is reported, never guessed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from schemas import _limits as limits
from schemas._cards import Card, Catalogue
from schemas._counts import Counted, count_of, likeliest, readings
from schemas._header import DeckCard
from schemas._messages import Problem, Refusal, gathering, say, term
from schemas._punctuation import Span, unquote, write_name
from schemas._shape import TANTOU, Spellings
from schemas._tables import (
    Row,
    Table,
    is_workbook,
    read_tables,
    text_of,
    whole_number,
    workbook_rows,
)
from schemas._text import by_spelling, checked, excerpt, fold, near, numbered_lines
from schemas._wording import word

_COLUMNS: Spellings = {
    "name": ("名前", "カード名", "カード", "名称", "card", "card name"),
    "count": ("枚数", "数", "数量", "copies", "qty", "quantity"),
    "kind": ("種類", "種別", "タイプ", "type"),
}
_ABOUT: Spellings = {
    "name": ("デッキ名", "deck name", "title"),
    "archetype": ("アーキタイプ",),
    "owner": ("持ち主", "プレイヤー", "player"),
    "game": ("ゲーム",),
}
_WHOLE_DECK = (
    "deck",
    "main",
    "main deck",
    "deck list",
    "cards",
    "デッキ",
    "デッキリスト",
    "メイン",
)
_TOTAL = ("total", "合計", "計")
_DECORATION = r"[\s#=*/■□◆◇●○▼▽◎・<>【】\[\]《》「」\-─━]*"
# A heading's word, perhaps its count, and perhaps a colon with cards after it.
_HEADING = re.compile(
    rf"{_DECORATION}(?P<word>[^\W\d][^\d(:,;\]】》」>=]*?)(?:カード| cards)?{_DECORATION}"
    rf"(?:\(? *x?(?P<count>[0-9]{{1,3}}) *(?:枚|cards)? *\)?)?{_DECORATION}(?:[:,;](?P<rest>.*))?",
    re.IGNORECASE,
)
_NOTE = re.compile(r"(?:^| )(?:#|//)")
_NUMBERING = re.compile(r"[0-9]{1,3}[.)] *(?![0-9 ])")


@dataclass
class DeckList:
    cards: dict[str, DeckCard] = field(default_factory=dict)  # By card key, in the order typed.
    tantou: str = ""
    about: dict[str, str] = field(default_factory=dict)  # Any name, archetype or owner given.
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards.values())

    def add(self, card: Card, copies: int) -> None:
        if card.kind != TANTOU:
            if self.size + copies > limits.DECK_SIZE:
                raise Refusal("bad-size", text=self.size + copies, limit=limits.DECK_SIZE)
            earlier = self.cards[card.key].copies if card.key in self.cards else 0
            self.cards[card.key] = DeckCard(card.name, card.kind, earlier + copies)
        elif copies > 1 or self.tantou not in ("", card.name):
            raise Refusal("one-tantou", card=card.name)
        else:
            self.tantou = card.name


def read_deck_list(cards: Catalogue, content: bytes | str) -> DeckList:
    reader = _Reader(cards)
    if tables := read_tables(content, _COLUMNS, "name"):
        for table in tables:
            reader.read_table(table)
    elif isinstance(content, bytes) and is_workbook(content):
        reader.read_lines(_as_line(row) for rows in workbook_rows(content) for row in rows)
    else:
        reader.read_lines(numbered_lines(text_of(content)))
    reader.close_section()
    return reader.deck


def _as_line(row: Row) -> tuple[int, str]:
    return row.line, "\t".join(filter(None, row.cells))


class _Reader:
    def __init__(self, cards: Catalogue) -> None:
        self.cards, self.shape = cards, cards.shape
        self.deck = DeckList()
        self.headings = {
            **by_spelling({"": _WHOLE_DECK, "total": _TOTAL}),
            **self.shape.kind_by_spelling,
        }
        del self.headings[""]
        self.kind = ""  # Of the heading that we are under.
        self.promised: tuple[int, int, int] | None = None  # Its line, its count, the size then.

    def read_table(self, table: Table) -> None:
        self.read_lines(_as_line(row) for row in table.above if self._is_about(_as_line(row)[1]))
        for row in table.rows:
            with gathering(self.deck.problems, row.line):
                record = table.record(row)
                if self._heading(Span.of(record["name"] or _as_line(row)[1])) or table.columns == (
                    "name",
                ):
                    self._read_line(*_as_line(row))
                else:
                    self._read_record(record)

    def _read_record(self, record: dict[str, str]) -> None:
        kind, typed = self.kind, record.get("count", "")
        if record.get("kind") and len(self.shape.kinds) > 1:
            kind = self.shape.kind_by_spelling.get(fold(record["kind"]), "")
            if not kind:
                raise Refusal(
                    "unknown-kind", name=excerpt(record["kind"]), kinds=list(self.shape.kinds)
                )
        copies = whole_number(typed)
        # A sheet that lists every card leaves the count empty for those not in the deck.
        if copies is None and "count" in record and kind != TANTOU:
            raise Refusal("cell-not-a-number", column="count", text=excerpt(typed))
        if copies != 0:
            self._add(Span.of(record["name"]), kind, copies)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> None:
        for at, ((number, text), (_, following)) in enumerate(pairwise([*lines, (0, "")])):
            with gathering(self.deck.problems, number):
                if at == 0 and self._is_title(text, following):
                    self.deck.about["name"] = checked(text.strip(",;\t"))
                else:
                    self._read_line(number, text)

    def _is_about(self, text: str) -> bool:
        """Whether a row above a table's header says something of the deck."""
        heading = self._heading(Span.of(text))
        return bool(self._about(Span.of(text)) or (heading and heading[0] == TANTOU))

    def _is_title(self, text: str, following: str) -> bool:
        """A first line that is like no card, straight above a heading."""
        span = Span.of(text)
        if self._heading(span) or self._about(span) or _NOTE.match(span.mask):
            return False
        names = {fold(card.name): card.name for card in self.cards}
        parts = [part.typed for part in span.parts(",;") if part.mask]
        is_like_a_card = len(parts) != 1 or near(parts[0], names) or self._names_a_card(span)
        return bool(self._heading(Span.of(following)) and not is_like_a_card)

    def _names_a_card(self, span: Span) -> bool:
        return any(self.cards.named(way.card.name) for way in readings(self.shape, span))

    def _about(self, span: Span) -> tuple[str, str] | None:
        typed, colon, _ = span.mask.partition(":")
        key = by_spelling(_ABOUT).get(fold(span.typed[: len(typed)]))
        return (key, span.cut(len(typed) + 1).typed) if key and colon else None

    def _heading(self, span: Span) -> tuple[str, int | None, Span] | None:
        """The kind, the count and any cards that follow on the same line."""
        span = _with_tabs_as_commas(span)
        found = (
            _HEADING.fullmatch(span.mask)
            if len(span.mask.partition(":")[0].partition(",")[0]) < 60
            else None
        )
        title = fold(span.typed[slice(*found.span("word"))]) if found else ""
        if not found or title not in self.headings or self.cards.named(title):
            return None
        rest = span.cut(*found.span("rest")) if found["rest"] else Span("", "")
        rest = rest if rest.mask.strip(",; ") else Span("", "")
        count = whole_number(found["count"] or rest.typed.strip(",; "))
        only_count = count is not None and not found["count"]
        return self.headings[title], count, Span("", "") if only_count else rest

    def _read_line(self, number: int, text: str) -> None:
        span, kind = _with_tabs_as_commas(Span.of(text)), self.kind
        if about := self._about(span):
            self.deck.about[about[0]] = checked(unquote(about[1]))
            return
        if heading := self._heading(span):
            kind, count, span = heading
            self.close_section()
            if kind == "total":
                self.promised = (number, count, 0) if count is not None else None
                return
            self.kind = "" if span.mask else kind
            if count is not None and kind not in ("", TANTOU):
                self.promised = (number, count, self.deck.size)
        if note := _NOTE.search(span.mask):
            span = span.cut(0, note.start())
        for entry, copies in _entries(span):
            with gathering(self.deck.problems, number):
                self._add(entry, kind, copies)

    def _add(self, entry: Span, kind: str, copies: int | None) -> None:
        if kind == TANTOU:
            self.kind = ""  # There is one tantou, so its section ends with it.
        ways = readings(self.shape, entry)
        if numbering := _NUMBERING.match(entry.mask):
            ways = (ways[0], *readings(self.shape, entry.cut(numbering.end())))
        if copies is not None:
            ways = tuple(Counted(way.card, copies) for way in ways if way.copies == 1)
        # A heading settles a shared name; it does not make an instructor a support.
        settles = kind == TANTOU or any(self.cards.named(way.card.name, (kind,)) for way in ways)
        try:
            self.deck.add(*count_of(self.cards, ways, kind if settles else ""))
        except Refusal as refusal:  # Whoever picks among the names offered needs the count too.
            more = {"copies": likeliest(ways).copies, "as_tantou": kind == TANTOU}
            raise Refusal(refusal.code, **refusal.message.params, **more) from None

    def close_section(self) -> None:
        if self.promised and not self.deck.problems:
            line, count, before = self.promised
            if (found := self.deck.size - before) != count:
                self.deck.warnings.append(
                    Problem(say("count-differs", count=count, found=found), line)
                )
        self.promised = None


def _with_tabs_as_commas(span: Span) -> Span:
    mask = "".join("," if typed == "\t" else masked for typed, masked in zip(*span, strict=True))
    return Span(span.typed, mask)


def _entries(span: Span) -> Iterator[tuple[Span, int | None]]:
    """A line's entries. In a row of two cells, a number is the other cell's count."""
    parts = [part for part in span.parts(",;") if part.mask]
    numbers = [whole_number(part.name) for part in parts]
    if len(parts) == 2 and numbers.count(None) == 1:
        yield parts[numbers.index(None)], numbers[1 - numbers.index(None)]
    else:
        yield from ((part, None) for part in parts)


def write_deck_list(cards: Catalogue, deck: Sequence[DeckCard], tantou: str, language: str) -> str:
    lines = [f"{word(term(TANTOU), language)}: {write_name(tantou)}"] if tantou else []
    for kind in cards.shape.deck_kinds:
        listed = [card for card in deck if card.kind == kind]
        lines += ["", f"{word(term(kind), language)} ({sum(card.copies for card in listed)})"]
        lines += [f"{write_name(card.name)} x{card.copies}".removesuffix(" x1") for card in listed]
    return "\n".join(lines).lstrip("\n") + "\n"
