"""Simulated matches whose true hands are known, and the record that one player would keep."""

from collections import Counter
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from replay.editing.sheet_writer import write_sheet
from replay.engine.dealer import Dealer
from replay.engine.simulation import simulate
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Drew, Redrew
from schemas.notation.action_lines import write_action
from tests.sheets import match_of

WAYS = ("none", "opening", "ends", "every")  # How much of their hand a player names.


class Dealt(NamedTuple):
    match: ReplayedMatch
    hands: list  # Before the first step and after each: the cards of each seat's hand.

    def true(self, seat, step):
        return Counter(card.id for card in self.hands[step][seat])


def dealt(game, seed):
    """A match between bots, with the cards that the dealer really gave them."""
    hands, follow, next_action = [], Dealer.follow, Dealer.next_action

    def note(dealer):
        hands.append({seat: [*dealer.zones[seat]["hand"]] for seat in "AB"})

    def asking(dealer, table):
        if not hands:
            note(dealer)
        return next_action(dealer, table)

    def following(dealer, facts):
        follow(dealer, facts)
        note(dealer)

    with patch.multiple(Dealer, next_action=asking, follow=following):
        return Dealt(next(simulate(game, 1, Random(seed))), hands)


def named_after(played, seat, way):
    """The steps after which that player names their hand. 0 is the set-up."""
    frames = played.match.frames

    def steps_with(kind):
        facts = ((n, fact) for n, frame in enumerate(frames, 1) for fact in frame.facts)
        return {n for n, fact in facts if isinstance(fact, kind) and fact.seat == seat}

    opening, last = {0} | steps_with(Redrew), {len(frames) - 1}
    every = (opening | steps_with(Drew)) - {len(frames)}
    return {"none": set(), "opening": opening, "ends": opening | last, "every": every}[way]


def own_record(played, seat, way, is_listed=True):
    """That player's record, and for each step of the match the number that it has there."""
    match, named = played.match, named_after(played, seat, way)
    unknown = ("deck A", "deck B") if not is_listed else f"deck {'B' if seat == 'A' else 'A'}"
    header = write_sheet(match).split("\n\n")[0].splitlines()
    sizes = [f"size {each}: {match.header.seats[each].deck_size}" for each in "AB"]
    lines, numbers = [], []
    for step, frame in enumerate((None, *match.frames)):
        if frame:
            lines.append(write_action(match.cards.spec, frame.typed))
        if step in named and (hand := played.hands[step][seat]):
            lines.append(f"{seat} holds {', '.join(map(match.cards.label, hand))}")
        numbers.append(len(lines))
    kept = [line for line in header if not line.startswith(unknown)]
    return match_of("\n".join([*kept, *sizes, *lines])), numbers
