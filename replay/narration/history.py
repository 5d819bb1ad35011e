"""The history of a match's corrections, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from replay.editing.reversal import Edit
from replay.match.audience import was_private
from replay.match.replayed import ReplayedMatch
from replay.match.secrets import unnamed
from replay.narration.captions import result_message
from replay.rules.naming import as_typed
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.model.actions import action_from
from schemas.model.header import Result, amended
from schemas.notation.action_lines import write_action
from schemas.wording.messages import Message, in_both, say

# A change to one of these header keys is reported as a change to the other.
_WITH = {"player": "name", "size": "deck", "closed": "deck"}


class Correction(NamedTuple):
    message: Message
    step: int  # The identity of the step that it concerns, or 0.
    time: int
    author: str


def history(match: ReplayedMatch) -> Iterator[Correction]:
    """A match's corrections, oldest first. A step that this view may not see leaves no trace.

    Naming the cards in a hand corrects nothing, and nor does filling in the header before play.
    """
    written: dict[int, Mapping[str, Any]] = {}  # Each step's latest payload.
    noted: dict[int, int] = {}  # The step of each note.
    opening: Mapping[str, Any] = {}
    defined: dict[str, object] = {}
    definitions: dict[int, str] = {}
    reported = ever_reported = has_started = False
    for event in match.events:
        payload = event.payload
        told: list[tuple[Message, int]] = []
        match event.type:
            case events.ACTED | events.INSERTED:
                written[event.number] = payload
                has_started |= payload.get("verb") == "start"
                if event.type == events.INSERTED and (line := _move(match, payload)):
                    told = [(say("history.inserted", line=line), event.number)]
            case events.REPLACED:
                step = payload["step"]
                old, line = _move(match, written[step]), _move(match, payload)
                is_retimed = old == line and written[step].get("at") != payload.get("at")
                written[step] = payload
                if line and is_retimed:
                    told = [(say("history-retimed", line=line), step)]
                elif old and line:
                    told = [(say("history.replaced", old=old, line=line), step)]
                elif old or line:
                    code = "history.retracted" if old else "history.inserted"
                    told = [(say(code, line=old or line), step)]
            case events.RETRACTED | events.RESTORED:
                steps = {step: written[step] for step in payload["steps"]}
                told = list(_taken_or_brought_back(match, event.type, steps))
            case events.ERASED:
                told = [(say("note-erased"), noted[payload["note"]])]
            case events.NOTED:
                noted[event.number] = payload.get("step", 0)
            case events.OPENED:
                opening = payload
            case events.AMENDED:
                earlier, opening = opening, amended(opening, payload)
                if earlier.get("void") != opening.get("void"):
                    told = [(say("history.void" if "void" in opening else "history.unvoid"), 0)]
                elif (has_started or ever_reported) and (
                    keys := _changed_keys(match, earlier, opening)
                ):
                    told = [(say("history.amended", keys=_in_words(keys)), 0)]
            case events.DEFINED:
                card, name = payload["card"], payload["card"]["name"]
                has_begun = any("verb" in each for each in written.values())
                overrides = has_begun and match.pinned.named(name)
                if defined.get(name) != card and (name in defined or overrides):
                    told = [(say("history.redefined", card=name), 0)]
                defined[name], definitions[event.number] = card, name
            case events.WITHDRAWN if payload["definition"] in definitions:
                name = definitions[payload["definition"]]
                defined.pop(name, None)
                told = [(say("history.withdrawn", card=name), 0)]
            case events.EXPOSED:
                told = [(say("history.exposed"), 0)]
            case events.REPORTED:
                if ever_reported and payload:
                    told = [(say("history.result", result=result_message(Result(**payload))), 0)]
                elif reported:
                    told = [(say("history.reopened"), 0)]
                reported = bool(payload)
                ever_reported |= reported
        for message, step in told:
            yield Correction(message, step, event.time, event.author)


def _taken_or_brought_back(
    match: ReplayedMatch, event_type: str, steps: Mapping[int, Mapping[str, Any]]
) -> Iterator[tuple[Message, int]]:
    """The one entry, if any, for the steps that an event retracted or restored."""
    moves = {step: each for step, each in steps.items() if _is_move(each)}
    typed = {step: each for step, each in moves.items() if "supplied" not in each} or moves
    if len(typed) == 1:
        ((step, payload),) = typed.items()
        yield say(f"history.{event_type}", line=_line(match, payload)), step
    elif typed:
        # A page hides a whole entry for its step's sake, so one that is shared names no secret.
        secret = {frame.step.id for frame in match.frames if frame.private}
        secret |= {step for step, payload in typed.items() if was_private(payload)}
        what = _catch_up_in_words(match, list(typed.values())) or [
            say("edit.step", line=_line(match, payload, is_named=step not in secret))
            for step, payload in typed.items()
        ]
        first = next((step for step in typed if step not in secret), 0)
        yield say(f"several.{event_type}", what=what), first


def _catch_up_in_words(match: ReplayedMatch, steps: Sequence[Mapping[str, Any]]) -> Message | None:
    """A name for the steps of one change, if they are several and are what a catch-up stores."""
    unmarked = ("start", "missed", *match.cards.spec.adjustments)
    steps = [step for step in steps if "supplied" not in step]
    if len(steps) < 2 or not all(
        "joined" not in step and ("inferred" in step or step.get("verb") in unmarked)
        for step in steps
    ):
        return None
    bounds = [step["verb"] for step in steps if step["verb"] in ("missed", "end")]
    if turns := bounds.count("missed") + (bounds[:1] == ["end"]):  # A gap may have been open.
        return say("several.missed-turns", count=turns)
    return say("several.caught-up", count=len(steps))


def edit_in_words(match: ReplayedMatch, edit: Edit) -> Message:
    """Describe the edit that an undo or a redo would reverse."""
    last = {event.type: event.payload for event in edit.origin}
    if last.keys() & {events.INSERTED, events.REPLACED, events.RETRACTED, events.RESTORED}:
        return say("edit.correction")
    if events.ACTED in last:
        steps = [event.payload for event in edit.origin if event.type == events.ACTED]
        return _catch_up_in_words(match, steps) or say("edit.step", line=_line(match, steps[-1]))
    if events.AMENDED in last:
        changes = last[events.AMENDED]
        if "void" in changes:
            return say("edit.void" if changes["void"] else "edit.unvoid")
        keys = [key for key in changes if key not in SEATS]
        keys += [f"{_WITH.get(k, k)} {seat}" for seat in SEATS for k in changes.get(seat, ())]
        return say("edit.header", keys=_in_words(dict.fromkeys(keys)))
    if events.DEFINED in last:
        return say("edit.card", card=last[events.DEFINED]["card"]["name"])
    return say("edit.result" if events.REPORTED in last else "edit.note")


def _in_words(keys: Iterable[str]) -> list[Message]:
    return [
        say("key.leader", leader=say(f"word.{key}"), seat=seat)
        if key in LEADERS
        else say(f"key.{key}", seat=seat)
        for key, _, seat in (each.partition(" ") for each in keys)
    ]


def _is_move(payload: Mapping[str, Any]) -> bool:
    """Whether a step is one that this view may see, and does more than name a hand."""
    return payload.get("verb") not in (None, "holds")


def _move(match: ReplayedMatch, payload: Mapping[str, Any]) -> Message | str:
    return _line(match, payload) if _is_move(payload) else ""


def _line(match: ReplayedMatch, payload: Mapping[str, Any], is_named: bool = True) -> Message | str:
    if "verb" not in payload:
        return ""
    action = action_from(payload)
    action = as_typed(match.start, action if is_named else unnamed(action))
    english, japanese = (write_action(match.cards.spec, action, each)[2:] for each in ("en", "ja"))
    return say("history.line", seat=action.seat, move=in_both(english, japanese))


def _changed_keys(match: ReplayedMatch, *headers: Mapping[str, Any]) -> list[str]:
    """The header keys that differ in this view. A closed list of the same size shows no change."""

    def values(header: Mapping[str, Any]) -> dict[str, object]:
        flat = {key: value for key, value in header.items() if key not in SEATS}
        for seat in SEATS:
            entrant = header[seat]
            flat[f"name {seat}"] = entrant["name"], entrant.get("player")
            size = entrant.get("size", match.cards.spec.deck_size)
            flat[f"deck {seat}"] = entrant.get("deck") or size
            flat |= {f"{key} {seat}": entrant.get(key) for key in (*LEADERS, "archetype")}
        return flat

    old, new = map(values, headers)
    return [key for key in old | new if old.get(key) != new.get(key)]
