"""Judges one choice by what its player knew, giving them the benefit of what the record lacks."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean

from replay.analysis.card_text import text_at_stake, text_played
from replay.analysis.likely_hands import LikelyHands
from replay.analysis.moments import Moment
from replay.analysis.rankings import Ranking, ranking_of
from replay.analysis.unknown_decks import allowing_for_deck
from replay.analysis.unknown_hands import LIKELY_HANDS, UnknownHand
from replay.analysis.verdicts import ABOUT_AS_GOOD, Finding, Unjudged, Verdict
from replay.analysis.wins import wins_in
from replay.engine.advice import Effort
from replay.engine.successors import Options, Step
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import say

_PLAIN_RIVALS = 3  # How many options are tried in place of a best one that hangs on a card's text.


class Judge:
    def __init__(
        self, match: ReplayedMatch, moments: Sequence[Moment], effort: Effort, seed: int
    ) -> None:
        self._match, self._effort, self._seed = match, effort, seed
        self._wins = wins_in(match, moments, effort.tries)
        self._likely_hands: Callable[[str], LikelyHands] = cache(
            lambda seat: LikelyHands(match, seat, LIKELY_HANDS, seed)
        )

    def finding_on(self, moment: Moment) -> Finding | None:
        """None means that there was nothing to choose, or that every option came to the same."""
        step = moment.step if moment.seat == moment.view.active else None
        if step in self._wins.missed:
            return self._missed_win(moment, self._wins.missed[step])
        if moment.played and moment.played.verb == "concede":
            return None
        if moment.obstacle:
            return Unjudged(moment, moment.obstacle, self._hidden_loss(moment))
        if step in self._wins.kept:
            return Verdict(moment, moment.played, 1.0, 0.0) if moment.options[1:] else None
        found = (
            self._by_known_hand(moment) if moment.knows_hand else self._unknown(moment).finding()
        )
        if isinstance(found, Verdict):
            found = allowing_for_deck(found)
        if step in self._wins.excused and isinstance(found, Verdict) and found.loss:
            if found.grade and not moment.knows_hand:
                return Unjudged(moment, say("unjudged.depends-on-hand"), found.loss)
            chance, hidden = round(found.chance - found.loss, 4), found.loss + found.hidden_loss
            return Verdict(moment, moment.played, chance, 0.0, hidden_loss=hidden)
        return found

    def _unknown(self, moment: Moment) -> UnknownHand:
        hands = self._likely_hands(moment.seat)
        return UnknownHand(self._match, moment, hands, self._effort, self._seed)

    def _ranking(self, moment: Moment, rivals: Options = ()) -> Ranking | None:
        return ranking_of(moment, moment.view, self._effort, self._seed, rivals)

    def _hidden_loss(self, moment: Moment) -> float | None:
        """What a choice that cannot be judged may have given up. None if there is no telling."""
        assert moment.obstacle
        if moment.obstacle.code == "unjudged.hand-unknown":
            return self._unknown(moment).likely_loss
        # No record has the other cards that were looked at, so none scores better for lacking them.
        return 0.0 if moment.obstacle.code == "unjudged.cards-unseen" else None

    def _missed_win(self, moment: Moment, win: Sequence[Step]) -> Verdict:
        looks = [self._ranking(moment)] if moment.knows_hand else self._unknown(moment).first_look
        losses = [1 - each.played.chance for each in looks if each] or [0.0]
        loss, hidden = round(min(losses), 4), fmean(losses) - min(losses)
        return Verdict(moment, win[0][1], 1.0, loss, missed_win=win, hidden_loss=hidden)

    def _by_known_hand(self, moment: Moment) -> Finding | None:
        if not (ranking := self._ranking(moment)):
            return None
        if ranking.loss:
            return self._by_plain_option(moment, ranking)
        if card := text_played(self._match, moment):
            return Unjudged(moment, say("unjudged.unscripted", card=card.name), 0.0)
        if ranking.is_all_alike:
            return None
        return Verdict(moment, moment.played, round(ranking.played.chance, 4), 0.0, ranking.lead)

    def _by_plain_option(self, moment: Moment, ranking: Ranking) -> Finding:
        """The verdict by the best option whose worth does not hang on a card's text."""
        best, *others = ranking.others
        if not (card := text_at_stake(self._match, moment, ranking.played, best)):
            return Verdict(moment, best.choice, round(best.chance, 4), ranking.loss)
        rivals = [each.choice for each in others if ranking.gain_of(each) >= ABOUT_AS_GOOD]
        if rivals and (closer := self._ranking(moment, rivals[:_PLAIN_RIVALS])):
            for each in closer.others:
                gain = closer.gain_of(each)
                is_plain = not text_at_stake(self._match, moment, closer.played, each)
                if is_plain and gain >= ABOUT_AS_GOOD:
                    chance, hidden = round(each.chance, 4), max(ranking.loss - gain, 0.0)
                    return Verdict(moment, each.choice, chance, gain, hidden_loss=hidden)
        return Unjudged(moment, say("unjudged.unscripted", card=card.name), ranking.loss)
