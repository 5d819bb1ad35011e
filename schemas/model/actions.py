"""An action: what one seat did. One action is one sheet line, one event and one replay step."""

from collections.abc import Callable, Mapping
from typing import Any, NotRequired, TypedDict

from msgspec import Struct, convert, to_builtins


class CardRef(Struct, frozen=True, gc=False, omit_defaults=True):
    """How an action names a card. Only `name` is always given; `?` is an unseen card."""

    name: str
    kind: str = ""
    seat: str = ""
    nth: int = 0  # Its place among the copies in play, oldest first; 0 if it had none.
    by: int = 0  # The action that brought this copy into play. It outranks `nth`.


Argument = CardRef | list[CardRef] | str | int


class Action(Struct, frozen=True, gc=False):
    seat: str
    verb: str
    args: tuple[Argument, ...] = ()

    @property
    def cards(self) -> list[CardRef]:
        """Every card that the action names."""
        named: list[CardRef] = []
        for argument in self.args:
            if isinstance(argument, CardRef):
                named.append(argument)
            elif isinstance(argument, list):
                named.extend(argument)
        return named

    def with_cards(self, rename: Callable[[CardRef], CardRef]) -> "Action":
        """The same action, with each card that it names put through `rename`."""

        def renamed(argument: Argument) -> Argument:
            if isinstance(argument, CardRef):
                return rename(argument)
            return list(map(rename, argument)) if isinstance(argument, list) else argument

        return Action(self.seat, self.verb, tuple(map(renamed, self.args)))


class ActionJson(TypedDict):
    seat: str
    verb: str
    args: NotRequired[list[object]]


def action_from(written: Mapping[str, Any]) -> Action:
    """An action from JSON that is trusted: stored or already checked."""
    return convert(written, Action)


def action_json(action: Action) -> ActionJson:
    written: ActionJson = {"seat": action.seat, "verb": action.verb}
    if action.args:
        written["args"] = list(to_builtins(action.args))
    return written
