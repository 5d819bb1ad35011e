"""Why a better line is better: what it gains over the real one, and what it gives up."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.claims import SWAP, claims_for, ends_alike
from replay.analysis.coaching.mistakes import Mistake
from replay.analysis.verdicts import Verdict
from replay.engine.network import engine_spec_of
from replay.games import coaching_of
from replay.rules.coaching import Claim, Comparison, ShownLine
from replay.rules.facts import JankenWon
from schemas.games.spec import OTHER
from schemas.wording.messages import Message, say

_TOLD = 2  # Gains, and as many prices.
_MINOR = 3  # A claim that is worth this many times less than the best gain is left out.


class Reason(NamedTuple):
    text: Message
    gains: Sequence[Claim] = ()  # Those that the text tells, as are the next.
    prices: Sequence[Claim] = ()


def wins(line: ShownLine) -> bool:
    return bool(line.end.result and line.end.result.winner == line.seat)


def _loses(line: ShownLine) -> bool:
    result = line.end.result
    return bool(result and result.winner == OTHER[line.seat] and not line.moves("concede"))


def reason_for(mistake: Mistake) -> Reason:
    verdict, comparison, cause, _ = mistake
    view, better, played = comparison
    if not view.turn:
        cards = [card.name for card in view.sides[better.seat].known]
        return Reason(say("why.redraw" if better.first else "why.keep", cards=cards))
    if verdict.missed_win or (wins(better) and not wins(played)):
        return Reason(_of_a_win(verdict, comparison))
    if wins(played):
        return Reason(say("why.came-off"))
    if _loses(played) and not _loses(better):
        return Reason(say("why.loses"))
    gains = _gains(claims_for(view, better, played), cause.shown_by if cause.is_oversight else ())
    if not gains and not played.is_whole:
        return Reason(say("why.cut-short"))
    if not gains and _was_lucky(comparison):
        return Reason(say("why.came-off"))
    if not gains and ends_alike(better, played):
        return Reason(say("why.later"))
    prices = _prices(gains, claims_for(view, played, better))
    first = "why.gain-with-luck" if needs_luck(comparison) else "why.gain"
    told = [
        *(say(c, what=e.worded("gain")) for c, e in zip((first, "why.also"), gains, strict=False)),
        *(
            say(code, what=each.worded("price"))
            for code, each in zip(("why.price", "why.and"), prices, strict=False)
        ),
    ]
    if not gains:
        told.insert(0, say("why.pays-later"))
    elif (
        _best_worth(gains) <= SWAP
    ):  # One card for another: only the engine can say which is better.
        told.append(say("why.on-balance"))
    return Reason(say("sentences", sentences=told), gains, prices)


def _subject(claim: Claim) -> str:
    """Every claim about a card that stays in the hand has one subject."""
    return "keeps" if claim.code.startswith("keeps") else claim.code


def _best_worth(claims: Sequence[Claim]) -> float:
    return max((claim.worth for claim in claims), default=0.0)


def _not_retold(claims: Sequence[Claim], by: Sequence[Claim]) -> list[Claim]:
    retold = [(each.retells, each.about) for each in by]
    return [claim for claim in claims if (claim.code, claim.about) not in retold]


def _gains(claims: Sequence[Claim], overlooked: Sequence[str]) -> list[Claim]:
    """The weightiest gains. What an oversight missed is always one of them, however small."""
    by_subject: dict[str, Claim] = {}
    for claim in _not_retold(claims, claims):
        if claim.worth * _MINOR >= claims[0].worth:
            by_subject.setdefault(_subject(claim), claim)
    told = [*by_subject.values()][:_TOLD]
    missed = [claim for claim in claims if claim.code in overlooked]
    if missed and not any(claim in told for claim in missed):
        told = [missed[0], *told][:_TOLD]
    return told


def _prices(gains: Sequence[Claim], claims: Sequence[Claim]) -> list[Claim]:
    told = [
        claim
        for claim in _not_retold(claims, [*gains, *claims])
        if claim.is_always_told or claim.worth * _MINOR >= _best_worth(gains or claims)
    ]
    return sorted(told, key=lambda claim: not claim.is_always_told)[:_TOLD]


def _jankens_won(line: ShownLine) -> int:
    return sum(fact.seat == line.seat for fact in line.facts(JankenWon))


def needs_luck(comparison: Comparison) -> bool:
    """Whether the better line wins a janken that the real one does not."""
    return _jankens_won(comparison.better) > _jankens_won(comparison.played)


def _was_lucky(comparison: Comparison) -> bool:
    return _jankens_won(comparison.played) > _jankens_won(comparison.better)


def unscripted_in_play(comparison: Comparison) -> list[str]:
    """The cards in play during the better line whose text has no script, and so might forbid it."""
    spec = engine_spec_of(comparison.view.game)
    cards = (piece.card for step in comparison.better.steps for piece in step.before.pieces)
    unread = (card for card in cards if spec.is_unscripted(card) and not spec.is_surprise(card))
    return list(dict.fromkeys(card.name for card in unread))


def _of_a_win(verdict: Verdict, comparison: Comparison) -> Message:
    if not verdict.missed_win:
        return say("why.may-win")
    proviso = coaching_of(comparison.view.game).proviso(comparison.better)
    unread = unscripted_in_play(comparison)
    told = [proviso or say("why.wins-by-the-rules" if unread else "why.wins")]
    told += [say("why.barring-text", cards=unread)] if unread else []
    told += [say("why.won-by-luck")] if wins(comparison.played) else []
    return say("sentences", sentences=told)
