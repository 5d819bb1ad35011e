"""A card with its number of copies, in the many ways that people write one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from schemas import limits
from schemas.games.spec import GameSpec
from schemas.model.actions import CardRef
from schemas.model.cards import Card, Catalogue
from schemas.notation.action_lines import read_card_ref
from schemas.text.punctuation import Span, quote
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_BULLET = re.compile(r"[-*・•●○■□◆◇]+")
_BRACKETS = re.compile(r"[《「『【〈\[]([^》」』】〉\]]+)[》」』】〉\]]")
_COUNT = r"(?P<count>[0-9]{1,4})"
# Marked counts come first, so that `A x2` is never read as two of a card called `A x`.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<name>.+?)[x*] *{_COUNT} *枚?",
        rf"{_COUNT} *(?:枚|[x*])(?P<name>.+)",
        rf"(?P<name>.+)\( *x? *{_COUNT} *枚? *\)",
        rf"(?P<name>.*?[^0-9]){_COUNT} *枚?",
        rf"{_COUNT}(?P<name>[^0-9].*)",
    )
]


class Counted(NamedTuple):
    """One way to read an item of a card list."""

    card: CardRef
    copies: int


@lru_cache(maxsize=4096)
def readings(spec: GameSpec, span: Span) -> tuple[Counted, ...]:
    """Every way to read an item of a card list, beginning with the whole of it as a name.

    A name may itself hold digits or an x, so only the catalogue can tell which is meant.
    """
    found = [Counted(read_card_ref(spec, span), 1)]
    if bullet := _BULLET.match(span.mask):
        span = span.cut(bullet.end())
    splits = [(span, 1)]
    for form in _FORMS:
        if match := form.fullmatch(span.mask):
            name = span.cut(*match.span("name"))
            splits.append((name.cut(0, len(name.mask.rstrip(": "))), int(match["count"])))
    for name, copies in splits:
        found += [Counted(ref, copies) for ref in _names(spec, name)]
    return tuple(dict.fromkeys(found))


def _names(spec: GameSpec, span: Span) -> Iterator[CardRef]:
    if span.mask:
        yield read_card_ref(spec, span)
    if (inner := _BRACKETS.match(span.mask)) and inner[1].strip():
        yield read_card_ref(
            spec, Span.of(span.cut(*inner.span(1)).typed + span.typed[inner.end() :])
        )


def count_of(cards: Catalogue, ways: tuple[Counted, ...], kind: str = "") -> tuple[Card, int]:
    """The card and count of the one reading that names a card. A heading may give `kind`."""
    fitting = [way for way in ways if cards.knows(way.card.name)]
    if len(fitting) > 1 and fitting[0] is not ways[0]:
        choices = [f"{quote(way.card.name)} x{way.copies}" for way in fitting]
        raise Refusal("ambiguous-count", text=excerpt(ways[0].card.name), choices=choices)
    ref, copies = fitting[0] if fitting else likeliest(ways)
    card = cards.find(ref.name, ref.kind or kind)
    if not 1 <= copies <= limits.DECK_SIZE:
        raise Refusal("bad-count", name=card.name, limit=limits.DECK_SIZE)
    return card, copies


def likeliest(ways: tuple[Counted, ...]) -> Counted:
    """The reading with the shortest name, which is the best guess with no catalogue to ask."""
    return min(ways, key=lambda way: len(way.card.name))


def write_counted(cards: Catalogue, card: Card, copies: int, language: str = "en") -> str:
    label, count = cards.label(card, language), "" if copies == 1 else f" x{copies}"
    if label.startswith(card.name) and _could_be_misread(cards, card, label, count):
        label = quote(card.name) + label.removeprefix(card.name)
    return label + count


def _could_be_misread(cards: Catalogue, card: Card, label: str, count: str) -> bool:
    if _BULLET.match(Span.of(label).mask) or (count and label[0].isnumeric()):
        return True
    ways = readings(cards.spec, Span.of(label + count)) if count else ()
    return any(other != card for way in ways for other in cards.named(way.card.name, (card.kind,)))
