"""Judges a choice whose hand the record lacks, by searching it with each of some likely hands.

The search uses up to six of the guessed hands, including those that suit the played move best. The
loss is the least that it finds, so a move is graded only if it is bad with all of them. The better
line uses only cards that are proved to have been held.
"""

from functools import cached_property
from statistics import fmean, median

from replay.analysis.card_text import text_at_stake, text_played
from replay.analysis.corrections import is_played_out
from replay.analysis.likely_hands import LikelyHands
from replay.analysis.moments import Moment
from replay.analysis.rankings import Ranking, ranking_of
from replay.analysis.verdicts import ABOUT_AS_GOOD, GRADES, Finding, Unjudged, Verdict
from replay.engine.advice import Effort, Ranked, options_of
from replay.engine.network import engine_spec_of, shipped_network
from replay.engine.successors import Branching, Options
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Choice, Table
from schemas.model.cards import Card
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

LIKELY_HANDS = 24
# Places among the likely hands, which run from the one that suits the played move best.
_FIRST_LOOK, _SECOND_LOOK = (12, 0, 20), (1, 6, 16)
_SLIGHT = 0.005
_MAIN_CAUSE = 0.6  # The share of a loss from which an unused card counts as its cause.
_RIVALS = 3  # How many proved options are tried, if the best ones hang on a card's text.


class UnknownHand:
    """A choice made with a hand that the record lacks. A fault must show with every hand tried."""

    def __init__(
        self, match: ReplayedMatch, moment: Moment, hands: LikelyHands, effort: Effort, seed: int
    ) -> None:
        self._match, self._moment, self._effort, self._seed = match, moment, effort, seed
        self._views = _kindest_first(moment, hands.views(moment.view, moment.step - 1))

    @cached_property
    def first_look(self) -> list[Ranking]:
        """A short search with a usual hand, and unless that finds no fault, with two more."""
        moment, effort = self._moment, Effort(self._effort.tables // 4, self._effort.samples // 2)
        usual = self._rankings(_FIRST_LOOK[:1], effort)
        side = moment.view.sides[moment.seat]
        is_nearly_known = 2 * len(side.known) >= side.hand  # Then luck may be given.
        if is_nearly_known or any(self._fault(each) >= _SLIGHT for each in usual):
            return usual + self._rankings(_FIRST_LOOK[1:], effort)
        return usual

    @property
    def likely_loss(self) -> float:
        return fmean([each.loss for each in self.first_look] or [0.0])

    def finding(self) -> Finding | None:
        moment, looks, likely = self._moment, self.first_look, self.likely_loss
        has_rivals = len(moment.options) > 1
        if all(each.is_all_alike for each in looks) or (not has_rivals and likely < _SLIGHT):
            return None
        best, loss, card = self._proved_better()
        # A turn with nothing else to do may not have been logged, unless the result bears it out.
        is_sure = has_rivals or is_played_out(self._match)
        verb, by_hand = self._better_from_hand() if is_sure else ("", 0.0)
        if verb and by_hand >= _MAIN_CAUSE * loss:
            best, loss, card = None, max(loss, by_hand), None
        else:
            verb = ""
        if card:
            return Unjudged(moment, say("unjudged.unscripted", card=card.name), likely)
        depends = not has_rivals or median(map(self._fault, looks)) >= GRADES["inaccuracy"]
        if depends and loss < GRADES["inaccuracy"]:
            return Unjudged(moment, say("unjudged.depends-on-hand"), likely)
        chance = round(min(median(each.played.chance for each in looks) + loss, 1.0), 4)
        return Verdict(
            moment, best, chance, loss, hidden_loss=max(likely - loss, 0), from_hand=verb
        )

    def _rankings(
        self, places: tuple[int, ...], effort: Effort, rivals: Options = ()
    ) -> list[Ranking]:
        found = (
            ranking_of(self._moment, self._views[place], effort, self._seed + place, rivals)
            for place in places
        )
        return [each for each in found if each]

    def _fault(self, ranking: Ranking) -> float:
        """The loss against any option but a guessed card in place of the one that was played.

        A guessed hand often holds a better card, only because it was guessed.
        """
        played, proved = self._moment.played, self._moment.options
        fair = (e for e in ranking.others if e.choice in proved or _verb(e.choice) != _verb(played))
        return max(map(ranking.gain_of, fair), default=0.0)

    def _proved_better(self) -> tuple[Choice | None, float, Card | None]:
        """The best proved option and its least gain; or else a card whose text is in the way."""
        moment, looks = self._moment, self.first_look
        card = text_played(self._match, moment)
        gains = [(min(r.gain_of(r.find(each)) for r in looks), each) for each in moment.options]
        for glimpsed, option in sorted(gains, key=lambda each: -each[0])[:_RIVALS]:
            if glimpsed < _SLIGHT:
                break
            is_serious = glimpsed >= ABOUT_AS_GOOD
            tried = self._rankings(_SECOND_LOOK, self._effort, [option]) if is_serious else looks
            card = text_at_stake(self._match, moment, tried[0].played, tried[0].find(option))
            if not card:
                tried = [*tried, *self._without_guessed_rivals(option)]
                gain = min(each.gain_of(each.find(option)) for each in tried)
                return (option, gain, None) if gain > 0 else (moment.played, 0.0, None)
        return moment.played, 0.0, card

    def _without_guessed_rivals(self, option: Choice | None) -> list[Ranking]:
        """A search with no guessed card of the played card's kind, if one was played from the hand.

        Otherwise any move that comes first would gain, by going on to a better card that was only
        guessed.
        """
        moment, view = self._moment, self._views[_FIRST_LOOK[0]].copy()
        values = moment.played.values if moment.played else ()
        if not (kinds := {each.kind for each in values if isinstance(each, Card)}):
            return []
        side, proved = view.sides[moment.seat], moment.view.sides[moment.seat].known
        guessed = (card for card in side.known if card.kind not in kinds)
        side.known = (*(card for card in proved if card.kind in kinds), *guessed)
        ranking = ranking_of(moment, view, self._effort._replace(replies=0), self._seed, [option])
        return [ranking] if ranking else []

    def _better_from_hand(self) -> tuple[str, float]:
        """The verb by which some card of every hand earns the played move a grade, if there is one.

        That the player used no such card suggests that they had none, so the kindest hands count.
        """
        played, guessed = self._moment.played, self._guessed(self.first_look[0])
        is_from_hand = played and any(isinstance(value, Card) for value in played.values)
        if is_from_hand or not guessed or text_played(self._match, self._moment):
            return "", 0.0
        seat = self._moment.seat
        offered = set.intersection(*({*map(_verb, options_of(v, seat))} for v in self._views))
        if not (verb := next((v for e in guessed if (v := _verb(e.choice)) in offered), "")):
            return "", 0.0

        def least_gain(rankings: list[Ranking]) -> float:
            found = ([e for e in self._guessed(r) if _verb(e.choice) == verb] for r in rankings)
            return min(r.gain_of(f[0]) if f else 0.0 for r, f in zip(rankings, found, strict=True))

        if least_gain(self.first_look) < GRADES["inaccuracy"]:
            return "", 0.0
        gain = least_gain(self.first_look + self._rankings(_SECOND_LOOK[:2], self._effort))
        return (verb, gain) if gain >= GRADES["inaccuracy"] else ("", 0.0)

    def _guessed(self, ranking: Ranking) -> list[Ranked]:
        """The options, best first, that use a guessed card by a verb that no proved option has."""
        proved = {_verb(each) for each in self._moment.options}
        text_used = engine_spec_of(self._moment.view.game).text_used
        guessed = (each for each in ranking.others if _verb(each.choice) not in proved)
        return [each for each in guessed if each.choice and not text_used(each.choice)]


def _verb(choice: Choice | None) -> str:
    return choice.verb if choice else ""


def _kindest_first(moment: Moment, views: list[Table]) -> list[Table]:
    """Sort the views by how much the network, with no search, thinks that the played move lost."""
    seat, played, network = moment.seat, moment.played, shipped_network(moment.view.spec)
    before, after = network.chances(views, seat), [0.0] * len(views)
    if played:
        after = network.chances([_after(view, played) for view in views], seat)
    return [views[n] for n in sorted(range(len(views)), key=lambda n: before[n] - after[n])]


def _after(view: Table, choice: Choice) -> Table:
    try:
        return Branching(view, choice.seat, 0, 0).outcomes(view, choice, 0)[0]
    except Refusal:  # A user's scripts that never end.
        return view
