"""Why a better line is better, from what differs between the tables on which two lines end."""

from collections import Counter
from collections.abc import Iterable, Iterator

from replay.engine.advice import Ranked
from replay.engine.network import CERTAIN, decided_chance, engine_spec_of
from replay.rules.game import Contrast, Side, Table
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term

_TOLD = 2


def reason_for(view: Table, seat: str, better: Ranked, played: Ranked) -> Message:
    if not view.turn:
        cards = [card.name for card in view.sides[seat].known]
        return say("why.redraw" if better.choice else "why.keep", cards=cards)
    ends = better.node.last().table, played.node.last().table
    won = [decided_chance(end, seat) if end.result else None for end in ends]
    if won[0] == 1 and (better.chance > CERTAIN or won[1] != 1):
        return say("why.wins" if better.chance > CERTAIN else "why.may-win")
    if won[1] == 0 and won[0] != 0:
        return say("why.loses")
    # Lines that end alike with the likeliest luck still differ in what their first step spends.
    told = _told(view, *ends, seat) or _told(view, better.node.table, played.node.table, seat)
    return say("sentences", sentences=told) if told and won[1] is None else say("why.odds")


def _told(view: Table, better: Table, played: Table, seat: str) -> list[Message]:
    found = [
        *_in_enemy_cards(better, played, OTHER[seat]),
        *_in_own_cards(view, better, played, seat),
        *engine_spec_of(view.game).contrasts(better, played, seat),
    ]
    found.sort(key=lambda contrast: -contrast.weight)
    return [each.message for each in found[:_TOLD] if each.weight * 3 >= found[0].weight]


def _names(cards: Iterable[Card]) -> Counter[str]:
    return Counter(card.name for card in cards)


def _in_play(table: Table, seat: str) -> Counter[str]:
    return _names(piece.card for piece in table.sides[seat].play)


def _only_in_each(
    one: Counter[str], other: Counter[str], among: Counter[str]
) -> tuple[list[str], list[str]]:
    return [*((one - other) & among).elements()], [*((other - one) & among).elements()]


def _in_enemy_cards(better: Table, played: Table, enemy: str) -> Iterator[Contrast]:
    left, was = _in_play(better, enemy), _in_play(played, enemy)
    spared, gone = _only_in_each(left, was, left + was)
    if gone and spared:
        yield Contrast(1, say("why.removes-instead", cards=gone, others=spared))
    elif gone:
        zone = term(better.spec.play)
        yield Contrast(1.6 * len(gone), say("why.removes", cards=gone, zone=zone))
    if (fewer := played.sides[enemy].hand - better.sides[enemy].hand) > 0:
        yield Contrast(0.4, say("why.discards", more=fewer))


def _in_own_cards(view: Table, better: Table, played: Table, seat: str) -> Iterator[Contrast]:
    """Only cards that the player knew of are named: a line may also hold one that was sampled."""
    zone, own, was = term(view.spec.play), better.sides[seat], played.sides[seat]
    there, side = _in_play(view, seat), view.sides[seat]
    known = there + _names(side.known) + _names(filter(None, side.pile))
    gained, lost = _only_in_each(_in_play(better, seat), _in_play(played, seat), known)
    saved = [*((there - _in_play(played, seat)) & Counter(gained)).elements()]
    if saved:
        yield Contrast(1.5 * len(saved), say("why.saves", cards=saved, zone=zone))
    elif gained and lost:
        weight = 0.5 + max(0, len(gained) - len(lost))
        yield Contrast(weight, say("why.instead", cards=gained, others=lost, zone=zone))
    elif gained:
        yield Contrast(1.5 * len(gained), say("why.adds", cards=gained, zone=zone))
    kept, spent = _only_in_each(_names(own.known), _names(was.known), known)
    # A copy that the line plays is not kept, though a sampled draw may bring another.
    kept = [*(Counter(kept) & (known - (_in_play(better, seat) - there))).elements()]
    if (drawn := _out_of_deck(own) - _out_of_deck(was)) > 0:
        yield Contrast(0.8, say("why.draws", more=drawn))
    if kept and not (gained and set(kept) <= set(lost)):  # Or it would be said twice.
        code = "why.holds-instead" if spent else "why.holds"
        yield Contrast(0.4 if spent else 0.7, say(code, cards=kept, others=spent))
    elif own.hand > was.hand and drawn <= 0:
        yield Contrast(0.6, say("why.more-cards", more=own.hand - was.hand))


def _out_of_deck(side: Side) -> int:
    return side.hand + len(side.play) + len(side.pile)
