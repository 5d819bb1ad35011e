"""What a trial plays: its exact lists and cards, and the job that plays its rounds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from recorder.reviews.queue import Job, Priority
from replay.engine.network import engine_spec_of
from replay.engine.simulation import entrant_with
from replay.engine.trials import TrialDecks, TrialRound
from replay.games import GAMES
from replay.games.deck_check import broken_rules
from replay.rules.game import Deck
from schemas import limits
from schemas.model.cards import Catalogue, card_from
from schemas.model.header import DeckCard
from schemas.wording.refusals import Refusal

_MATCHES_AN_OUTPUT = 8


class TrialList(NamedTuple):
    names: Mapping[str, str]  # By language.
    cards: Sequence[DeckCard]
    leader: str

    def deck(self, cards: Catalogue) -> Deck:
        copies = [cards.find(name, kind) for name, kind, n in self.cards for _ in range(n)]
        leader = cards.find(self.leader, cards.spec.leader) if self.leader else None
        return Deck(tuple(copies), leader)

    def without(self, other: "TrialList", cards: Catalogue) -> list[str]:
        """The names of the copies that the other list lacks, its leader included."""
        ours, theirs = (
            Counter(card.id for card in (deck.leader, *deck.cards) if card)
            for deck in (self.deck(cards), other.deck(cards))
        )
        return [cards.by_id[key].name for key in (ours - theirs).elements()]


def list_of(names: Mapping[str, str], deck: Deck) -> TrialList:
    entrant = entrant_with("", deck)
    return TrialList(names, list(entrant.deck), entrant.leader)


class TrialPlan(NamedTuple):
    game: str
    cards: list[dict[str, Any]]  # The definitions of those in the lists.
    decks: Sequence[TrialList]
    opponents: Sequence[TrialList]
    seed: int

    def playable(self) -> TrialDecks:
        game = GAMES[self.game]
        cards = Catalogue(game.spec, [card_from(game.spec, card) for card in self.cards])
        decks = [[each.deck(cards) for each in side] for side in (self.decks, self.opponents)]
        return TrialDecks(game, cards, *decks)

    def unscripted(self) -> list[str]:
        """The cards that are played as if their text were blank."""
        game, cards, *_ = self.playable()
        return [card.name for card in cards if engine_spec_of(game).is_unscripted(card)]


def plan_of(
    cards: Catalogue, decks: Sequence[TrialList], opponents: Sequence[TrialList], seed: int
) -> TrialPlan:
    engine_spec_of(GAMES[cards.spec.name])  # Refuses a game that the engine does not play.
    if not all(0 < len(each) <= limits.TRIAL_DECKS for each in (decks, opponents)):
        raise Refusal("trial.how-many", limit=limits.TRIAL_DECKS)
    for each in (*decks, *opponents):
        if broken := broken_rules(cards, each.cards, each.leader):
            raise Refusal("trial.illegal", causes=broken)
    built = [each.deck(cards) for each in (*decks, *opponents)]
    used = {card.id: card for deck in built for card in (*deck.cards, deck.leader) if card}
    written = [dict(card.written) for card in used.values()]
    return TrialPlan(cards.spec.name, written, decks, opponents, seed)


class RoundsJob(Job):
    """Plays the rounds that have these numbers, and hands them on a few at a time."""

    priority = Priority.LONG
    longest_seconds = limits.TRIAL_SECONDS + 60

    def __init__(
        self, plan: TrialPlan, numbers: range, asker: str, take: Callable[[list[TrialRound]], None]
    ) -> None:
        request = plan, numbers.start, numbers.stop, numbers.step
        super().__init__(msgspec.json.encode(request), asker)
        self._last, self._take = numbers[-1], take

    @staticmethod
    def work(request: bytes) -> Iterator[list[TrialRound]]:
        plan, *numbers = msgspec.json.decode(request, type=tuple[TrialPlan, int, int, int])
        trial, count = plan.playable(), max(_MATCHES_AN_OUTPUT // len(plan.decks), 1)
        rounds = (trial.play(plan.seed, number) for number in range(*numbers))
        while some := list(islice(rounds, count)):
            yield some

    def receive(self, output: bytes) -> None:
        self._take(rounds := msgspec.json.decode(output, type=list[TrialRound]))
        if rounds[-1].number == self._last:
            self.end("done")
