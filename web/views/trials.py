"""A trial of a deck: whom it is played against, and its figures so far."""

from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

from recorder.reviews.trials import Trial, TrialDeck, TrialLabels, TrialPlan, TrialRound
from recorder.statistics.figures import LISTED, Cell, Figure, heads
from recorder.statistics.of_decks import KnownList, cards_of, known_lists
from recorder.statistics.selection import Selection
from replay.analysis.rates import FEW, Rate, Z
from replay.engine.network import engine_spec_of
from replay.games import GAMES
from replay.games.deck_check import broken_rules
from schemas.model.cards import Catalogue
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal
from web.http.site import site
from web.views.decks import readable_decks

ROUNDS = 240
_OPPONENTS = 6


def _listed(chosen: Selection, cards: Catalogue, known: KnownList) -> TrialDeck | None:
    """None if today's catalogue cannot play it."""
    listed = cards_of(chosen, known)
    leader = next((card.name for card in listed if card.kind == cards.spec.leader), "")
    deck = [card for card in listed if card.kind != cards.spec.leader]
    return None if broken_rules(cards, deck, leader) else TrialDeck(deck, leader)


def _opponents(cards: Catalogue) -> tuple[list[tuple[Message, TrialDeck]], bool]:
    """The lists most played here, and whether there were any. The index holds only open ones."""
    game = cards.spec.name
    with site().store.selecting((("game", game),)) as chosen:
        uses = chosen.index.lists.uses(chosen.narrowed(chosen.seats, LISTED))
        saved = [deck for deck in readable_decks() if deck.game == game]
        lists = {known.id: known for known in reversed(known_lists(chosen, saved))}
        in_order = sorted(lists.values(), key=lambda known: (-uses[known.id], known.id))
        playable = [(k, listed) for k in in_order if (listed := _listed(chosen, cards, k))]
    met = [(known, listed) for known, listed in playable if uses[known.id]]
    return [(known.label, listed) for known, listed in (met or playable)[:_OPPONENTS]], bool(met)


def trial_of(asker: str, cards: Catalogue, changed: TrialDeck, saved: TrialDeck | None) -> Trial:
    """`saved` is played too, if it is legal and differs."""
    is_unscripted = engine_spec_of(GAMES[cards.spec.name]).is_unscripted
    if broken := broken_rules(cards, changed.cards, changed.leader):
        raise Refusal("trial-illegal", causes=list(broken))
    opponents, were_met = _opponents(cards)
    if not opponents:
        raise Refusal("no-opponents")
    tried = {"trial.this": changed}
    differs = saved and (sorted(saved.cards), saved.leader) != (
        sorted(changed.cards),
        changed.leader,
    )
    if saved and differs and not broken_rules(cards, saved.cards, saved.leader):
        tried = {"trial.saved": saved, "trial.changed": changed}
    lists = [*tried.values(), *(listed for _, listed in opponents)]
    used = {cards.find(name, kind).id for each in lists for name, kind, _ in each.cards}
    blank = [card.name for card in cards if card.id in used and is_unscripted(card)]
    cautions = []
    if blank:
        cautions.append(say("trial.unscripted", cards=blank))
    if not were_met:
        cautions.append(say("trial.stand-ins"))
    written = [dict(card.written) for card in cards]
    plan = TrialPlan(cards.spec.name, written, lists[: len(tried)], lists[len(tried) :], ROUNDS)
    labels = TrialLabels(list(map(say, tried)), [name for name, _ in opponents], cautions)
    return Trial(asker, plan, labels)


def trial_figure(trial: Trial, rounds: Sequence[TrialRound]) -> Figure:
    def row(name: Message, played: Sequence[TrialRound]) -> list[Cell]:
        decks = range(len(trial.labels.tried))
        wins = ([each.winners[deck] for each in played].count("A") for deck in decks)
        return [Cell(name), *(Cell(Rate(count, len(played))) for count in wins)]

    rows = [
        row(name, [each for each in rounds if each.opponent == at])
        for at, name in enumerate(trial.labels.opponents)
    ]
    return Figure(
        [*heads("opposing-deck"), *trial.labels.tried], [row(say("trial.all"), rounds), *rows]
    )


def trial_verdict(trial: Trial, rounds: Sequence[TrialRound]) -> Iterator[Message]:
    """The difference is taken round by round, since both versions had that round's seed."""
    if len(trial.labels.tried) < 2 or len(rounds) < FEW or not trial.is_over:
        return
    points = [[100 if winner == "A" else 0 for winner in each.winners] for each in rounds]
    gains = [changed - saved for saved, changed in points]
    change, spread = fmean(gains), Z * stdev(gains) / len(gains) ** 0.5
    low, high = change - spread, change + spread
    code = "trial.better" if low > 0 else "trial.worse" if high < 0 else "trial.unclear"
    yield say(code, change=round(change), low=round(low), high=round(high))
