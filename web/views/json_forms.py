"""The JSON that the pages' scripts are sent. A card goes by its id, and a piece by its step.

The scripts' types are generated from these classes, by .ci/script_types.py.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from replay.analysis.hindsight import Hand
from schemas.games.spec import SEATS
from schemas.model.actions import ActionJson
from web.views.hands import HandJson
from web.views.script_outlines import OutlineJson, UnderWayJson

# Python holds a seat as any string, while the scripts' types allow only these values.
Seat = Annotated[str, Meta(extra={"one_of": SEATS})]
SeatOrEmpty = Annotated[str, Meta(extra={"one_of": (*SEATS, "")})]
# What a move is made on: a piece's number, a card's id, a word, or None for an unseen card.
MoveValue = int | str | None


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
    does: NotRequired[list[str]]  # The kinds of gain from its effects, which choose its picture.
    label: NotRequired[str]  # How a line names it.
    outlines: NotRequired[dict[str, list[OutlineJson]]]  # Of its effects, by trigger.
    written: NotRequired[Mapping[str, object]]  # For the form that changes it, as is `script`.
    script: NotRequired[str]
    lacksEffect: NotRequired[bool]  # Nobody has entered its effect, or said that it has none.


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


class EndingJson(TypedDict):
    winner: str  # A seat, `draw` or `double-loss`.
    reason: str
    card: str | None  # The last card that the winner played or acted with.


class HeadingJson(TypedDict):
    id: str
    game: str
    players: dict[Seat, str]
    first: Seat | None
    goals: Mapping[str, int]
    outcome: str | None
    ending: EndingJson | None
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
    inferred: NotRequired[bool]  # True if nobody saw the step: it was worked out, or is in a gap.
    at: NotRequired[float]  # Its time in a video of the match, in seconds.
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


class FightJson(TypedDict):
    seat: Seat
    attacker: int
    defender: int | None
    sums: list[str]


class BoardJson(TypedDict):
    turn: int
    active: Seat
    inGap: bool  # Whether `missed` has opened a gap in this turn.
    question: QuestionJson | None
    fight: FightJson | None
    A: SideJson
    B: SideJson


class RacedBoardJson(BoardJson):
    race: dict[Seat, Mapping[str, int]]


class ReplayViewJson(HeadingJson):
    occasion: list[object]  # What else the page's heading shows, to tell when it has changed.
    anchors: list[int]
    cards: dict[str, CardJson]
    steps: Sequence[StepJson]
    boards: list[RacedBoardJson]
    hasEngine: bool
    chances: list[float] | None  # Until the match may be judged, there are none.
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
    seesSecrets: bool  # Whether the reader sees more of the match than a spectator does.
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


class KeepingJson(TypedDict):
    """The offer to keep what a card was just recorded as doing."""

    card: str
    # Each trigger that may be meant, the likeliest first, with the effects that it would gain.
    triggers: list[tuple[str, Sequence[Mapping[str, object]]]]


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


class AfterUndoJson(TypedDict):
    steps: int  # How many are taken back.
    board: BoardJson
    underWay: UnderWayJson


class RecorderViewJson(HeadingJson):
    header: dict[str, str]
    options: Sequence[str]
    cardsVersion: str
    board: BoardJson
    before: BoardJson
    underWay: UnderWayJson
    last: StepJson | None
    repairs: int
    canUndo: bool
    canRedo: bool
    undo: str | None  # This writer's own last change, in words.
    afterUndo: AfterUndoJson | None  # None if an undo does more than take back the last steps.
    redo: str | None
    finishing: FinishingJson | None
    acting: SeatOrEmpty
    questions: list[QuestionJson]
    cause: CauseJson | None
    keeping: KeepingJson | None
    labels: dict[int, str]
    offers: list[OfferJson]
    afterEnd: list[OfferJson]
    hands: list[HandOfferJson]
    held: dict[Seat, HandJson]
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
