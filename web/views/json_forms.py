"""The JSON that the pages' scripts are sent. A card goes by its id, and a piece by its step.

The scripts' types are generated from these classes, by .ci/script_types.py.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from replay.analysis.hindsight import Hand
from schemas.games.spec import SEATS
from schemas.model.actions import ActionJson

# Python holds a seat as any string, while the scripts' types allow only these values.
Seat = Annotated[str, Meta(extra={"one_of": SEATS})]
SeatOrEmpty = Annotated[str, Meta(extra={"one_of": (*SEATS, "")})]
# What a move is made on: a piece's number, a card's id, a word, or None for an unseen card.
MoveValue = int | str | None


class ScriptQuestionJson(TypedDict):
    words: list[str]
    after: dict[str, list["ScriptQuestionJson"]]  # What is asked next, after each of the words.
    zone: str  # Where the card that it asks for lies. Empty if it asks only for a word.
    side: str
    to: str
    later: bool  # It is asked as the turn ends.


class CardJson(TypedDict):
    key: str
    name: str
    kind: str
    stats: Mapping[str, int]
    keywords: Sequence[str]
    reading: str
    reading_unverified: bool
    aliases: Sequence[str]
    text: str
    invented: bool
    printed: str  # Its set and number.
    label: NotRequired[str]  # How a line names it.
    scriptQuestions: NotRequired[dict[str, list[ScriptQuestionJson]]]
    written: NotRequired[Mapping[str, object]]  # For the form that changes it, as is `script`.
    script: NotRequired[str]


class KindJson(TypedDict):
    stats: list[str]
    keywords: list[str]
    triggers: list[str]


class ZonesJson(TypedDict):
    """What a game calls the zone of its pieces, and the zone of its spent cards."""

    play: str
    pile: str


class VocabularyJson(TypedDict):
    """What a form needs to define a card."""

    game: str
    leader: str
    fighter: str
    strength: str
    zones: ZonesJson
    kinds: dict[str, KindJson]
    pileTriggers: list[str]
    ownEffects: list[str]  # Those that take only a number.


class CatalogueJson(VocabularyJson):
    cards: list[CardJson]


class HeadingJson(TypedDict):
    id: str
    game: str
    players: dict[Seat, str]
    first: Seat | None
    goals: Mapping[str, int]
    outcome: str | None
    notes: list[str]


class RedactedJson(TypedDict, total=False):
    """The parts of a step that read otherwise to those who do not know its seat's secrets."""

    caption: str
    line: str
    shown: str
    notes: list[str]
    breaches: list[str]


class StepJson(TypedDict):
    step: int
    turn: int
    seat: Seat
    line: str
    shown: NotRequired[str]  # The line of a step that does not fit, in the reader's language.
    caption: str
    adjustment: bool
    corrected: bool
    breaches: list[str]
    unfit: bool
    unanswered: list[str]
    notes: list[str]
    veiled: NotRequired[RedactedJson]  # replay/viewing.js reads it by this name.


class CorrectionJson(TypedDict):
    text: str
    step: int | None
    time: int
    by: str
    secret: NotRequired[list[str]]  # The seats whose secrets its words may name.


class PieceJson(TypedDict):
    id: int
    card: str
    resting: bool
    acted: bool
    stats: dict[str, int]
    supposed: NotRequired[bool]


class SideJson(TypedDict):
    hand: int
    deck: int
    known: list[str]
    play: list[PieceJson]
    pile: list[str | None]
    leader: str | None
    gauges: Mapping[str, int]
    supposed: NotRequired[list[str]]  # Those of `known` that a tried line only supposes.


class QuestionJson(TypedDict):
    seat: Seat
    text: str
    forced: NotRequired[bool]
    scriptQuestions: NotRequired[list[ScriptQuestionJson]]


class FightJson(TypedDict):
    seat: Seat
    attacker: int
    defender: int | None
    sums: list[str]


class BoardJson(TypedDict):
    turn: int
    active: Seat
    question: QuestionJson | None
    fight: FightJson | None
    A: SideJson
    B: SideJson


class RacedBoardJson(BoardJson):
    race: dict[Seat, Mapping[str, int]]


class MissedWinJson(TypedDict):
    turn: int
    seat: Seat
    step: int
    line: list[str]
    captions: list[str]


class ReplayViewJson(HeadingJson):
    occasion: list[object]  # What else the page's heading shows, to tell when it has changed.
    anchors: list[int]
    cards: dict[str, CardJson]
    steps: Sequence[StepJson]
    boards: list[RacedBoardJson]
    hasEngine: bool
    chances: list[float] | None  # Until the match may be judged, there are none.
    findsWins: bool
    hands: dict[Seat, list[Hand]]
    swings: list[dict[str, float]]
    corrections: list[CorrectionJson]
    needsRepair: bool


class ClosedSecretsJson(TypedDict):
    lists: dict[str, bool]  # For each list that the reader may open or close, whether it is open.
    hands: bool  # Whether standing by the result would show others anything more.


class ReplayDataJson(ReplayViewJson, total=False):
    """A replay with what its reader may do to the match. A key that does not apply is absent."""

    head: int
    ownSeat: Seat
    writesPrivately: bool
    mayVouch: bool
    awaited: list[Seat]  # The seats that have yet to confirm the match.
    closed: ClosedSecretsJson


class ParamJson(TypedDict):
    slot: str
    kind: str
    words: list[str]
    unseen: bool


class VerbJson(TypedDict):
    name: str
    adjusts: bool
    params: list[ParamJson]


class OfferJson(TypedDict):
    seat: Seat
    verb: str
    on: list[MoveValue]
    line: str
    action: NotRequired[ActionJson]


class CauseJson(TypedDict):
    seat: Seat
    card: str
    due: bool


class HandOfferJson(TypedDict):
    seat: Seat
    verb: str
    listed: bool
    cards: list[str | None]


class FinishingJson(TypedDict):
    """The forced steps that would end the match, and how."""

    lines: list[str]
    outcome: str


class RecorderViewJson(HeadingJson):
    header: dict[str, str]
    options: Sequence[str]
    cardsVersion: str
    board: BoardJson
    before: BoardJson
    last: StepJson | None
    repairs: int
    canUndo: bool
    canRedo: bool
    undo: str | None  # This writer's own last change, in words.
    undoesLine: bool  # Whether that is the sheet's last line.
    redo: str | None
    finishing: FinishingJson | None
    acting: SeatOrEmpty
    questions: list[QuestionJson]
    cause: CauseJson | None
    labels: dict[int, str]
    offers: list[OfferJson]
    afterEnd: list[OfferJson]
    hands: list[HandOfferJson]
    sheet: str


class RecorderStateJson(RecorderViewJson):
    """What the recorder page polls for."""

    head: int
    awaited: Sequence[Seat]  # The seats that have yet to confirm the match.


class SeatingJson(TypedDict):
    """What a form needs to say who plays with what."""

    game: str
    leader: str
    leaders: list[str]
    decks: list[dict[str, object]]  # A deck's keys include its game's word for a leader.
    options: list[str]
    size: int


class RecorderSettingJson(SeatingJson, VocabularyJson):
    """What the recorder page is told once, as it loads."""

    id: str
    organiser: bool
    seat: SeatOrEmpty  # The seat of the player who is signed in.
    listening: bool
    table: str | None  # The page to which a tournament's scorer goes next.
    verbs: list[VerbJson]
    spellings: dict[str, dict[str, str]]  # By a word's place in a line, and then by the word.
    inTournament: bool
    reasons: list[str]
    often: Mapping[str, int]
    usual: Mapping[Seat, Mapping[str, int]]
