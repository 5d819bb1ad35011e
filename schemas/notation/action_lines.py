"""Action lines, read and written: `[@TIME] [~] [?] SEAT VERB [ARGUMENTS] [!] [# note]`."""

import re
from functools import lru_cache
from typing import NamedTuple

from schemas import limits
from schemas.games.spec import SEATS, UNSEEN, GameSpec, Param, Slot, Verb
from schemas.model.actions import Action, Argument, CardRef
from schemas.notation.video_times import read_video_time, write_video_time
from schemas.text.punctuation import Span, quote, unquote, write_name, write_text
from schemas.text.spelling import by_spelling, fold, in_each_language, narrow, spelt, suggestion
from schemas.text.typed import checked, excerpt, trim
from schemas.validation.actions import unknown_verb
from schemas.wording.refusals import Refusal

# A time comes first, because at the end of a line it could be part of a card's name.
_MARKS = re.compile(r"(?:@ *(?P<time>[^ ~?]*) *)?(?P<marks>~ *\??|\? *~?|)")
_SEAT_AND_VERB = re.compile(r"([AB]) +([^ #!]+)", re.IGNORECASE)
# Any # begins a note, unless it stands straight after a name and before a digit.
_NOTE = re.compile(r"(?<![^ >,!])#|#(?![0-9])")
_SEAT_PREFIX = re.compile(r"([AB]) *:", re.IGNORECASE)
_COPY_SUFFIX = re.compile(r"#([0-9]{1,4})$")
_KIND_SUFFIX = re.compile(r"/([^/]+)$")
_NUMBER = re.compile(r"([+-]?) *([0-9]{1,4})")


class Line(NamedTuple):
    """An action line as typed: its names are not yet checked against any table."""

    action: Action
    stood: bool = False  # Closed with `!`: it stood at the table.
    unfit: bool = False  # Opened with `~`: kept, but not applied.
    notes: tuple[str, ...] = ()
    number: int = 0
    inferred: bool = False  # Opened with `?`: worked out, not seen.
    at: float | None = None  # Its time in a video of the match, in seconds.

    def numbered(self, number: int) -> "Line":
        """The same line, at that line of a file. This takes a third of the time of `_replace`."""
        return Line(self.action, self.stood, self.unfit, self.notes, number, self.inferred, self.at)


@lru_cache(maxsize=16384)  # Real sheets repeat a few thousand lines.
def read_line(spec: GameSpec, text: str) -> Line:
    span = Span.of(text).cut(0)
    marks, at = "", None
    if (opening := _MARKS.match(span.mask)) and opening.end():
        marks, span = opening["marks"], span.cut(opening.end())
        at = None if opening["time"] is None else read_video_time(opening["time"])
    start = _SEAT_AND_VERB.match(span.mask)
    if not start:
        raise Refusal("not-a-line", text=excerpt(text))
    typed_verb = span.typed[start.start(2) : start.end(2)]
    if fold(typed_verb) not in spec.verb_by_spelling:
        raise unknown_verb(spec, typed_verb)
    verb = spec.verbs[spec.verb_by_spelling[fold(typed_verb)]]
    seat, rest = start[1].upper(), span.cut(start.end())

    notes: tuple[str, ...] = ()
    if mark := _note_mark(verb, rest):
        notes = read_note(rest.typed[mark.end() :])
        rest = rest.cut(0, mark.start())
    stood = rest.mask.endswith("!")
    rest = rest.cut(0, len(rest.mask.rstrip("! ")))

    parts = rest.parts(">") if rest.mask else []
    if len(parts) != len(verb.params) or not all(part.mask for part in parts):
        raise Refusal("wrong-arguments", usage=verb.usage(seat))
    args = tuple(_argument(spec, *pair) for pair in zip(verb.params, parts, strict=True))
    return Line(Action(seat, verb.name, args), stood, "~" in marks, notes, 0, "?" in marks, at)


def _note_mark(verb: Verb, rest: Span) -> re.Match[str] | None:
    for mark in re.finditer("#", rest.mask):
        if _NOTE.match(rest.mask, mark.start()) or not _ends_in_name(verb, rest, mark.start()):
            return mark
    return None


def _ends_in_name(verb: Verb, arguments: Span, end: int) -> bool:
    """Whether the text before `end` is a card's name, not a number, a zone or an answer word."""
    place, start = arguments.mask.count(">", 0, end), arguments.mask.rfind(">", 0, end) + 1
    if place >= len(verb.params) or (param := verb.params[place]).slot is Slot.NUMBER:
        return False
    is_word = end - start <= limits.NAME_LENGTH and (
        fold(arguments.typed[start:end]) in by_spelling(param.words)
    )
    return not is_word


def read_note(after_mark: str) -> tuple[str, ...]:
    note = checked(unquote(trim(after_mark)), limits.NOTE_LENGTH)
    return (note,) if note else ()


def _argument(spec: GameSpec, param: Param, span: Span) -> Argument:
    if param.slot is Slot.NUMBER:
        if not (number := _NUMBER.fullmatch(span.mask)):
            raise Refusal("not-a-number", text=excerpt(span.typed), limit=limits.NUMBER)
        return int(number[1] + number[2])
    if param.slot is Slot.CARD_LIST:
        if (count := span.mask.count(",")) > limits.DECK_SIZE:
            raise Refusal("bad-size", text=count + 1, limit=limits.DECK_SIZE)
        refs = [read_card_ref(spec, part) for part in span.parts(",") if part.mask]
        if not refs:
            raise Refusal("card-needs-name")
        return refs
    words = by_spelling(param.words)
    if fold(span.typed) in words:
        return words[fold(span.typed)]
    if param.slot is Slot.WORD:
        hint = suggestion(span.typed, words)
        known = in_each_language(param.words)
        raise Refusal("unknown-word", text=excerpt(span.typed), hint=hint, words=known)
    return read_card_ref(spec, span)


def read_card_ref(spec: GameSpec, span: Span) -> CardRef:
    """Parse `[SEAT:]NAME[/KIND][#N]`, in which the last two may come in either order."""
    seat, kind, nth = "", "", 0
    if prefix := _SEAT_PREFIX.match(span.mask):
        seat, span = prefix[1].upper(), span.cut(prefix.end())
    for _ in range(2):
        if not nth and (copy := _COPY_SUFFIX.search(span.mask)):
            nth, span = int(copy[1]), span.cut(0, copy.start())
            if not nth:
                raise Refusal("copy-zero")
        elif not kind and (suffix := _KIND_SUFFIX.search(span.mask)):
            kind = spec.kind_by_spelling.get(fold(span.typed[suffix.start(1) :]), "")
            span = span.cut(0, suffix.start()) if kind else span
    name = checked(span.name)
    if not fold(name):
        raise Refusal("card-needs-name")
    return CardRef(UNSEEN if narrow(name) == UNSEEN else name, kind, seat, nth)


@lru_cache(maxsize=4096)
def write_card_ref(spec: GameSpec, ref: CardRef, language: str = "en") -> str:
    if ref.name == UNSEEN:
        return UNSEEN
    name = quote(ref.name) if fold(ref.name) in spec.reserved else write_name(ref.name)
    seat = f"{ref.seat}:" if ref.seat in SEATS else ""
    kind = f"/{spelt(spec.kind_spellings, ref.kind, language)}" if ref.kind else ""
    return seat + name + kind + (f"#{ref.nth}" if ref.nth else "")


def write_action(spec: GameSpec, action: Action, language: str = "en") -> str:
    def written(param: Param, argument: Argument) -> str:
        if isinstance(argument, CardRef):
            return write_card_ref(spec, argument, language)
        if isinstance(argument, list):
            return ", ".join(write_card_ref(spec, ref, language) for ref in argument)
        if isinstance(argument, str):
            return spelt(param.words, argument, language)
        return f"{argument:+}" if param.label.startswith("+") else str(argument)

    args = " > ".join(map(written, spec.verbs[action.verb].params, action.args))
    return f"{action.seat} {spelt(spec.verb_spellings, action.verb, language)} {args}".rstrip(" ")


def write_marked(spec: GameSpec, line: Line, language: str = "en") -> str:
    """Write a line with its `~`, `?` or `!`, but without its time and its notes."""
    opening = ("~ " if line.unfit else "") + ("? " if line.inferred else "")
    closing = " !" if line.stood else ""
    return opening + write_action(spec, line.action, language) + closing


def write_line(spec: GameSpec, line: Line, language: str = "en") -> list[str]:
    """Write a line with its time and first note, and one more line for each further note."""
    text = write_marked(spec, line, language)
    if line.at is not None:
        text = f"@{write_video_time(line.at)} {text}"
    notes = [write_note(note) for note in line.notes]
    return [f"{text}  {notes[0]}", *notes[1:]] if notes else [text]


def write_note(note: str) -> str:
    return f"# {write_text(note)}"
