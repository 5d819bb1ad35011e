"""Splits text into match sheets and parses them. `replay` then gives the names their meaning."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from schemas import limits
from schemas.games import spec_named
from schemas.games.spec import SEATS, GameSpec
from schemas.model.actions import CardRef
from schemas.model.cards import Card
from schemas.model.header import APP_OPPONENT, COMPUTER, player_id
from schemas.notation.action_lines import Line, read_line, read_note
from schemas.notation.counts import likeliest
from schemas.notation.header_lines import (
    NAMING_A_SEAT,
    HeaderLine,
    read_value,
    spelt_out_code,
    split_header_line,
    with_seats,
)
from schemas.notation.match_links import has_link, linked_sheets, too_large
from schemas.notation.replay_codes import PREFIXES, could_continue_code, spec_of_code, unwrapped
from schemas.text.spelling import fold, narrow
from schemas.text.typed import excerpt, numbered_lines, trim
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal, gathering

_UNNAMED = {"A": "Player", "B": APP_OPPONENT, "player B": COMPUTER}  # A code has no names.
_AFTER_CODE = ("A", "player A", "date", "event", "archetype A", "archetype B")


@dataclass
class Sheet:
    """One match as typed. Lines that did not parse are in `problems`."""

    spec: GameSpec
    line: int
    values: dict[str, Any] = field(default_factory=dict)  # By key, as `deck A`.
    lines_of: dict[str, int] = field(default_factory=dict)  # Where each key stood.
    options: list[str] = field(default_factory=list)
    cards: dict[str, Card] = field(default_factory=dict)
    card_lines: dict[str, int] = field(default_factory=dict)  # Where each of `cards` stood.
    notes: list[str] = field(default_factory=list)
    actions: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    coded: dict[str, tuple[HeaderLine, int]] = field(default_factory=dict)  # Lines from deck codes.
    content_id: str = ""  # Stands in for a missing `id`.
    # The JSON of a replay code, which gives the decks and the actions. Empty if it was unreadable.
    replay_code: bytes | None = None
    ids_taken: int = 0  # How many of a code's ids belong to matches that are now someone else's.
    is_linked: bool = False  # It came in a match's link.

    @property
    def id(self) -> str:
        if self.replay_code is not None:  # Two people who paste one code each get their own match.
            person = self.values.get("player A") or player_id(self.values["A"])
            return _digest(f"{self.replay_code.hex()} {person} {self.ids_taken}")
        return str(self.values.get("id") or self.content_id)

    @property
    def is_exported(self) -> bool:
        """Whether it has the header lines that Kifuda writes on export, and typists leave out."""
        return self.values.keys() >= {"id", "rules", "player A", "player B"}


def read_sheets(text: str) -> Iterator[Sheet]:
    """The matches in a text, one at a time, so that a long file is never held parsed.

    A text that has no sheet may be a message with links to matches, among any other words.
    """
    if has_link(text) and not any(map(_opens_match, text.splitlines())):
        return (_in_link(sheet, line) for line, sheet in linked_sheets(text))
    return _typed_sheets(text)


def read_link(text: str) -> Sheet:
    """Parse a message that must hold a link to one match. It may repeat the link."""
    found = linked_sheets(text)
    if not (first := next(found, None)):
        raise Refusal("link.none")
    if any(sheet != first[1] for _, sheet in islice(found, limits.PROBLEMS)):
        raise Refusal("link.several")
    return _in_link(first[1], 0)


def _opens_match(line: str) -> bool:
    with suppress(Refusal):
        header = split_header_line(line := trim(line[: limits.NAME_LENGTH]))
        return header.field == "game" if header else line.startswith(PREFIXES)
    return False


def _in_link(text: str, line: int) -> Sheet:
    """A link's sheet. Anyone can make one, so what only a log can vouch for is left out."""
    try:
        sheet, *others = islice(_typed_sheets(text), 2)
        if sheet.problems:
            raise Refusal.of(sheet.problems)
    except Refusal as refusal:
        raise Refusal("link.unreadable", cause=refusal.message).at(line) from None
    if others or sheet.replay_code is not None or not sheet.values.keys() >= {"id", "rules"}:
        raise Refusal("link.damaged").at(line)
    if len(sheet.actions) > limits.LINK_STEPS:
        raise too_large().at(line)
    for key in ("tournament", "unconfirmed", *(f"player {seat}" for seat in SEATS)):
        if sheet.values.get(key) != COMPUTER:
            sheet.values.pop(key, None)
    sheet.line, sheet.is_linked = line, True
    return sheet


def _typed_sheets(text: str) -> Iterator[Sheet]:
    seen: Counter[str] = Counter()
    for sheet in _split(text):
        if sheet.replay_code is not None:
            sheet.values = {**_UNNAMED, "rules": sheet.spec.rules, **sheet.values}
        _settle(sheet)
        _check_complete(sheet)
        if not sheet.values.get("id"):
            content = _content(sheet)
            sheet.content_id = _digest(f"{content} {seen[content]}")
            seen[content] += 1
        yield sheet


def read_sheet(text: str) -> Sheet:
    """Parse a text that must hold exactly one match."""
    sheets = read_sheets(text)
    sheet = next(sheets)
    if second := next(sheets, None):
        raise Refusal("one-match-only").at(second.line)
    return sheet


def _split(text: str) -> Iterator[Sheet]:
    sheet: Sheet | None = None
    notes: list[str] = []  # Since the last line of another kind.
    began = 0
    for count, (number, line) in enumerate(numbered_lines(text, PREFIXES)):
        if count - began > limits.STEPS * 10:  # As many events as a match's stream can hold.
            raise Refusal("too-many-steps", limit=limits.STEPS).at(number)
        if sheet and (len(sheet.actions) > limits.STEPS or len(sheet.problems) >= limits.PROBLEMS):
            raise _given_up(sheet)
        try:
            if line[0] not in SEATS and narrow(line[0]) == "#":
                notes += read_note(line[1:])
                continue
            if sheet and notes:
                _move_notes(notes, sheet)
            if line.startswith(PREFIXES):
                if sheet:
                    yield sheet
                sheet, began = Sheet(spec_of_code(line), number, replay_code=b""), count
                sheet.replay_code = unwrapped(line)
            elif (header := split_header_line(line)) and header.field == "game":
                if sheet:
                    yield sheet
                sheet, began = None, count
                sheet = Sheet(spec_named(header.text), number)
            elif sheet is None:
                raise Refusal("game-line-first", text=excerpt(line))
            elif sheet.replay_code is not None:
                _add_after_code(sheet, line, header, number)
            elif header:
                _add_header_line(sheet, header, number)
            else:
                _add_action(sheet, read_line(sheet.spec, line), number)
        except Refusal as refusal:
            if sheet is None:
                raise refusal.at(number) from None
            sheet.problems += refusal.at(number).problems
    if sheet is None:
        raise Refusal("no-match-in-file").at(1)
    _move_notes(notes, sheet)
    yield sheet


def _given_up(sheet: Sheet) -> Refusal:
    """The refusal of a sheet with too many steps or problems to go on reading.

    Finding near spellings for every line of some other kind of file would take minutes.
    """
    too_long = Problem(say("too-many-steps", limit=limits.STEPS), sheet.line)
    return Refusal.of([too_long] if len(sheet.actions) > limits.STEPS else sheet.problems)


def _move_notes(notes: list[str], sheet: Sheet) -> None:
    if sheet.actions:
        last = sheet.actions[-1]
        sheet.actions[-1] = last._replace(notes=(*last.notes, *notes))
    else:
        sheet.notes += notes
    notes.clear()


def _add_action(sheet: Sheet, line: Line, number: int) -> None:
    if sheet.actions and sheet.lines_of.get("result", 0) > sheet.actions[-1].number:
        raise Refusal("action-after-result", line=sheet.lines_of["result"])
    sheet.actions.append(line.numbered(number))


def _add_after_code(sheet: Sheet, line: str, header: HeaderLine | None, number: int) -> None:
    """A code can be followed only by header lines that say what it leaves out."""
    if header and header.field in _AFTER_CODE:
        _add_header_line(sheet, header, number)
    elif could_continue_code(line) and not (sheet.replay_code and line.strip("=")):
        sheet.problems = [Problem(say("replay-code.wrapped"), sheet.line)]
    else:
        raise Refusal("replay-code.followed", text=excerpt(line), keys=list(_AFTER_CODE))


def _add_header_line(sheet: Sheet, header: HeaderLine, number: int) -> None:
    key = header.field
    if sheet.actions and key not in ("card", "result"):
        raise Refusal("header-after-action", key=key)
    if key in sheet.lines_of:
        raise Refusal("repeated-key", key=key, line=sheet.lines_of[key])
    if not header.text:  # A template's blank, left unfilled.
        return
    if key not in ("card", "option"):
        sheet.lines_of[key] = number
    header, *implied = spelt_out_code(sheet.spec, header)
    sheet.coded |= {each.field: (each, number) for each in implied}
    value: Any = header if key in NAMING_A_SEAT else read_value(sheet.spec, header)
    if key == "card":
        if sheet.cards.setdefault(value.id, value) != value:
            raise Refusal("card-defined-twice", name=value.name)
        sheet.card_lines.setdefault(value.id, number)
        if len(sheet.cards) > limits.CARDS:
            raise Refusal("card-count", count=len(sheet.cards), limit=limits.CARDS)
    elif key == "option":
        sheet.options = [each for each in sheet.spec.options if each in (*sheet.options, value)]
    else:
        sheet.values[key] = value


def _settle(sheet: Sheet) -> None:
    """Read the header values that depend on other lines, which may come in any order."""
    players = {seat: sheet.values.get(seat, "") for seat in SEATS}
    for key in [key for key in NAMING_A_SEAT if key in sheet.values]:
        with gathering(sheet.problems, sheet.lines_of[key]):
            sheet.values[key] = read_value(sheet.spec, with_seats(sheet.values.pop(key), players))
    for key, (line, number) in sheet.coded.items():
        value = read_value(sheet.spec, line)
        if fold(sheet.values.setdefault(key, value)) != fold(value):
            differs = say("code-disagrees", key=key, name=value)
            sheet.problems.append(Problem(differs, sheet.lines_of[key]))
        sheet.lines_of.setdefault(key, number)


def _check_complete(sheet: Sheet) -> None:
    for seat in SEATS:
        name = sheet.values.get(seat, "")
        # A name of invisible characters is none, but one that was once stored must come back.
        if not (name.strip() if sheet.is_exported else fold(name)) and not sheet.problems:
            sheet.problems.append(Problem(say("missing-player", seat=seat), sheet.line))
    if sheet.actions and "first" not in sheet.lines_of and not sheet.problems:
        sheet.problems.append(Problem(say("missing-first"), sheet.actions[0].number))


def _content(sheet: Sheet) -> str:
    """A digest of a sheet that neither spelling nor any catalogue changes.

    Logs hold ids made from it, so it must never change: importing twice would add a match.
    """

    def plain(value: object) -> str:
        if isinstance(value, CardRef):
            return f"{value.seat}:{fold(value.name)}/{value.kind}#{value.nth}"
        return " ".join(map(plain, value)) if isinstance(value, tuple | list) else fold(str(value))

    values = dict(sheet.values)
    for key in values.keys() & {"deck A", "deck B"}:
        values[key] = tuple(sorted(plain(likeliest(ways)) for ways in values[key]))
    cards = [(key, *card.stats.values(), *card.keywords) for key, card in sheet.cards.items()]
    parts = [
        *sorted(f"{key}={plain(value)}" for key, value in values.items()),
        *sheet.options,
        *sorted(map(plain, cards)),
        *(
            plain((line.action.seat, line.action.verb, line.action.args, line.unfit))
            for line in sheet.actions
        ),
    ]
    return _digest("\n".join([sheet.spec.name, *parts]))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
