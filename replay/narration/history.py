"""The history of a match's corrections, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from replay.match.replayed import ReplayedMatch
from replay.narration.captions import result_message
from replay.rules.naming import as_typed
from schemas.games import LEADERS
from schemas.games.shape import SEATS
from schemas.model import events
from schemas.model.actions import action_from
from schemas.model.header import Result, amended
from schemas.notation.action_lines import write_action
from schemas.wording.messages import Message, say


class Correction(NamedTuple):
    message: Message
    step: int  # The identity of the step that it concerns, or 0.
    time: int
    author: str


def history(match: ReplayedMatch) -> Iterator[Correction]:
    """Oldest first. A step that this view may not see has no line, and leaves no trace."""
    written: dict[int, Mapping[str, Any]] = {}  # Each step's latest payload.
    noted: dict[int, int] = {}  # The step of each note.
    opening: Mapping[str, Any] = {}
    defined: dict[str, object] = {}
    reported = ever_reported = False
    for event in match.events:
        payload = event.payload
        told: list[tuple[Message, int]] = []
        match event.type:
            case events.ACTED | events.INSERTED:
                written[event.number] = payload
                if event.type == events.INSERTED and (line := _line(match, payload)):
                    told = [(say("history.inserted", line=line), event.number)]
            case events.REPLACED:
                step = payload["step"]
                old, line = _line(match, written[step]), _line(match, payload)
                written[step] = payload
                if old and line:
                    told = [(say("history.replaced", old=old, line=line), step)]
                elif old or line:
                    code = "history.retracted" if old else "history.inserted"
                    told = [(say(code, line=old or line), step)]
            case events.RETRACTED | events.RESTORED:
                told = [
                    (say(f"history.{event.type}", line=_line(match, written[step])), step)
                    for step in payload["steps"]
                ]
            case events.ERASED:
                told = [(say("note-erased"), noted[payload["note"]])]
            case events.NOTED:
                noted[event.number] = payload.get("step", 0)
            case events.OPENED:
                opening = payload
            case events.AMENDED:
                earlier, opening = opening, amended(opening, payload)
                if keys := _changed_keys(match, earlier, opening):
                    told = [(say("history.amended", keys=keys), 0)]
            case events.DEFINED:
                card, name = payload["card"], payload["card"]["name"]
                has_begun = any("verb" in each for each in written.values())
                overrides = has_begun and match.pinned.named(name)
                if defined.get(name) != card and (name in defined or overrides):
                    told = [(say("history.redefined", card=name), 0)]
                defined[name] = card
            case events.REPORTED:
                if ever_reported and payload:
                    told = [(say("history.result", result=result_message(Result(**payload))), 0)]
                elif reported:
                    told = [(say("history.reopened"), 0)]
                reported = bool(payload)
                ever_reported |= reported
        for message, step in told:
            yield Correction(message, step, event.time, event.author)


def _line(match: ReplayedMatch, payload: Mapping[str, Any]) -> str:
    if "verb" not in payload:
        return ""
    return write_action(match.cards.shape, as_typed(match.start, action_from(payload)))


def _changed_keys(match: ReplayedMatch, *headers: Mapping[str, Any]) -> list[str]:
    """Goes by what this view shows, so that a closed list of the same size leaves no trace."""

    def values(header: Mapping[str, Any]) -> dict[str, object]:
        flat = {key: value for key, value in header.items() if key not in SEATS}
        for seat in SEATS:
            entrant = header[seat]
            flat[f"name {seat}"] = entrant["name"], entrant.get("player")
            size = entrant.get("size", match.cards.shape.deck_size)
            flat[f"deck {seat}"] = entrant.get("deck", size)
            flat |= {f"{key} {seat}": entrant.get(key) for key in (*LEADERS, "archetype")}
        return flat

    old, new = map(values, headers)
    return [key for key in old | new if old.get(key) != new.get(key)]
