"""The lawful actions that a scorer may tap next, looking past forced steps, which need no tap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from replay.rules.game import Table, Value
from replay.rules.lawful import lawful_choices
from replay.rules.looking_ahead import tables_ahead
from replay.rules.naming import as_typed, exact
from replay.rules.pieces import Piece
from replay.rules.reducer import UNSTORED, apply
from schemas.games.spec import OTHER, SEATS, Slot
from schemas.model.actions import Action
from schemas.model.cards import Card, Catalogue
from schemas.notation.action_lines import write_action
from schemas.wording.refusals import Refusal


class Offer(NamedTuple):
    """A lawful action, with the line that would record it."""

    action: Action
    values: tuple[Value, ...]
    line: str

    @property
    def is_on_a_piece(self) -> bool:
        return bool(self.values) and isinstance(self.values[0], Piece)


def offers(
    tables: Sequence[Table], verbs: Sequence[str] = (), seats: Sequence[str] = SEATS
) -> Iterator[Offer]:
    """The lawful actions on any of the tables. A line that fits several is taken from the first."""
    seen: set[str] = set()
    for table in tables:
        plain, tried = _plain_offers(table.cards), verbs or tuple(table.game.verbs)
        for seat, verb, values in (c for s in seats for c in lawful_choices(table, s, tried)):
            if len(values) == 1 and isinstance(card := values[0], Card) and verb != "choose":
                key = seat, verb, card.id
                known = plain.get(key) or plain.setdefault(key, _offer(table, seat, verb, values))
                offer = Offer(known.action, values, known.line)
            elif any(isinstance(value, Piece) and value.identity >= UNSTORED for value in values):
                continue
            else:
                offer = _offer(table, seat, verb, values)
            if offer.line not in seen:
                seen.add(offer.line)
                yield offer


@lru_cache(maxsize=16)
def _plain_offers(cards: Catalogue) -> dict[tuple[str, str, str], Offer]:
    """A cache of the offers of a card from a hand, which are the same on every table."""
    return {}


def _offer(table: Table, seat: str, verb: str, values: tuple[Value, ...]) -> Offer:
    action = exact(table, Action(seat, verb), values)
    return Offer(action, values, write_action(table.spec, as_typed(table, action)))


def offers_after_end(table: Table) -> list[Offer]:
    """What the other seat could do with a card in play, were this turn ended first."""
    try:
        ended = apply(table, Action(table.active, "end"), UNSTORED).table
    except Refusal:
        return []
    verbs = [
        verb
        for verb in table.game.verbs
        if not any(param.slot is Slot.IN_HAND for param in table.spec.verbs[verb].params)
    ]
    found = offers(tables_ahead(ended), verbs, [OTHER[table.active]])
    return [offer for offer in found if offer.is_on_a_piece]
