"""Deck lists as people really type them. What is not certain is reported, never guessed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import TypeVar

from msgspec.structs import replace

from schemas import limits
from schemas.files.deck_headings import (
    NAME_HEADINGS,
    SIDEBOARD,
    SUBTOTAL,
    TOTAL,
    about_in,
    heading_in,
)
from schemas.files.layout import is_decoration, unnumbered
from schemas.files.spreadsheets import (
    Picked,
    Spreadsheet,
    read_spreadsheets,
    whole_number,
)
from schemas.files.workbooks import Row, is_workbook, read_workbook
from schemas.games import LEADERS
from schemas.games.spec import NONE_SPELLINGS, GameSpec
from schemas.model.cards import Card, Catalogue
from schemas.model.header import DeckCard
from schemas.notation.counts import Counted, count_of, likeliest, readings, write_counted
from schemas.notation.deck_codes import read_deck_code
from schemas.text.decoding import text_of
from schemas.text.punctuation import Span, write_name
from schemas.text.spelling import Spellings, fold, near
from schemas.text.typed import checked, excerpt, numbered_lines
from schemas.wording.messages import say, term
from schemas.wording.phrases import word
from schemas.wording.refusals import Problem, Refusal, gathering

COLUMNS: Spellings = {
    "name": NAME_HEADINGS,
    "count": ("枚数", "枚", "数", "数量", "採用枚数", "copies", "qty", "quantity", "amount"),
    "kind": ("種類", "種別", "タイプ", "type"),
}
_NOTE = re.compile(r"(?:^| )(?:#|//)")
_KIND_IN_BRACKETS = re.compile(r"\(([^()]+)\)")
_NO_LEADER = {fold(each) for each in ("none", *NONE_SPELLINGS)}
_Each = TypeVar("_Each")


@dataclass
class DeckList:
    cards: dict[str, DeckCard] = field(default_factory=dict)  # By card id, in the order typed.
    leader: str = ""
    about: dict[str, str] = field(default_factory=dict)  # Any name, archetype or owner given.
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards.values())

    def add(self, card: Card, copies: int) -> None:
        if card.kind not in LEADERS:
            if self.size + copies > limits.DECK_SIZE:
                raise Refusal("bad-size", text=self.size + copies, limit=limits.DECK_SIZE)
            earlier = self.cards[card.id].copies if card.id in self.cards else 0
            self.cards[card.id] = DeckCard(card.name, card.kind, earlier + copies)
        elif copies > 1 or self.leader not in ("", card.name):
            raise Refusal(f"one-{card.kind}", card=card.name)
        else:
            self.leader = card.name


def read_deck_list(
    cards: Catalogue, content: bytes | str, picked: Picked | None = None
) -> DeckList:
    reader = _ListReader(cards)
    spreadsheets = read_spreadsheets(content, COLUMNS, "name", picked)
    if any(len(spreadsheet.columns) > 1 for spreadsheet in spreadsheets):
        for spreadsheet in spreadsheets:
            reader.read_spreadsheet(spreadsheet)
    elif isinstance(content, bytes) and is_workbook(content):
        sheets = list(read_workbook(content))
        reader.deck.warnings += [warning for sheet in sheets for warning in sheet.warnings]
        reader.read_lines((row.line, _line(row)) for sheet in sheets for row in sheet.rows)
    else:
        reader.read_lines(numbered_lines(text_of(content)))
    reader.close()
    if reader.has_given_up:
        reader.deck.problems.append(Problem(say("not-a-deck-list", limit=limits.PROBLEMS)))
    return reader.deck


def _line(row: Row) -> str:
    return "\t".join(row.filled)


def _span(text: str) -> Span:
    """With tabs as commas."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    pairs = zip(*Span.of(text), strict=True)
    return Span(text, "".join("," if typed == "\t" else masked for typed, masked in pairs))


class _ListReader:
    def __init__(self, cards: Catalogue) -> None:
        self.cards, self.spec = cards, cards.spec
        self.deck = DeckList()
        self.kind = ""  # Of the heading that we are under.
        self.sideboard = False  # Whether we are under its heading.
        self.promised: tuple[int, int, int] | None = None  # Its line, its count, the size then.
        self.total: tuple[int, int] | None = None  # Its line and count. It may stand first or last.

    @property
    def has_given_up(self) -> bool:
        return len(self.deck.problems) >= limits.PROBLEMS

    def _each(self, items: Iterable[_Each]) -> Iterator[_Each]:
        """Finding near names for every line of some other kind of file would take minutes."""
        return takewhile(lambda _: not self.has_given_up, items)

    def read_spreadsheet(self, spreadsheet: Spreadsheet) -> None:
        if "count" in spreadsheet.columns:  # Then no other column can change the deck.
            self.deck.warnings += spreadsheet.sheet_warnings
        else:
            self.deck.warnings += spreadsheet.warnings
        for row in spreadsheet.above:
            with gathering(self.deck.problems, row.line):
                self._read_above_header(row.line, _span(_line(row)))
        for row in self._each(spreadsheet.rows):
            with gathering(self.deck.problems, row.line):
                record, span = spreadsheet.record(row), _span(_line(row))
                name = Span.of(record["name"])
                if heading_in(self.cards, name):
                    cells = filter(None, (name.typed, record.get("count")))
                    self._read_line(row.line, _span("\t".join(cells)))
                elif is_decoration(span) or (not name.mask and heading_in(self.cards, span)):
                    self._read_line(row.line, span)
                else:
                    self._read_record(name, record)

    def _read_above_header(self, number: int, span: Span) -> None:
        """Titles are passed over. A deck may be named after a card, so a card is only reported."""
        heading = heading_in(self.cards, span)
        if about_in(span) or (heading and heading.kind not in ("", TOTAL, SIDEBOARD)):
            self._read_line(number, span)
        elif self.kind in LEADERS and self.cards.named(span.typed, (self.kind,)):
            self._add(span, self.kind, None)
        elif any(self._names_a_card(item) for item, _ in _items(span)):
            self.deck.warnings.append(Problem(say("row-above-header"), number))

    def _read_record(self, name: Span, record: dict[str, str]) -> None:
        kind, typed = "", record.get("count", "")
        if self.sideboard:
            return
        if record.get("kind") and len(self.spec.kinds) > 1:
            kind = kind_called(self.spec, record["kind"])
        copies = whole_number(typed)
        if (
            copies is None
            and "count" in record
            and (typed or not LEADERS.keys() & {kind, self.kind})
        ):
            if not typed:  # Some leave it empty for one copy, and some for none.
                raise Refusal("count-missing", name=excerpt(name.typed))
            raise Refusal("cell-not-a-number", column="count", text=excerpt(typed))
        self._add(name, self.kind, copies, stated=kind)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> None:
        pairs = enumerate(pairwise([*lines, (0, "")]))
        for at, ((number, text), (_, following)) in self._each(pairs):
            with gathering(self.deck.problems, number):
                if at == 0 and self._is_title(_span(text), _span(following)):
                    self.deck.about["name"] = checked(text.strip(",;\t"))
                else:
                    self._read_line(number, _span(text))

    def _is_title(self, span: Span, following: Span) -> bool:
        """A first line that is like no card, straight above a heading."""
        is_code = read_deck_code(self.spec, span.typed)
        if is_code or heading_in(self.cards, span) or about_in(span) or _NOTE.match(span.mask):
            return False
        parts = [part for part in span.parts(",;") if part.mask]
        if len(parts) != 1 or is_decoration(span) or not heading_in(self.cards, following):
            return False
        names = {fold(card.name): card.name for card in self.cards}
        return not (near(parts[0].typed, names) or self._names_a_card(parts[0]))

    def _names_a_card(self, span: Span) -> bool:
        return any(self.cards.named(way.card.name) for way in readings(self.spec, span))

    def _read_line(self, number: int, span: Span) -> None:
        kind = self.kind
        if about := about_in(span):
            self.deck.about[about[0]] = about[1]
            return
        if is_decoration(span) and not self.cards.named(span.typed):
            return
        if coded := read_deck_code(self.spec, span.typed):
            if self.deck.cards:
                raise Refusal("second-deck")
            for name, card_kind in coded.cards:
                self.deck.add(self.cards.find(name, card_kind), 1)
            self.deck.about.setdefault("name", coded.name)
            return
        if heading := heading_in(self.cards, span):
            kind, count, span = heading
            self.close_section()
            if kind == SUBTOTAL:
                return
            if kind == TOTAL:
                self.total = (number, count) if count is not None and not self.sideboard else None
                return
            if kind == SIDEBOARD:
                self.deck.warnings.append(Problem(say("sideboard-ignored"), number))
                self.sideboard = True
                return
            if self.sideboard and kind in self.spec.deck_kinds:  # The sideboard's own parts.
                return
            self.sideboard = False
            self.kind = "" if span.mask else kind
            if count is not None and kind not in ("", *LEADERS):
                self.promised = (number, count, self.deck.size)
        if note := _NOTE.search(span.mask):
            span = span.cut(0, note.start())
        for item, copies in self._each(() if self.sideboard else _items(span)):
            with gathering(self.deck.problems, number):
                self._add(item, kind, copies)

    def _add(self, item: Span, kind: str, copies: int | None, stated: str = "") -> None:
        """`kind` is a heading's, which settles a shared name. `stated` is the item's own."""
        if copies == 0:  # A sheet may list every card, with 0 for those not in the deck.
            return
        if kind in LEADERS:
            self.kind = ""  # There is one leader, so its section ends with it.
            if fold(item.typed) in _NO_LEADER:
                return
        ways = self._readings(item)
        if copies is not None:
            ways = tuple(Counted(way.card, copies) for way in ways if way.copies == 1)
        if kind in LEADERS or any(self.cards.named(way.card.name, (kind,)) for way in ways):
            stated = stated or kind
        try:
            card, copies = count_of(self.cards, ways, stated)
        except Refusal as refusal:  # Whoever picks among the names offered needs the count too.
            more = {"copies": likeliest(ways).copies, "as_leader": stated in LEADERS}
            raise Refusal(refusal.code, **refusal.message.params, **more) from None
        if card.kind != self.kind:
            self.kind = ""  # The list has left that heading behind, so it settles no more names.
        self.deck.add(card, copies)

    def _readings(self, item: Span) -> tuple[Counted, ...]:
        """Also without a list's numbering, and with a kind in brackets: `1. 佐藤（サポート）`."""
        whole = readings(self.spec, item)[0]
        item, kind = unnumbered(item), ""
        for found in _KIND_IN_BRACKETS.finditer(item.mask):
            if kind := self.spec.kind_by_spelling.get(fold(found[1]), ""):
                item = Span.of(item.typed[: found.start()] + item.typed[found.end() :]).cut(0)
                break
        ways = [
            Counted(replace(ref, kind=ref.kind or kind), copies)
            for ref, copies in (readings(self.spec, item) if item.mask else ())
        ]
        return tuple(dict.fromkeys([whole, *ways]))

    def close(self) -> None:
        self.close_section()
        self.promised = (*self.total, 0) if self.total else None
        self.close_section()

    def close_section(self) -> None:
        if self.promised and not self.deck.problems:
            line, count, before = self.promised
            if (found := self.deck.size - before) != count:
                self.deck.warnings.append(
                    Problem(say("count-differs", count=count, found=found), line)
                )
        self.promised = None


def kind_called(spec: GameSpec, text: str) -> str:
    if fold(text) not in spec.kind_by_spelling:
        raise Refusal("unknown-kind", name=excerpt(text), kinds=[*map(term, spec.kinds)])
    return spec.kind_by_spelling[fold(text)]


def _items(span: Span) -> Iterator[tuple[Span, int | None]]:
    """A line's items. In a row of two cells, a number is the other cell's count."""
    parts = [part for part in span.parts(",;") if part.mask]
    numbers = [whole_number(part.name) for part in parts]
    if len(parts) == 2 and numbers.count(None) == 1:
        yield parts[numbers.index(None)], numbers[1 - numbers.index(None)]
    else:
        yield from ((part, None) for part in parts)


def write_deck_list(cards: Catalogue, deck: Sequence[DeckCard], leader: str, language: str) -> str:
    lines = [f"{word(term(cards.spec.leader), language)}: {write_name(leader)}"] if leader else []
    for kind in cards.spec.deck_kinds:
        listed = [card for card in deck if card.kind == kind]
        lines += ["", f"{word(term(kind), language)} ({sum(card.copies for card in listed)})"]
        lines += [_written(cards, card) for card in listed]
    return "\n".join(lines).lstrip("\n") + "\n"


def _written(cards: Catalogue, listed: DeckCard) -> str:
    for card in cards.named(listed.name, (listed.kind,)):
        return write_counted(cards, card, listed.copies)
    return f"{write_name(listed.name)} x{listed.copies}"  # A spelling that has since been dropped.
