"""The vocabulary of card effects, as written in card files and as the reducer reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from schemas.games.spec import EffectForm, GameSpec


class ByHand(Struct, frozen=True):
    """Says that an effect was added during a match, so that its earlier uses stay as recorded.

    The effect does not run before `turn`, nor for the first `uses` times that it comes up in it.
    """

    when: str  # Its trigger.
    effect: int  # Its place among that trigger's effects, from 1.
    turn: int
    uses: int


class Effect(Struct, frozen=True):
    """One effect, with every setting filled in. docs/cards.md explains each."""

    name: str
    by: int = 0
    pick: str = "self"
    side: str = "own"
    zone: str = ""  # Written `from`; empty means in play.
    to: str = ""
    kind: str = ""
    named: str = ""
    resting: bool | None = None
    but: str = ""
    optional: bool = False
    top: int = 0
    until: str = "turn"
    win: tuple["Effect", ...] = ()
    lose: tuple["Effect", ...] = ()
    then: tuple["Effect", ...] = ()
    by_hand: ByHand | None = None


_PICKING = ("pick", "side", "resting", "but")
_SHARED = {
    "draw": EffectForm(("by", "side"), ("by",), "by"),
    "bury": EffectForm(("by", "side"), ("by",), "by"),
    "look": EffectForm(("side",), short="side"),
    "janken": EffectForm(("win", "lose")),
    "move": EffectForm((*_PICKING, "from", "to", "kind", "named", "optional", "top"), ("to",)),
    "rest": EffectForm(_PICKING, short="pick"),
    "ready": EffectForm(_PICKING, short="pick"),
    "boost": EffectForm((*_PICKING, "by", "until"), ("by",), "by"),
    "at_turn_end": EffectForm(("then",), ("then",), "then"),
}
NESTED = ("win", "lose", "then")


def effect_forms(spec: GameSpec) -> Mapping[str, EffectForm]:
    return {**_SHARED, **spec.own_effects}


def settings_of(form: EffectForm, written: object) -> Mapping[str, Any]:
    return written if isinstance(written, dict) else {form.short: written}


def compile_effects(spec: GameSpec, written: Sequence[Mapping[str, Any]]) -> tuple[Effect, ...]:
    """Effects from a script that has already passed `check_effects`."""
    effects = []
    for item in written:
        ((name, value),) = item.items()
        settings = dict(settings_of(effect_forms(spec)[name], value))
        for key in settings.keys() & NESTED:
            settings[key] = compile_effects(spec, settings[key])
        zone = settings.pop("from", spec.play)
        effects.append(Effect(name, zone="" if zone == spec.play else zone, **settings))
    return tuple(effects)
