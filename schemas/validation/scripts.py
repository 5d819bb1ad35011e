"""Checks a card's script, so that it does just what it reads as."""

from collections.abc import Mapping, Sequence
from typing import Any

from schemas import limits
from schemas.games.spec import EffectForm, GameSpec
from schemas.model.effects import NESTED, Effect, compile_effects, effect_forms, settings_of
from schemas.text.spelling import suggestion
from schemas.text.typed import checked, excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal


def check_effects(spec: GameSpec, written: object, depth: int = 1, in_play: bool = True) -> None:
    """Refuse a script that could not run as it reads, naming the part at fault.

    `in_play` says whether the card itself can be in play when the script runs.
    """
    if depth > limits.SCRIPT_DEPTH:
        raise Refusal("script-too-deep", limit=limits.SCRIPT_DEPTH)
    if not isinstance(written, list) or not all(
        isinstance(item, dict) and len(item) == 1 for item in written
    ):
        raise Refusal("script-not-a-list")
    if len(written) > limits.SCRIPT_EFFECTS:
        raise Refusal("script-too-long", limit=limits.SCRIPT_EFFECTS)
    forms = effect_forms(spec)
    for item in written:
        ((name, value),) = item.items()
        if name not in forms:
            hint = suggestion(name, {each: each for each in forms})
            raise Refusal("unknown-effect", name=excerpt(name), hint=hint, effects=list(forms))
        form = forms[name]
        settings = settings_of(form, value)
        if set(settings) - set(form.settings) or set(form.required) - set(settings):
            raise Refusal(
                "effect-settings",
                effect=name,
                settings=form.settings,
                required=form.required or "–",
            )
        for key, setting in settings.items():
            if key in NESTED:
                check_effects(spec, setting, depth + 1, in_play)
            else:
                _check_setting(spec, name, key, setting)
        effect = compile_effects(spec, [item])[0]
        _check_sense(spec, effect, form)
        if "pick" in form.settings:
            _check_picking(effect, settings, in_play)


def _check_setting(spec: GameSpec, effect: str, key: str, value: object) -> None:
    choices: Mapping[str, Sequence[str]] = {
        "pick": ("self", "ask", "all", "attacker", "defender", "fighters"),
        "side": ("own", "enemy", "either"),
        "from": tuple(spec.zones),
        "to": tuple(spec.zones),
        "kind": spec.deck_kinds,
        "but": ("self", "namesakes"),
        "until": effect_forms(spec)[effect].lasts,
    }
    expected: object
    if key in choices:
        fits, expected = value in choices[key], choices[key]
    elif key in ("resting", "optional"):
        fits, expected = isinstance(value, bool), ("true", "false")
    elif key == "named":
        fits, expected = isinstance(value, str) and bool(checked(value)), say("a-name")
    else:
        low = 1 if key == "top" or effect in ("draw", "bury") else -limits.NUMBER
        fits = type(value) is int and low <= value <= limits.NUMBER
        expected = say("a-number", low=low, high=limits.NUMBER)
    if not fits:
        raise Refusal("effect-value", effect=effect, setting=key, expected=expected)


def _check_sense(spec: GameSpec, effect: Effect, form: EffectForm) -> None:
    in_play = "pick" in form.settings and not effect.zone
    if effect.side == "either" and not in_play:
        raise Refusal("effect-either-side", effect=effect.name)
    if effect.name != "move":
        return
    if effect.to == (effect.zone or spec.play):
        raise Refusal("effect-same-zone")
    # A hidden card has no name until someone gives it, and a card in play is known by the one
    # action that brought it there.
    if (effect.zone in ("hand", "deck") or effect.to == spec.play) and effect.pick != "ask":
        raise Refusal("effect-must-ask")
    if effect.zone == spec.pile and effect.pick not in ("self", "ask", "all"):
        raise Refusal("effect-must-ask")
    if effect.to == spec.play and effect.kind not in ("", spec.fighter):
        raise Refusal("effect-cannot-enter", kind=effect.kind)


def _check_picking(effect: Effect, settings: Mapping[str, Any], in_play: bool) -> None:
    """A setting that would be ignored means that its writer expects something else to happen."""
    if effect.optional and effect.pick != "ask":
        raise Refusal("effect-must-ask")
    if effect.pick == "self" and not effect.zone and not in_play:
        raise Refusal("effect-not-in-play", effect=effect.name)
    ignored = {
        "side": (effect.pick == "self" and effect.side != "own")
        or (effect.pick in ("attacker", "defender") and effect.side != "either"),
        "but": effect.pick == "self" or (effect.but == "self" and effect.zone in ("hand", "deck")),
        "resting": bool(effect.zone),
        "top": effect.zone != "deck",
    }
    for setting in settings:
        if ignored.get(setting):
            raise Refusal("effect-setting-ignored", effect=effect.name, setting=setting)
