"""How one line ends better than another, in the terms that every game has: cards and results."""

from collections import Counter
from collections.abc import Iterable, Iterator

from replay.games import coaching_of
from replay.rules.coaching import Claim, ShownLine
from replay.rules.facts import Buried, Drew, Moved
from replay.rules.game import Side, Table
from schemas.model.cards import Card
from schemas.wording.messages import Message, term

_CARD_IN_PLAY = 1.5
SWAP = 0.15  # The most that changing one card for another is worth, by itself.


class Removes(Claim, frozen=True):
    """Enemy cards that are left in play only by the other line."""

    code = "removes"
    settled_by = "one"
    cards: list[str]
    zone: Message


class Saves(Claim, frozen=True):
    """Cards that were in play, and that only the other line loses."""

    code = "saves"
    settled_by = "other"
    cards: list[str]
    zone: Message


class Adds(Claim, frozen=True):
    """Cards that were not in play, and that only this line leaves there."""

    code = "adds"
    settled_by = "one"
    cards: list[str]
    zone: Message


class Keeps(Claim, frozen=True):
    """Cards known to be in the hand, of which only the other line takes any copy out of it.

    A card that the other line leaves in play is not one of them: it was merely not played.
    """

    code = "keeps"
    settled_by = "other"
    cards: list[str]


class KeepsForFree(Keeps, frozen=True):
    """The two lines end with the same cards in play, the same tracks and the same decks."""

    code = "keeps-for-free"


class Draws(Claim, frozen=True):
    code = "draws"
    more: int


class Discards(Claim, frozen=True):
    """The enemy has fewer cards in hand."""

    code = "discards"
    fewer: int


def claims_for(view: Table, one: ShownLine, other: ShownLine) -> list[Claim]:
    """Every way in which the first line ends better than the second, the weightiest first.

    If the record cuts a line short, only what its seen steps settle is claimed.
    """
    found = [
        *_in_enemy_cards(one, other),
        *_in_own_cards(view, one, other),
        *_in_hand(view, one, other),
        *coaching_of(view.game).claims(view, one, other),
    ]
    cut_short = {name for name, line in (("one", one), ("other", other)) if not line.is_whole}
    proved = (claim for claim in found if cut_short <= {claim.settled_by})
    return sorted(proved, key=lambda claim: -claim.worth)


def _names(cards: Iterable[Card | None]) -> Counter[str]:
    return Counter(card.name for card in cards if card)


def _in_play(side: Side) -> Counter[str]:
    return _names(piece.card for piece in side.play)


def _worth(ours: Counter[str], theirs: Counter[str]) -> float:
    """What the cards that only one line has are worth, beside those that only the other has."""
    return max(_CARD_IN_PLAY * (ours.total() - theirs.total()), SWAP)


def _in_enemy_cards(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    left, was = _in_play(one.enemy), _in_play(other.enemy)
    if gone := was - left:
        yield Removes(_worth(gone, left - was), [*gone.elements()], term(one.end.spec.play))
    is_comparable = one.end.turn == other.end.turn and left == was
    if is_comparable and (fewer := other.enemy.hand - one.enemy.hand) > 0:
        yield Discards(0.5 * fewer, fewer)


def _in_own_cards(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    left, was, zone = _in_play(one.own), _in_play(other.own), term(view.spec.play)
    extra, worth = left - was, _worth(left - was, was - left)
    saved = extra & (_in_play(view.sides[one.seat]) - was)
    if saved:
        yield Saves(worth, [*saved.elements()], zone)
    if added := extra - saved:
        yield Adds(worth, [*added.elements()], zone)


def _from_hand(line: ShownLine) -> list[Card | None]:
    return [f.card for f in line.facts(Moved) if f.seat == line.seat and f.source == "hand"]


def _drawn(line: ShownLine) -> int:
    """The cards that the hand gained from the deck, less those that it put back."""
    drawn = sum(fact.count for fact in line.facts(Drew) if fact.seat == line.seat)
    for fact in line.facts(Moved):
        if fact.seat == line.seat:
            drawn += ((fact.source, fact.to) == ("deck", "hand")) - isinstance(fact, Buried)
    return drawn


def _in_hand(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    if (more := _drawn(one) - _drawn(other)) > 0:
        yield Draws(0.8 * more, more)
    used, were = _from_hand(one), _from_hand(other)
    held = _names(view.sides[one.seat].known) & _names(one.own.known)
    spent = _names(card for card in were if card not in used)
    if kept := (spent - (_in_play(other.own) - _in_play(one.own))) & held:
        is_spare = len(used) < len(were)
        is_alike = other.is_whole and _board(one.end) == _board(other.end)
        kind = KeepsForFree if is_spare and is_alike else Keeps
        yield kind(0.6 if is_spare else 0.1, [*kept.elements()])


def ends_alike(one: ShownLine, other: ShownLine) -> bool:
    """Whether two lines end with the same table, as far as their seat can see it."""
    ours, theirs = (
        (_board(end), [(side.hand, _names(side.pile)) for side in end.sides.values()])
        for end in (one.end, other.end)
    )
    return ours == theirs


def _board(table: Table) -> list[object]:
    return [
        (Counter((piece.card.name, piece.resting) for piece in side.play), side.tracks, side.deck)
        for side in table.sides.values()
    ]
