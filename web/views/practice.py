"""A match against the engine as its page shows it: the latest moves, and what may be chosen."""

from typing import NamedTuple, TypedDict

from msgspec.structs import replace

from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption
from replay.practice.deal import ENGINE, HUMAN
from replay.practice.playing import PracticeMatch
from replay.rules.facts import Buried, Looked
from replay.rules.game import Choice, LawfulAction, Table
from schemas.model.cards import Card
from schemas.wording.messages import say, term
from web.views.cards import card_json
from web.views.json_forms import BoardJson, CardJson, HeadingJson, Seat
from web.views.lines import MoveJson, MoveView, cards_on


class PlayedJson(TypedDict):
    seat: Seat
    turn: int
    caption: str
    board: BoardJson | None  # None if the page has shown this move already.


class PracticeJson(TypedDict):
    heading: HeadingJson
    head: int
    board: BoardJson
    cards: dict[str, CardJson]
    played: list[PlayedJson]  # Every move so far.
    prompt: str  # What the human is asked, if their own turn's moves do not speak for themselves.
    moves: list[MoveJson]
    lookedAt: list[str]  # The hidden cards that the open question shows.
    toBury: int
    isEnginesMove: bool
    hasWon: bool


class _Move(NamedTuple):
    """A step, with the `holds` steps that follow it."""

    frame: Frame
    hands: list[Frame]


def choice_of(option: LawfulAction | None) -> Choice | None:
    return Choice(option.action.seat, option.action.verb, option.values) if option else None


class PracticeView(MoveView):
    """The stored steps hold nothing that the human may not know, so none of them is redacted."""

    def __init__(self, match: ReplayedMatch, language: str) -> None:
        super().__init__(match, language)
        self._practice = PracticeMatch(match)

    def json(self, shown_head: int) -> PracticeJson:
        """`shown_head` is the head that the page last had. Each move since then has its board."""
        match, practice, table = self.match, self._practice, self.match.table
        choices = list(map(choice_of, practice.choices()))
        moves = self._moves()
        tables = [each.frame.table for each in moves if each.frame.step.id > shown_head]
        tables += [hand.table for each in moves for hand in each.hands if hand.step.id > shown_head]
        cards = [*practice.hand, *practice.looked_at()]
        cards += [card for each in (table, *tables) for card in cards_on(each)]
        return {
            "heading": self.heading(),
            "head": match.head,
            "board": self._present_board(),
            "cards": self._described(cards),
            "played": [self._played(each, shown_head) for each in moves],
            "prompt": self._prompt(table) if choices else "",
            "moves": [{**self.move(table, HUMAN, each), "supposed": False} for each in choices],
            "lookedAt": [card.id for card in practice.looked_at()],
            "toBury": practice.to_bury,
            "isEnginesMove": not (practice.is_over or practice.to_bury or choices),
            "hasWon": bool(match.result and match.result.winner == HUMAN),
        }

    def _present_board(self) -> BoardJson:
        """The reducer buries cards at once. Here they stay in the hand until they are chosen."""
        board, practice = self.board(self.match.table), self._practice
        board["A"]["known"] = [card.id for card in practice.hand]
        board["A"]["hand"] += practice.to_bury
        board["A"]["deck"] -= practice.to_bury
        return board

    def _described(self, cards: list[Card]) -> dict[str, CardJson]:
        distinct = {card.id: card for card in cards}
        return {k: card_json(self.match.cards.spec, c, self.language) for k, c in distinct.items()}

    def _moves(self) -> list[_Move]:
        moves: list[_Move] = []
        for frame in self.match.frames:
            if frame.step.action.verb != "holds":
                moves.append(_Move(frame, []))
            elif moves:
                moves[-1].hands.append(frame)
        return moves

    def _played(self, move: _Move, shown_head: int) -> PlayedJson:
        told = [move.frame]
        if Looked(HUMAN, ENGINE) in move.frame.facts:
            told += [each for each in move.hands if each.step.action.seat == ENGINE][:1]
        players, last = self.match.header.players, [move.frame, *move.hands][-1]
        board = None
        if self._practice.to_bury and last is self.match.frames[-1]:
            facts = [fact for fact in move.frame.facts if not isinstance(fact, Buried)]
            told[0], board = replace(move.frame, facts=facts), self._present_board()
        return {
            "seat": move.frame.step.action.seat,
            "turn": move.frame.before.turn,
            "caption": " ".join(caption(each, self.language, players) for each in told),
            "board": (board or self.board(last.table)) if move.frame.step.id > shown_head else None,
        }

    def _prompt(self, table: Table) -> str:
        if table.question:
            return self.question(table, table.question)["text"]
        if table.fight:
            return self.word(say("practice.ask-in-fight", fight=term(table.spec.fight)))
        if not table.turn:
            is_first = table.active == HUMAN
            return self.word(say("practice.ask-first" if is_first else "practice.ask-second"))
        return ""
