"""Guesses the part of a hand that the record does not prove, from the cards played later."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from replay.analysis.hindsight import hands_of
from replay.analysis.hindsight_moves import hand_moves
from replay.engine.unseen import Unseen, seen_from
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Table
from schemas.games.spec import OTHER

_NEVER_SEEN = ""  # In place of the id of a card that the record never names.


class LikelyHands:
    """Some ways in which one seat's draws may have fallen, each true to the whole record.

    Each guess has a seed of its own, so that no later step changes it but by naming a card.
    """

    def __init__(self, match: ReplayedMatch, seat: str, count: int, seed: int) -> None:
        self._seat, self._seeds = seat, range(seed * count, (seed + 1) * count)
        tables = [match.start, *(frame.table for frame in match.frames)]
        self._sizes = [table.sides[seat].hand for table in tables]
        self._proved = [Counter(hand.certain) for hand in hands_of(match, seat)]
        self._moves = [[], *hand_moves(match, seat)]
        self._guesses = [[*self._backwards(each)][::-1] for each in self._seeds]

    def _backwards(self, seed: int) -> Iterator[list[str]]:
        """The hand's unproved cards after each step, from the last to the set-up.

        A card that left the hand goes back into it. Where the hand is then too large, a card was
        drawn, and any unproved one is as likely as another to have been it.
        """
        hand = Counter[str]()
        for step in reversed(range(len(self._sizes))):
            room = max(self._sizes[step] - self._proved[step].total(), 0)
            guessed = sorted((hand - self._proved[step]).elements())
            if len(guessed) > room:
                guessed = Random(f"{seed} {step}").sample(guessed, room)
            guessed += [_NEVER_SEEN] * (room - len(guessed))
            yield guessed
            hand = self._proved[step] + Counter(guessed)
            for kind, card in reversed(self._moves[step]):
                if kind == "redrew":
                    hand.clear()
                elif kind == "out":
                    hand[card] += 1
                elif kind == "in" and card:
                    hand -= Counter([card])

    def views(self, view: Table, step: int) -> list[Table]:
        """The seat's view after that step, once with each likely hand in place of the proved one.

        A card that the record never names is dealt from those that may be in the seat's deck.
        """
        seat, views = self._seat, []
        side, glimpsed = view.sides[seat], view.sides[OTHER[seat]].known
        for seed, guess in zip(self._seeds, self._guesses, strict=True):
            named = [view.cards.by_id[key] for key in guess[step] if key != _NEVER_SEEN]
            with_named = seen_from(view, seat, [*side.known, *named], glimpsed)
            dealt = Unseen(with_named, seed).pool(with_named, seat)
            views.append(
                seen_from(view, seat, [*side.known, *named, *dealt][: side.hand], glimpsed)
            )
        return views
