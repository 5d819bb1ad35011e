"""Header lines, `key: value`: each key's spellings and what its value may be."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from schemas import limits
from schemas.games import LEADERS
from schemas.games.spec import OTHER, SEATS, GameSpec
from schemas.model.header import OUTCOMES, REASONS, Result
from schemas.notation.action_lines import read_card_ref
from schemas.notation.card_lines import read_card_line
from schemas.notation.counts import Counted, readings
from schemas.notation.deck_codes import read_deck_code
from schemas.text.dates import read_date
from schemas.text.punctuation import Span, quote, unquote, write_name
from schemas.text.spelling import Spellings, by_spelling, fold, in_each_language, narrow, suggestion
from schemas.text.typed import checked, excerpt, trim
from schemas.wording.refusals import Refusal

_OF_SEAT = {
    "player": ("プレイヤー",),
    "deck": ("デッキ",),
    "size": ("枚数",),
    **LEADERS,
    "archetype": ("デッキ名",),
}
KEYS: Spellings = {
    "game": ("ゲーム",),
    "id": ("ID",),
    "rules": ("ルール版",),
    "first": ("先攻",),
    "date": ("日付",),
    "event": ("大会",),
    "tournament": ("大会ID",),
    "round": ("回戦",),
    "table": ("卓",),
    "card": ("カード",),
    "option": ("ルール",),
    "result": ("結果",),
    "void": ("無効",),
    "unconfirmed": ("未承認",),
    **dict.fromkeys(SEATS, ()),
    **{
        f"{field} {seat}": tuple(spelling + seat for spelling in spellings)
        for field, spellings in _OF_SEAT.items()
        for seat in SEATS
    },
}
FIELDS = by_spelling(KEYS)
YES_OR_NO: Spellings = {"yes": ("はい", "true"), "no": ("いいえ", "false")}
_YES_OR_NO = by_spelling(YES_OR_NO)
_KEY = re.compile(r"([^:#]{1,30}):")
_ACTION = re.compile(r"[~?@]|[AB] +[^ :]", re.IGNORECASE)
_WHO = "(?P<who>.{1,100}?)(?:さん|選手)?"
_WON, _LOST = "勝ち|勝利|勝| wins| won", "負け|敗北| loses| lost"
_SEAT_FORMS = {
    "first": [re.compile(_WHO)],
    "result": [
        re.compile(_WHO),
        re.compile(f"{_WHO} *の?(?:{_WON}|(?P<lost>{_LOST}))(?P<why>[ ,、(].*)?", re.IGNORECASE),
    ],
}
NAMING_A_SEAT = tuple(_SEAT_FORMS)
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


class HeaderLine(NamedTuple):
    field: str  # In English, as `deck A`.
    text: str


def split_header_line(text: str) -> HeaderLine | None:
    """The line's key and value, or None if it is not of that form."""
    if ":" not in text and "：" not in text:
        return None
    mask = Span.of(text).mask
    found = _KEY.match(mask)
    if not found or _ACTION.match(mask):
        return None
    typed = text[: found.end(1)]
    if fold(typed) not in FIELDS:
        raise Refusal("unknown-key", key=excerpt(typed.strip()), hint=suggestion(typed, FIELDS))
    return HeaderLine(FIELDS[fold(typed)], trim(text[found.end() :]))


def spelt_out_code(spec: GameSpec, line: HeaderLine) -> list[HeaderLine]:
    """Expand a `deck` line that holds a deck code into two lines: the list, and the leader."""
    field, _, seat = line.field.partition(" ")
    if field != "deck" or not (coded := read_deck_code(spec, line.text)):
        return [line]
    *cards, (leader, _) = coded.cards
    listed = ", ".join(f"{write_name(name)}/{kind}" for name, kind in cards)
    return [line._replace(text=listed), HeaderLine(f"{spec.leader} {seat}", write_name(leader))]


def with_seats(line: HeaderLine, players: Mapping[str, str]) -> HeaderLine:
    """Replace a player's name with their seat in a `first` or `result` line, such as “Aoi wins”."""
    if line.field not in NAMING_A_SEAT:
        return line
    for found in (form.fullmatch(narrow(line.text)) for form in _SEAT_FORMS[line.field]):
        said = found.groupdict() if found else {}
        if said and (seat := _seat_of(said["who"], players)):
            seat = OTHER[seat] if said.get("lost") else seat
            return line._replace(text=f"{seat} {(said.get('why') or '').strip(' ,、()')}".strip())
    return line


def _seat_of(text: str, players: Mapping[str, str]) -> str:
    """The seat meant by a letter, or by just one player's name or surname; otherwise empty."""
    wanted, names = fold(unquote(text.strip())), {s: fold(name) for s, name in players.items()}
    if wanted.upper() in SEATS or wanted in by_spelling(OUTCOMES):
        return wanted.upper() if wanted.upper() in SEATS else ""
    seats = [seat for seat, name in names.items() if name == wanted]
    firsts = {seat: fold((name.split() or [""])[0]) for seat, name in players.items()}
    is_surname = len(wanted) > 1 and not wanted.isascii()  # Often typed with no space after it.
    seats = seats or [
        seat
        for seat, name in names.items()
        if wanted and (wanted == firsts[seat] or (is_surname and name.startswith(wanted)))
    ]
    return seats[0] if len(seats) == 1 else ""


def read_value(spec: GameSpec, line: HeaderLine) -> Any:
    return _READERS.get(line.field.partition(" ")[0], _free_text)(spec, line.text)


def _free_text(spec: GameSpec, text: str) -> str:
    return checked(unquote(text))


def _label(spec: GameSpec, text: str) -> str:
    return checked(unquote(text) if text[0] in '"＂' else narrow(text))


def write_label(label: str) -> str:
    """Write a round's or a table's label, in quotes if reading would otherwise narrow it."""
    return write_name(label) if narrow(label) == label else quote(label)


def _id(spec: GameSpec, text: str) -> str:
    if not _ID.fullmatch(plain := Span.of(narrow(unquote(text))).mask):
        raise Refusal("bad-id", text=excerpt(text))
    return plain.lower()


def _rules(spec: GameSpec, text: str) -> str:
    if fold(text) not in spec.versions:
        raise Refusal("unknown-rules", text=excerpt(text), known=spec.versions)
    return fold(text)


def _seat(spec: GameSpec, text: str) -> str:
    if fold(text).upper() not in SEATS:
        raise Refusal("not-a-seat", text=excerpt(text))
    return fold(text).upper()


def _seats(spec: GameSpec, text: str) -> list[str]:
    named = {_seat(spec, part.typed) for part in Span.of(text).parts(",")}
    return [seat for seat in SEATS if seat in named]


def _size(spec: GameSpec, text: str) -> int:
    found = re.fullmatch("([0-9]{1,4})枚?", fold(text))
    if not found or not 1 <= int(found[1]) <= limits.DECK_SIZE:
        raise Refusal("bad-size", text=excerpt(text), limit=limits.DECK_SIZE)
    return int(found[1])


def _deck(spec: GameSpec, text: str) -> tuple[tuple[Counted, ...], ...]:
    return tuple(readings(spec, part) for part in Span.of(text).parts(",") if part.mask)


def _leader(kind: str, spec: GameSpec, text: str) -> str:
    if kind != spec.leader:
        raise Refusal(f"game-has-no-{kind}", game=spec.name)
    return read_card_ref(spec, Span.of(text)).name


def _option(spec: GameSpec, text: str) -> str:
    typed, options = Span.of(fold(text)).mask, by_spelling(spec.options)
    if typed not in options:
        known = in_each_language(spec.options) or "–"
        raise Refusal("unknown-option", text=excerpt(text), options=known)
    return options[typed]


def _void(spec: GameSpec, text: str) -> bool:
    if fold(text) not in _YES_OR_NO:
        raise Refusal("bad-void", text=excerpt(text))
    return _YES_OR_NO[fold(text)] == "yes"


def read_result(spec: GameSpec, text: str) -> Result:
    outcomes, reasons = by_spelling(OUTCOMES), by_spelling({**REASONS, **spec.reasons})
    outcome, *reason = map(fold, re.split("[ ,]+", Span.of(narrow(text)).mask, maxsplit=1))
    if outcome not in outcomes:
        raise Refusal("bad-result", text=excerpt(text), outcomes=list(OUTCOMES))
    if not any(reason):
        return Result(outcomes[outcome])
    if reason[0] not in reasons:
        known = in_each_language({**REASONS, **spec.reasons})
        raise Refusal("bad-reason", text=excerpt(reason[0]), reasons=known)
    return Result(outcomes[outcome], reasons[reason[0]])


_READERS: Mapping[str, Callable[[GameSpec, str], Any]] = {
    "id": _id,
    "player": _id,
    "tournament": _id,
    "rules": _rules,
    "first": _seat,
    "date": lambda spec, text: read_date(text),
    "round": _label,
    "table": _label,
    "size": _size,
    "deck": _deck,
    **{kind: partial(_leader, kind) for kind in LEADERS},
    "option": _option,
    "card": read_card_line,
    "result": read_result,
    "void": _void,
    "unconfirmed": _seats,
}
