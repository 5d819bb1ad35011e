"""What a game's notation looks like: its verbs, zones, kinds of card and effects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from schemas.text.spelling import Spellings, by_spelling
from schemas.wording.messages import Message, in_both

SEATS = ("A", "B")
OTHER = {"A": "B", "B": "A"}
UNSEEN = "?"
NONE_SPELLINGS = ("なし", "無し")

_NONE: Spellings = {}
_LABELS = {
    "CARD": "カード",
    "CARD, CARD": "カード, カード",
    "TARGET": "対象",
    "ANSWER": "答え",
    "FROM": "移動元",
    "TO": "移動先",
    "TRACK": "教習",
    "N": "数",
    "+N": "+数",
}


class Slot(Enum):
    """What may fill one argument of a verb. A card's slot also says where to look for it."""

    IN_HAND = auto()
    OWN_IN_PLAY = auto()
    ENEMY_IN_PLAY = auto()
    IN_NAMED_ZONE = auto()  # The verb's next argument names the zone.
    ANYWHERE = auto()
    CARD_LIST = auto()
    ANSWER = auto()
    WORD = auto()
    NUMBER = auto()


class Param(Struct, frozen=True):
    slot: Slot
    label: str  # Stands for the argument in a usage line.
    kind: str = ""  # The kind of card that the verb settles.
    words: Spellings = _NONE  # Words that may stand here.
    unseen: bool = False  # Whether `?`, a card that nobody saw, may stand here.


class Verb(Struct, frozen=True):
    name: str
    japanese: str
    params: tuple[Param, ...] = ()
    adjusts: bool = False  # It sets the table by hand, and is nobody's move.

    def usage(self, seat: str) -> Message:
        english = " > ".join(param.label for param in self.params)
        japanese = " > ".join(_LABELS.get(param.label, param.label) for param in self.params)
        return in_both(
            f"{seat} {self.name} {english}".strip(), f"{seat} {self.japanese} {japanese}".strip()
        )


class Kind(NamedTuple):
    """A kind of card, with the numbers, keywords and triggers that it may have."""

    spellings: tuple[str, ...]
    stats: Spellings = _NONE
    keywords: Spellings = _NONE
    triggers: Spellings = _NONE


class EffectForm(NamedTuple):
    """How one effect is written: `{ name = { setting = ... } }`, or `{ name = short }`."""

    settings: tuple[str, ...]
    required: tuple[str, ...] = ()
    short: str = ""  # The setting that a bare value stands for.
    lasts: tuple[str, ...] = ("turn", "fight")  # What its `until` may be.


class DeckCodes(NamedTuple):
    """How another program shares this game's decks."""

    prefix: str
    cards: tuple[tuple[str, str], ...]  # Each one's name and kind, in order of number.


OWN_CARD = Param(Slot.OWN_IN_PLAY, "CARD")


@dataclass(frozen=True, eq=False)
class GameSpec:
    """One game's part of the notation. The rules that give it meaning are in `replay`."""

    name: str
    spellings: tuple[str, ...]
    rules: str  # The rules version that new matches pin. Every earlier one stays readable.
    deck_size: int
    hand_size: int
    kinds: Mapping[str, Kind]
    fighter: str  # The kind of card that comes into play.
    strength: str  # The number that decides a fight.
    fight: str  # What the game calls a fight.
    play: str  # The zone of cards in play.
    pile: str  # The face-up zone that they leave to.
    zone_spellings: Spellings
    own_verbs: tuple[Verb, ...]
    reasons: Spellings  # The game's own ways to end.
    own_effects: Mapping[str, EffectForm] = field(default_factory=dict)
    tracks: Mapping[str, int] = field(default_factory=dict)  # Each track's goal.
    options: Spellings = field(default_factory=dict)  # Other readings of the rules.
    leader: str = ""  # The kind of card that each seat has one of, outside its deck; if any.
    pile_triggers: tuple[str, ...] = ()  # Triggers that run with their card already in the pile.
    own_answers: Spellings = field(default_factory=dict)  # Words that its own effects ask for.
    deck_codes: DeckCodes | None = None
    replay_code_prefix: str = ""  # What another program's replays begin with, if they are read.

    @cached_property
    def versions(self) -> list[str]:
        """Every version of the game's rules, oldest first."""
        return [str(version) for version in range(1, int(self.rules) + 1)]

    @cached_property
    def zones(self) -> Spellings:
        return {"deck": ("山札", "デッキ"), "hand": ("手札",), **self.zone_spellings}

    @cached_property
    def answers(self) -> Spellings:
        return {"win": ("勝ち",), "lose": ("負け",), **self.own_answers, "none": NONE_SPELLINGS}

    @cached_property
    def adjustments(self) -> frozenset[str]:
        return frozenset(verb.name for verb in self.verbs.values() if verb.adjusts)

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        move = (
            Param(Slot.IN_NAMED_ZONE, "CARD", unseen=True),
            Param(Slot.WORD, "FROM", words=self.zones),
            Param(Slot.WORD, "TO", words=self.zones),
        )
        shared = (
            Verb("start", "開始"),
            Verb("end", "終了"),
            Verb(
                "choose", "選択", (Param(Slot.ANSWER, "ANSWER", words=self.answers, unseen=True),)
            ),
            Verb("resolve", "解決"),
            Verb("skip", "省略"),
            Verb("missed", "見逃し"),
            Verb("concede", "投了"),
            Verb("holds", "手札", (Param(Slot.CARD_LIST, "CARD, CARD", unseen=True),)),
            Verb("move", "移動", move, adjusts=True),
            Verb("rest", "休憩", (OWN_CARD,), adjusts=True),
            Verb("ready", "元気", (OWN_CARD,), adjusts=True),
            Verb("boost", "修正", (OWN_CARD, Param(Slot.NUMBER, "+N")), adjusts=True),
        )
        return {verb.name: verb for verb in (*self.own_verbs, *shared)}

    @cached_property
    def verb_by_spelling(self) -> Mapping[str, str]:
        return by_spelling(self.verb_spellings)

    @cached_property
    def verb_spellings(self) -> Spellings:
        return {verb.name: (verb.japanese,) for verb in self.verbs.values()}

    @cached_property
    def kind_spellings(self) -> Spellings:
        return {name: kind.spellings for name, kind in self.kinds.items()}

    @cached_property
    def kind_by_spelling(self) -> Mapping[str, str]:
        return by_spelling(self.kind_spellings)

    @cached_property
    def deck_kinds(self) -> tuple[str, ...]:
        return tuple(kind for kind in self.kinds if kind != self.leader)

    @cached_property
    def reserved(self) -> frozenset[str]:
        """The folded words of the notation. A card with such a name must be quoted."""
        params = [param for verb in self.verbs.values() for param in verb.params]
        mixed = [param.words for param in params if param.slot is not Slot.WORD]
        return frozenset(spelling for words in mixed for spelling in by_spelling(words))
