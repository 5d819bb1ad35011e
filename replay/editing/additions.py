"""One line added to a match that is already stored: an action, a note, a card or a result."""

from collections.abc import Callable, Iterable

from replay.editing.event_writer import EventWriter, closes_question
from replay.match.by_hand import Course, marked
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.model import events
from schemas.model.cards import Card, Catalogue
from schemas.model.events import Event
from schemas.model.header import Result
from schemas.notation.action_lines import Line, read_line, read_note
from schemas.notation.header_lines import read_value, split_header_line, with_seats
from schemas.text.spelling import narrow
from schemas.text.typed import checked, numbered_lines
from schemas.wording.refusals import Refusal

Addition = Line | Card | Result | str  # A string is a note.


def only_line(text: str) -> str:
    """The one line in a text, trimmed. Any other number of lines is refused."""
    if text.isprintable() and len(text) <= limits.LINE_LENGTH and (line := text.strip()):
        return line  # The usual case, since a tap sends one clean line.
    lines = [line for _, line in numbered_lines(checked(text, len(text)))]
    if len(lines) != 1:
        raise Refusal("one-line-only")
    return lines[0]


def read_addition(match: ReplayedMatch, text: str) -> Addition:
    spec, line = match.cards.spec, only_line(text)
    if narrow(line[0]) == "#":
        if notes := read_note(line[1:]):
            return notes[0]
        raise Refusal("one-line-only")
    header = split_header_line(line)
    if not header:
        return read_line(spec, line)
    if header.field not in ("card", "result"):
        raise Refusal("header-after-action", key=header.field)
    addition: Card | Result = read_value(spec, with_seats(header, match.header.players))
    return addition


def events_for(match: ReplayedMatch, addition: Addition, head: int) -> list[Event]:
    """The events that store an addition.

    `head` is that of the whole stream, which a view that lacks some events does not know.
    """
    writer = EventWriter(match.table, head)
    writer.last_step = match.frames[-1].step.id if match.frames else 0
    if isinstance(addition, Line):
        if match.result:
            raise Refusal("match-over")
        if not match.header.first:
            raise Refusal("missing-first")
        if addition.unfit and closes_question(match.table, addition.action):
            raise Refusal("unanswered-mark")
        writer.enter(addition)
        match.keep_checked(writer.frames)
    elif isinstance(addition, Card):
        writer.add(events.DEFINED, {"card": fitted_to(match, addition).written, "typed": True})
    elif isinstance(addition, Result):
        writer.report(addition)
        if not writer.events:  # The actions say the same. The request's key still needs an event.
            writer.add(events.REPORTED, {})
    else:
        writer.note([addition])
    return writer.events


def fitted_to(match: ReplayedMatch, card: Card) -> Card:
    """A new version of a card, whose new effects leave alone the uses that are done already."""
    return marked(Course(match.typed_header, match.cards, match.frames), card)


def with_newcomers(cards: Catalogue, catalogue: Catalogue) -> Catalogue:
    """A match's cards, and those that have joined the catalogue since it began."""
    if cards == catalogue:
        return cards
    every_kind = tuple(cards.spec.kinds)
    return cards.plus(
        [c for c in catalogue if not any(cards.named(n, every_kind) for n in (c.name, *c.aliases))]
    )


def adoptions(
    match: ReplayedMatch,
    catalogue: Callable[[], Catalogue],
    additions: Iterable[Addition],
    head: int,
) -> list[Event]:
    """The events that define any card which these lines name and which is new to the catalogue."""
    unknown = [
        ref.name
        for addition in additions
        if isinstance(addition, Line)
        for ref in addition.action.cards
        if not match.cards.named(ref.name)
    ]
    if not unknown:
        return []
    # Not an erratum under a new name: that would change how earlier steps replay.
    new = {c.id: c for n in unknown for c in with_newcomers(match.cards, catalogue()).named(n)}
    return [
        Event(number, events.DEFINED, {"card": card.written, "adopted": True})
        for number, card in enumerate(new.values(), head + 1)
    ]
