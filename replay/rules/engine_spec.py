"""What the engine must be told of a game. The rules themselves it takes from the reducer."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from replay.rules.pieces import Piece
from replay.rules.table import Table
from schemas.model.cards import Card
from schemas.wording.messages import Message

# What an argument turns out to mean on the table. None is an unseen card.
Value = Piece | Card | list[Card | None] | str | int | None


class Choice(NamedTuple):
    """An action by what it means, with no names to look up."""

    seat: str
    verb: str
    values: tuple[Value, ...] = ()


class Contrast(NamedTuple):
    """One way in which a better line ends better."""

    weight: float  # About the cards that it is worth. The weightiest are told.
    message: Message


class EngineSpec(NamedTuple):
    # 32-bit floats for the network: the seat on turn first, and of each hand its known cards.
    features: Callable[[Table], bytes]
    turn_verbs: tuple[str, ...]  # Those that are worth trying in one's own turn,
    fight_verbs: tuple[str, ...]  # by either seat in a fight,
    set_up_verbs: tuple[str, ...]  # and before the start.
    is_worth_trying: Callable[[Table, Choice], bool]  # Not if pointless, or if it runs no script.
    is_surprise: Callable[[Card], bool]  # Whether it acts from hiding, in the enemy's attack.
    is_unscripted: Callable[[Card], bool]  # Whether it has text that the reducer does not run.
    # From the tables on which the better line and the played one end, for the seat that chose.
    contrasts: Callable[[Table, Table, str], Iterable[Contrast]]
