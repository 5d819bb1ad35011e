"""A table in a few lines of plain text."""

from collections.abc import Iterator, Mapping

from replay.narration.captions import result_message
from replay.rules.answers import wording_of
from replay.rules.game import Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, UNSEEN
from schemas.model.cards import Card
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import word


def table_text(table: Table, players: Mapping[str, str], language: str) -> str:
    shown = {seat: excerpt(name) for seat, name in players.items()}
    return "\n".join(word(line, language, shown) for line in _lines(table))


def _standing(table: Table) -> Message:
    """Whose turn it is, or how the match has ended."""
    if table.result:
        return say("table.over", turn=table.turn, result=result_message(table.result))
    return (
        say("table.turn", turn=table.turn, seat=table.active) if table.turn else say("table.set-up")
    )


def _lines(table: Table) -> Iterator[Message]:
    spec = table.spec
    yield say("table.title", game=say(f"{spec.name}.title"), standing=_standing(table))
    for seat, side in table.sides.items():
        numbers = {track: f"{side.tracks[track]}/{goal}" for track, goal in spec.tracks.items()}
        numbers |= {"hand": str(side.hand), "deck": str(side.deck)}
        numbers |= {spec.leader: _name(side.leader)} if side.leader else {}
        parts = [say("table.number", name=term(name), value=each) for name, each in numbers.items()]
        yield say("table.seat", seat=seat, numbers=parts)
        if side.known:
            yield say("table.known", cards=list(map(_name, side.known)))
        yield say("table.zone", zone=term(spec.play), cards=list(map(_piece, side.play)) or "–")
        yield say("table.zone", zone=term(spec.pile), cards=list(map(_name, side.pile)) or "–")
    if table.fight:
        attacker, *defender = (_name(piece.card) for piece in table.fighters())
        target = defender or say("table.player", seat=OTHER[table.fight.seat])
        yield say("table.fight", fight=term(spec.fight), card=attacker, target=target)
    if task := table.question:
        yield say("table.question", seat=task.seat, question=wording_of(table, task))


def _name(card: Card | None) -> str:
    return excerpt(card.name) if card else UNSEEN


def _piece(piece: Piece) -> Message:
    numbers = "/".join(str(piece.stat(stat)) for stat in piece.card.stats)
    return say(
        "table.resting" if piece.resting else "table.ready", card=_name(piece.card), numbers=numbers
    )
