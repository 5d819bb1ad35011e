"""A table in a few lines of plain text."""

from collections.abc import Iterator, Mapping, Sequence

from replay.narration.captions import result_message
from replay.rules.answers import wording_of
from replay.rules.pieces import Piece
from replay.rules.table import Table
from schemas.games.shape import UNSEEN
from schemas.model.cards import Card
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import word


def table_text(table: Table, players: Mapping[str, str], language: str) -> str:
    shown = {seat: excerpt(name) for seat, name in players.items()}
    return "\n".join(word(line, language, shown) for line in _lines(table))


def standing_of(table: Table) -> Message:
    """Whose turn it is, or how the match has ended."""
    if table.result:
        return say("table.over", turn=table.turn, result=result_message(table.result))
    return (
        say("table.turn", turn=table.turn, seat=table.active) if table.turn else say("table.set-up")
    )


def _lines(table: Table) -> Iterator[Message]:
    shape = table.shape
    yield say("table.title", game=say(f"{shape.name}.title"), standing=standing_of(table))
    for seat, side in table.sides.items():
        numbers = {track: f"{side.tracks[track]}/{goal}" for track, goal in shape.tracks.items()}
        numbers |= {"hand": str(side.hand), "deck": str(side.deck)}
        numbers |= {shape.leader: _name(side.leader)} if side.leader else {}
        parts = [say("table.number", name=term(name), value=each) for name, each in numbers.items()]
        yield say("table.seat", seat=seat, numbers=parts)
        zones: Mapping[str, Sequence[object]] = {
            "hand": list(map(_name, side.known)),
            shape.play: list(map(_piece, side.play)),
            shape.pile: list(map(_name, side.pile)),
        }
        for zone, cards in zones.items():
            if cards or zone != "hand":
                yield say("table.zone", zone=term(zone), cards=cards or "–")
    if fighters := table.fighters():
        names = [_name(piece.card) for piece in fighters]
        yield say("table.fight", fight=term(shape.fight), fighters=" → ".join(names))
    if task := table.question:
        yield say("table.question", seat=task.seat, question=wording_of(table, task))


def _name(card: Card | None) -> str:
    return excerpt(card.name) if card else UNSEEN


def _piece(piece: Piece) -> Message:
    numbers = "/".join(str(piece.stat(stat)) for stat in piece.card.stats)
    return say(
        "table.resting" if piece.resting else "table.ready", card=_name(piece.card), numbers=numbers
    )
