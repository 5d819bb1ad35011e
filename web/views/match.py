"""A match made ready to draw: its cards, and a board with a caption for every step.

Pieces are numbered by the step that brought them in, as this view counts steps: an action's own
identity would tell how many hidden events came before it.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from replay.editing.sheet_writer import line_of
from replay.match.frames import Frame
from replay.match.player_names import seat_names
from replay.match.playthrough import used_names
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import arithmetic, caption, result_message
from replay.narration.history import Correction, history
from replay.narration.replay_json import TableJson, replay_json, turn_json
from replay.rules.answers import wording_of
from replay.rules.facts import Fact, Moved
from replay.rules.game import Fight, Table, Task, Value
from replay.rules.picking import HIDDEN
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.model.events import ORGANISER, player_in
from schemas.model.header import Result
from schemas.notation.action_lines import write_marked
from schemas.text.spelling import fold
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from web.views.cards import card_json
from web.views.json_forms import (
    BoardJson,
    CardJson,
    CorrectionJson,
    EndingJson,
    FightJson,
    HeadingJson,
    MoveValue,
    PieceJson,
    QuestionJson,
    SideJson,
    StepJson,
)


class MatchView:
    def __init__(self, match: ReplayedMatch, language: str) -> None:
        self.match = match
        self.language = language
        self.numbers: Mapping[int, int] = {f.step.id: n for n, f in enumerate(match.frames, 1)}

    def word(self, message: Message) -> str:
        return word(message, self.language, seat_names(self.match.header))

    def heading(self) -> HeadingJson:
        header, result = self.match.header, self.match.result
        return {
            "id": header.id,
            "game": header.game,
            "players": seat_names(header),
            "first": header.first or None,
            "goals": self.match.cards.spec.tracks,
            "outcome": self.word(result_message(result)) if result else None,
            "ending": self._ending(result) if result else None,
            "notes": self._notes(0),
        }

    def _ending(self, result: Result) -> EndingJson:
        winners = [frame for frame in self.match.frames if frame.step.action.seat == result.winner]
        card = next(filter(None, (frame.card for frame in reversed(winners))), None)
        return {"winner": result.winner, "reason": result.reason, "card": card.id if card else None}

    def cards(self) -> dict[str, CardJson]:
        match, used = self.match, used_names(self.match)

        def cards(
            earlier: tuple[set[str], dict[str, CardJson]] | None,
        ) -> tuple[set[str], dict[str, CardJson]]:
            if earlier and earlier[0] == used:
                return earlier
            shown = (card for card in match.cards if fold(card.name) in used)
            return used, {c.id: card_json(match.cards.spec, c, self.language) for c in shown}

        return match.cached_update(("cards", self.language), cards)[1]

    def step(self, number: int) -> StepJson:
        frame = self.match.frames[number - 1]
        line = line_of(self.match, frame)
        shown: StepJson = {
            "step": number,
            "turn": frame.before.turn,
            "seat": line.action.seat,
            "line": write_marked(self.match.cards.spec, line),
            "caption": caption(frame, self.language, self.match.header.players),
            "adjustment": line.action.verb in frame.table.spec.adjustments,
            "corrected": frame.step.written != frame.step.id,
            "breaches": [self.word(breach) for breach in frame.breaches],
            "unfit": bool(frame.unfit),
            "unanswered": self._unanswered(frame),
            "notes": list(line.notes),
        }
        if frame.unfit:
            shown["shown"] = write_marked(self.match.cards.spec, line, self.language)
        if line.inferred:
            shown["inferred"] = True
        if line.at is not None:
            shown["at"] = line.at
        return shown

    def redacted_caption(self, frame: Frame) -> str:
        """Of a private step, for those who do not know its seat's secrets."""
        action = frame.step.action
        if frame.unfit or action.verb == "holds":
            code = "hand-noted" if action.verb == "holds" else "answer-noted"
            return self.word(say(code, seat=action.seat))
        unnamed = replace(frame, facts=[_unnamed(fact) for fact in frame.facts])
        return caption(unnamed, self.language, self.match.header.players)

    def named(self, value: Value) -> MoveValue:
        """A piece by its number, and a card by its id."""
        if isinstance(value, Piece):
            return self.numbers[value.identity]
        assert not isinstance(value, list), "Only an adjustment lists cards, and none is offered."
        return value.id if isinstance(value, Card) else value

    def steps(self) -> Sequence[StepJson]:
        return self.match.cached_per_step(("steps", self.language), self.step)

    def corrections(self) -> list[CorrectionJson]:
        return [self.correction(correction) for correction in history(self.match)]

    def correction(self, correction: Correction) -> CorrectionJson:
        return {
            "text": self.word(correction.message),
            "step": self.numbers.get(correction.step),
            "time": correction.time,
            "by": _kind_of(correction.author),
        }

    def board(self, table: Table) -> BoardJson:
        return {
            "turn": table.turn,
            "active": table.active,
            "inGap": table.in_gap,
            "question": self.question(table, table.question) if table.question else None,
            "fight": self._fight(table, table.fight) if table.fight else None,
            "A": self._side(table, "A"),
            "B": self._side(table, "B"),
        }

    def question(self, table: Table, task: Task) -> QuestionJson:
        return {"seat": task.seat, "text": self.word(wording_of(table, task))}

    def _fight(self, table: Table, fight: Fight) -> FightJson:
        return {
            "seat": fight.seat,
            "attacker": self.numbers[fight.attacker],
            "defender": self.numbers.get(fight.defender),
            "sums": [arithmetic(piece, table.spec.strength) for piece in table.fighters()],
        }

    def _side(self, table: Table, seat: str) -> SideJson:
        side = table.sides[seat]
        return {
            "hand": side.hand,
            "deck": side.deck,
            "known": [card.id for card in side.known],
            "play": [self._piece(table, piece) for piece in side.play],
            "pile": [card.id if card else None for card in side.pile],
            "leader": side.leader.id if side.leader else None,
            "gauges": table.game.gauges(table, seat),
        }

    def _piece(self, table: Table, piece: Piece) -> PieceJson:
        tally = table.sides[piece.seat].tally  # A tally named after a number boosts the whole side.
        return {
            "id": self.numbers[piece.identity],
            "card": piece.card.id,
            "resting": piece.resting,
            "acted": piece.acted,
            "stats": {stat: piece.stat(stat) + tally.get(stat, 0) for stat in piece.card.stats},
        }

    def _notes(self, identity: int) -> list[str]:
        return [note.text for note in self.match.record.notes.get(identity, ())]

    def _unanswered(self, frame: Frame) -> list[str]:
        questions = [wording_of(frame.before, task) for task in frame.unanswered]
        return [self.word(say("left-unanswered", question=question)) for question in questions]


def _kind_of(author: str) -> str:
    return "organiser" if author == ORGANISER else "player" if player_in(author) else "scorer"


def _unnamed(fact: Fact) -> Fact:
    if isinstance(fact, Moved) and fact.source in HIDDEN and fact.to in HIDDEN:
        return replace(fact, card=None)
    return fact


def match_json(view: ReplayedMatch, language: str) -> dict[str, object]:
    def turns(known: list[TableJson] | None) -> list[TableJson]:
        later = view.turn_starts[len(known or ()) :]
        return [*(known or ()), *(turn_json(table) for _, table in later)]

    about = {"id": view.header.id, "players": view.header.players}
    replay = replay_json(view, view.cached_update("turns", turns))
    return {**about, **replay, "steps": MatchView(view, language).steps()}
