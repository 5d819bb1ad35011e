"""The fewest adjustments that make a table the wanted one.

What was not mentioned is guessed in the plainest way: a new face-up card came from the hand, a card
that has left play is in the pile, and a hand that has grown was drawn from the deck.
"""

from replay.catching_up.search import WayNode
from replay.catching_up.wanted import (
    Wanted,
    WantedSide,
    in_pile,
    in_play,
    number_of,
    resting,
    without,
)
from replay.match.rebinding import are_too_many
from replay.rules.game import Choice, Side, Table, Value
from replay.rules.hands import check_taking, hidden_copies
from replay.rules.pieces import Piece
from schemas.games.spec import SEATS, UNSEEN, Slot
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal


def adjusted(node: WayNode, wanted: Wanted) -> WayNode:
    """The node after the adjustments, whatever the turn. Raises `Refusal` if none can do it."""
    for seat in SEATS:
        node = _SideAdjuster(node, seat, wanted.sides[seat]).adjusted()
    return _with_tracks(node, wanted)


def _with_tracks(node: WayNode, wanted: Wanted) -> WayNode:
    """Set the tracks. Those that reach their goal come last, since that may end the match."""
    spec = node.table.spec
    changes = [
        (value == spec.tracks[track], seat in wanted.winners(node.table), seat, track, value)
        for seat in SEATS
        for track, value in wanted.sides[seat].numbers.items()
        if track in spec.tracks and value != node.table.sides[seat].tracks[track]
    ]
    for _, _, seat, track, value in sorted(changes):
        if node.table.result:
            raise Refusal("wanted.two-winners")
        node = node.then(Choice(seat, _verb_that_sets(node.table, track), (track, value)))
    return node


def _verb_that_sets(table: Table, track: str) -> str:
    for verb in table.spec.verbs.values():
        slots = [param.slot for param in verb.params]
        if verb.adjusts and slots == [Slot.WORD, Slot.NUMBER] and track in verb.params[0].words:
            return verb.name
    raise Refusal("wanted.out-of-reach")


class _SideAdjuster:
    """Moves and turns one seat's cards. Cards leave the table before others come to it."""

    def __init__(self, node: WayNode, seat: str, wanted: WantedSide) -> None:
        self._node, self._seat, self._wanted = node, seat, wanted
        self._play, self._pile = node.table.spec.play, node.table.spec.pile

    @property
    def _side(self) -> Side:
        return self._node.table.sides[self._seat]

    def adjusted(self) -> WayNode:
        wanted = self._wanted
        if wanted.play is not None:
            for name in without(in_play(self._side), wanted.play):
                self._take_from_play(name)
        arriving = without(wanted.play or wanted.rested or (), in_play(self._side))
        for name in without(self._spare_in_pile(), arriving):
            self._move(self._in_pile(name), self._pile, self._emptier())
        for name in arriving:
            self._bring_into_play(name)
        for name in self._lacking_in_pile():
            self._bring_to_pile(name)
        self._count()
        self._turn()
        return self._node

    def _do(self, verb: str, *values: Value) -> None:
        self._node = self._node.then(Choice(self._seat, verb, values))

    def _move(self, thing: Piece | Card | None, source: str, to: str) -> None:
        self._do("move", thing, source, to)

    def _spare_in_pile(self) -> list[str]:
        wanted = self._wanted.pile
        return [] if wanted is None else without(in_pile(self._side), wanted)

    def _lacking_in_pile(self) -> list[str]:
        return without(self._wanted.pile or (), in_pile(self._side))

    def _in_pile(self, name: str) -> Card | None:
        """A card of that name in the pile. Of two kinds, it is the one that cannot be in play."""
        fighter = self._node.table.spec.fighter
        named = [card for card in self._side.pile if card and card.name == name]
        return min(named, key=lambda card: card.kind == fighter, default=None)

    def _too_many(self, zone: str) -> int:
        """How many more cards a hand or deck has than is wanted. A free one has none too many."""
        now = number_of(self._side, zone)
        return now - self._wanted.numbers.get(zone, now)

    def _emptier(self) -> str:
        """Where a card that is no longer face up has gone."""
        return "deck" if self._too_many("deck") < min(0, self._too_many("hand")) else "hand"

    def _source_of(self, card: Card | None) -> str:
        """Where a card that is newly face up has come from."""
        table, side = self._node.table, self._side
        if not side.hand + side.deck:
            self._turn_one_down("hand")
        zones = [zone for zone in ("hand", "deck") if number_of(self._side, zone)]
        return min(
            zones,
            key=lambda zone: (
                bool(side.hand + side.deck and check_taking(table, self._seat, card, zone)),
                self._too_many(zone) <= 0,
                zone in self._wanted.numbers and self._too_many(zone) <= 0,
            ),
        )

    def _take_from_play(self, name: str) -> None:
        copies = [piece for piece in self._side.play if piece.card.name == name]
        rested = self._wanted.rested
        too_many_rest = rested is None or resting(self._side).count(name) > rested.count(name)
        piece = min(copies, key=lambda copy: copy.resting != too_many_rest)
        is_in_pile = self._wanted.pile is None or name in self._lacking_in_pile()
        self._move(piece, self._play, self._pile if is_in_pile else self._emptier())

    def _bring_into_play(self, name: str) -> None:
        table = self._node.table
        card = table.cards.find(name, table.spec.fighter)
        is_spare = name in self._spare_in_pile()
        if card in self._side.pile and (
            is_spare or (self._wanted.pile is None and not self._may_be_hidden(card))
        ):
            self._move(card, self._pile, self._play)
            return
        if is_spare:  # The pile has only a card of another kind with this name.
            self._move(self._in_pile(name), self._pile, self._emptier())
        self._move(card, self._source_of(card), self._play)

    def _bring_to_pile(self, name: str) -> None:
        table, side = self._node.table, self._side
        card = min(
            table.cards.named(name) if name != UNSEEN else (),
            key=lambda each: (not self._may_be_hidden(each), each.kind == table.spec.fighter),
            default=None,
        )
        # If the cards in play were not mentioned, one of them may be the card that is meant.
        free = without(in_play(side), self._wanted.rested or ())
        if self._wanted.play is None and name in free:
            piece = next(piece for piece in side.play if piece.card.name == name)
            if not self._may_be_hidden(piece.card):
                self._move(piece, self._play, self._pile)
                return
        self._move(card, self._source_of(card), self._pile)

    def _may_be_hidden(self, card: Card) -> bool:
        """Whether the list, or else the deck rules, allow one more copy than are face up."""
        side = self._side
        if (hidden := hidden_copies(side, card)) is not None:
            return hidden > 0
        shown = [*side.pile, *(piece.card for piece in side.play)].count(card)
        return not shown or not are_too_many(self._node.table, card, shown + 1)

    def _count(self) -> None:
        """Put the sizes of the hand and the deck right, with unseen cards."""
        for zone, other in (("hand", "deck"), ("deck", "hand")):
            is_free = other not in self._wanted.numbers
            while self._too_many(zone) > 0:
                if is_free or self._too_many(other) < 0:
                    self._move(None, zone, other)
                elif self._wanted.pile is None:
                    self._move(None, zone, self._pile)
                else:
                    raise self._miscount()
            while self._too_many(zone) < 0:
                if self._too_many(other) > 0 or (is_free and number_of(self._side, other)):
                    self._move(None, other, zone)
                else:
                    self._turn_one_down(zone)

    def _turn_one_down(self, zone: str) -> None:
        """Move a face-up card that was not mentioned to the hand or the deck."""
        side, wanted = self._side, self._wanted
        free = without(in_play(side), wanted.rested or ()) if wanted.play is None else []
        if side.pile and wanted.pile is None:
            self._move(None if None in side.pile else side.pile[-1], self._pile, zone)
        elif free:
            self._move([p for p in side.play if p.card.name in free][-1], self._play, zone)
        else:
            raise self._miscount()

    def _miscount(self) -> Refusal:
        side = self._side
        total = side.hand + side.deck + len(side.play) + len(side.pile)
        return Refusal("wanted.miscount", seat=self._seat, total=total)

    def _turn(self) -> None:
        if (wanted := self._wanted.rested) is None:
            return
        now = resting(self._side)
        for verb, names in (("ready", without(now, wanted)), ("rest", without(wanted, now))):
            for name in names:
                copies = [piece for piece in self._side.play if piece.card.name == name]
                if turnable := [piece for piece in copies if piece.resting == (verb == "ready")]:
                    self._do(verb, turnable[0])
