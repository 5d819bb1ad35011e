"""Judges one choice by what its player knew, giving them the benefit of what the record lacks."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean, median

from replay.analysis.card_text import text_at_stake, text_played
from replay.analysis.likely_hands import LikelyHands
from replay.analysis.moments import Moment, rivals_of
from replay.analysis.verdicts import ABOUT_AS_GOOD, GRADES, Finding, Unjudged, Verdict
from replay.analysis.wins import wins_in
from replay.engine.advice import Effort, Ranked, rank
from replay.engine.network import shipped_network
from replay.engine.successors import Branching, Options, Step
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Choice, Table
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

_LIKELY_HANDS = 24
# Places among the likely hands, from the one that suits the played move best to the worst.
_FIRST_LOOK, _SECOND_LOOK = (12, 0, 20), (1, 6, 16)
_SLIGHT = 0.005
_PLAIN_RIVALS = 3  # How many options are tried in place of a best one that hangs on a card's text.
_DEPENDS = GRADES["mistake"]


class Judge:
    def __init__(
        self, match: ReplayedMatch, moments: Sequence[Moment], effort: Effort, seed: int
    ) -> None:
        self._match, self._effort, self._seed = match, effort, seed
        self._glance = Effort(effort.tables // 4, max(effort.samples // 2, 1))
        self._wins = wins_in(match, moments)
        self._likely_hands: Callable[[str], LikelyHands] = cache(
            lambda seat: LikelyHands(match, seat, _LIKELY_HANDS, seed)
        )

    def finding_on(self, moment: Moment) -> Finding | None:
        """None means that there was nothing to choose, or that every option came to the same."""
        if moment.obstacle:
            return Unjudged(moment, moment.obstacle, self._hidden_loss(moment))
        step = moment.step if moment.seat == moment.view.active else None
        if step in self._wins.kept:
            return Verdict(moment, moment.played, 1.0, 0.0) if moment.options[1:] else None
        if step in self._wins.missed:
            return self._missed_win(moment, self._wins.missed[step])
        found = self._by_known_hand(moment) if moment.knows_hand else self._by_likely_hands(moment)
        if step in self._wins.excused and isinstance(found, Verdict) and found.loss:
            chance, hidden = round(found.chance - found.loss, 4), found.loss + found.hidden_loss
            return Verdict(moment, moment.played, chance, 0.0, hidden_loss=hidden)
        return found

    def _hidden_loss(self, moment: Moment) -> float | None:
        """What a choice that cannot be judged may have given up. None if there is no telling."""
        assert moment.obstacle
        if moment.obstacle.code == "unjudged.hand-unknown":
            return fmean(map(_loss, self._first_look(moment, self._likely_views(moment))))
        # No record has the other cards that were looked at, so none scores better for lacking them.
        return 0.0 if moment.obstacle.code == "unjudged.cards-unseen" else None

    def _missed_win(self, moment: Moment, win: Sequence[Step]) -> Verdict:
        views = [moment.view]
        if not moment.knows_hand:
            likely = self._likely_views(moment)
            views = [likely[n] for n in _FIRST_LOOK]
        options = [moment.played]
        rankings = (
            rank(v, moment.seat, options, self._effort, self._seed, None, options) for v in views
        )
        losses = [1 - ranked[0].chance for ranked in rankings if ranked] or [0.0]
        loss, hidden = round(min(losses), 4), fmean(losses) - min(losses)
        return Verdict(moment, win[0][1], 1.0, loss, missed_win=win, hidden_loss=hidden)

    def _ranked(
        self,
        moment: Moment,
        view: Table,
        effort: Effort,
        examined: Options = (),
        seed: int = 0,
    ) -> list[Ranked]:
        """The played move, and then the others, best first. With any `examined`, only those."""
        played = moment.played
        options = [played, *(examined or rivals_of(view, moment.seat, played))]
        ranked = rank(
            view, moment.seat, options, effort, self._seed + seed, examined=[played, *examined]
        )
        first = [each for each in ranked if each.choice == played]
        return first and first + [each for each in ranked if each.choice != played]

    def _by_known_hand(self, moment: Moment) -> Finding | None:
        ranked = self._ranked(moment, moment.view, self._effort)
        if not _loss(ranked) and (card := text_played(self._match, moment)):
            return Unjudged(moment, say("unjudged.unscripted", card=card.name), 0.0)
        if _all_alike(ranked):
            return None
        if not _loss(ranked):
            return Verdict(moment, moment.played, round(ranked[0].chance, 4), 0.0, _lead(ranked))
        return self._by_plain_option(moment, ranked)

    def _by_plain_option(self, moment: Moment, ranked: Sequence[Ranked]) -> Finding:
        """The verdict by the best option whose worth does not hang on a card's text."""
        (played, best, *others), loss = ranked, _loss(ranked)
        if not (card := text_at_stake(self._match, moment, played, best)):
            return Verdict(moment, best.choice, round(best.chance, 4), round(loss, 4))
        rivals = [each.choice for each in others if each.chance - played.chance >= ABOUT_AS_GOOD]
        if rivals:
            played, *others = self._ranked(
                moment, moment.view, self._effort, rivals[:_PLAIN_RIVALS]
            )
            for each in others:
                gain = round(each.chance - played.chance, 4)
                if gain >= ABOUT_AS_GOOD and not text_at_stake(self._match, moment, played, each):
                    hidden = max(loss - gain, 0.0)
                    return Verdict(moment, each.choice, round(each.chance, 4), gain, 0, (), hidden)
        return Unjudged(moment, say("unjudged.unscripted", card=card.name), loss)

    def _by_likely_hands(self, moment: Moment) -> Finding | None:
        """Only a proved option can be the better one, and it must be so with every hand tried."""
        views = self._likely_views(moment)
        rankings = self._first_look(moment, views)
        likely_loss, has_rivals = fmean(map(_loss, rankings)), len(moment.options) > 1
        is_idle = all(map(_all_alike, rankings)) or not all(rankings)
        if is_idle or (not has_rivals and likely_loss < _SLIGHT):
            return None
        best, loss, card = self._proved_better(moment, views, rankings)
        if card:
            return Unjudged(moment, say("unjudged.unscripted", card=card.name), likely_loss)
        depends = not has_rivals or median(map(_loss_by_omission, rankings)) >= _DEPENDS
        if depends and loss < GRADES["inaccuracy"]:
            return Unjudged(moment, say("unjudged.depends-on-hand"), likely_loss)
        chance = round(min(median(ranked[0].chance for ranked in rankings) + loss, 1.0), 4)
        return Verdict(moment, best, chance, loss, hidden_loss=max(likely_loss - loss, 0.0))

    def _first_look(self, moment: Moment, views: Sequence[Table]) -> list[list[Ranked]]:
        """A short search with a usual hand, and unless that finds no fault, with two more."""
        rankings = (self._ranked(moment, views[n], self._glance, seed=n) for n in _FIRST_LOOK)
        usual = next(rankings)
        may_be_faulted = any(_gain(usual, option) >= _SLIGHT for option in moment.options)
        side = moment.view.sides[moment.seat]
        is_nearly_known = 2 * len(side.known) >= side.hand  # Then accuracy may be given.
        return [usual, *rankings] if may_be_faulted or is_nearly_known else [usual]

    def _proved_better(
        self, moment: Moment, views: Sequence[Table], rankings: Sequence[Sequence[Ranked]]
    ) -> tuple[Choice | None, float, Card | None]:
        """The best proved option and its least gain; or else a card whose text is in the way."""
        card = text_played(self._match, moment)
        gains = [(min(_gain(r, option) for r in rankings), option) for option in moment.options]
        for gain, option in sorted(gains, key=lambda each: -each[0])[:_PLAIN_RIVALS]:
            if gain < _SLIGHT:
                break
            looks = [[each for each in rankings[0] if each.choice in (moment.played, option)]]
            if gain >= ABOUT_AS_GOOD:
                looks = [
                    self._ranked(moment, views[n], self._effort, [option], n) for n in _SECOND_LOOK
                ]
                gain = min(map(_loss, looks))
            if not (card := text_at_stake(self._match, moment, *looks[0])):
                return option if gain else moment.played, round(gain, 4), None
        return moment.played, 0.0, card

    def _likely_views(self, moment: Moment) -> list[Table]:
        """The view with each likely hand, from the one in which the played move looks best."""
        seat, played = moment.seat, moment.played
        views = self._likely_hands(seat).views(moment.view, moment.step - 1)
        network = shipped_network(moment.view.spec)
        before = network.chances(views, seat)
        after = [0.0] * len(views)
        if played:
            tables = [_after(view, played) for view in views]
            after = network.chances(tables, seat)
        order = sorted(range(len(views)), key=lambda n: before[n] - after[n])
        return [views[n] for n in order]


def _after(view: Table, choice: Choice) -> Table:
    try:
        return Branching(view, choice.seat, 0, 0).outcomes(view, choice, 0)[0]
    except Refusal:  # A user's scripts that never end.
        return view


def _loss(ranked: Sequence[Ranked]) -> float:
    return round(max(each.chance for each in ranked) - ranked[0].chance, 4) if ranked else 0.0


def _all_alike(ranked: Sequence[Ranked]) -> bool:
    return all(each.node is ranked[0].node for each in ranked)


def _lead(ranked: Sequence[Ranked]) -> float:
    played, *others = ranked
    apart = (each.chance for each in others if each.node.last() is not played.node.last())
    return round(played.chance - max(apart, default=played.chance), 4)


def _gain(ranked: Sequence[Ranked], option: Choice | None) -> float:
    return next((e.chance - ranked[0].chance for e in ranked if e.choice == option), 0.0)


def _loss_by_omission(ranked: Sequence[Ranked]) -> float:
    """The loss against any option but another card from the hand in place of the one played.

    A guessed hand often holds a better card, only because it was guessed.
    """
    played = ranked[0].choice
    if not (played and played.values and not isinstance(played.values[0], Piece)):
        return _loss(ranked)
    return _loss([ranked[0], *(e for e in ranked if not e.choice or e.choice.verb != played.verb)])
