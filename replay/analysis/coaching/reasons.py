"""Why a better line is better: what it gains over the real one, and what it gives up."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.claims import SWAP, claims_for
from replay.analysis.verdicts import Verdict
from replay.engine.network import engine_spec_of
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


def reason_for(verdict: Verdict, comparison: Comparison) -> Reason:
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
    gains = _gains(claims_for(view, better, played))
    if not gains and not played.is_whole:
        return Reason(say("why.cut-short"))
    if not gains:
        return Reason(say("why.came-off" if _was_lucky(comparison) else "why.later"))
    prices = _prices(gains, claims_for(view, played, better))
    first = "why.gain-with-luck" if needs_luck(comparison) else "why.gain"
    told = [
        *(say(c, what=e.worded("gain")) for c, e in zip((first, "why.also"), gains, strict=False)),
        *(
            say(code, what=each.worded("price"))
            for code, each in zip(("why.price", "why.and"), prices, strict=False)
        ),
    ]
    if gains[0].worth <= SWAP:  # One card for another: only the engine can say which is better.
        told.append(say("why.on-balance"))
    return Reason(say("sentences", sentences=told), gains, prices)


def _subject(claim: Claim) -> str:
    """Every claim about a card that stays in the hand has one subject."""
    return "keeps" if claim.code.startswith("keeps") else claim.code


def _gains(claims: Sequence[Claim]) -> list[Claim]:
    by_subject: dict[str, Claim] = {}
    for claim in claims:
        if claim.worth * _MINOR >= claims[0].worth:
            by_subject.setdefault(_subject(claim), claim)
    return [*by_subject.values()][:_TOLD]


def _prices(gains: Sequence[Claim], claims: Sequence[Claim]) -> list[Claim]:
    """The prices worth telling. That a played card leaves the hand is not one of them."""
    is_played = any(gain.code == "adds" for gain in gains)
    told = [
        claim
        for claim in claims
        if claim.is_always_told
        or (claim.worth * _MINOR >= gains[0].worth and not (is_played and claim.code == "keeps"))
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
    proviso = engine_spec_of(comparison.view.game).coaching.proviso(comparison.better)
    unread = unscripted_in_play(comparison)
    told = [proviso or say("why.wins-by-the-rules" if unread else "why.wins")]
    told += [say("why.barring-text", cards=unread)] if unread else []
    told += [say("why.won-by-luck")] if wins(comparison.played) else []
    return say("sentences", sentences=told)
