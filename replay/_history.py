"""The history of a match's corrections, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from replay._captions import result_message
from replay._match import Match
from replay._naming import as_typed
from schemas import _events as events
from schemas._actions import action_from
from schemas._header import Result
from schemas._lines import write_action
from schemas._messages import Message, say
from schemas._shape import SEATS


class Entry(NamedTuple):
    message: Message
    step: int  # The identity of the step that it concerns, or 0.
    time: int
    author: str


def history(match: Match) -> Iterator[Entry]:
    """Oldest first. A step that this view may not see has no line, and leaves no entry."""
    lines: dict[int, str] = {}
    defined: set[str] = set()
    reported = False
    for event in match.events:
        payload, told = event.payload, list[tuple[Message, int]]()
        match event.type:
            case events.ACTED | events.INSERTED:
                lines[event.number] = _line(match, payload)
                if event.type == events.INSERTED and lines[event.number]:
                    told = [(say("history.inserted", line=lines[event.number]), event.number)]
            case events.REPLACED:
                step = payload["step"]
                old, lines[step] = lines[step], _line(match, payload)
                if old and lines[step]:
                    told = [(say("history.replaced", old=old, line=lines[step]), step)]
                elif old or lines[step]:
                    code = "history.retracted" if old else "history.inserted"
                    told = [(say(code, line=old or lines[step]), step)]
            case events.RETRACTED | events.RESTORED:
                steps = [step for step in payload["steps"] if lines[step]]
                told = [(say(f"history.{event.type}", line=lines[step]), step) for step in steps]
            case events.AMENDED if keys := _amended_keys(payload):
                told = [(say("history.amended", keys=keys), 0)]
            case events.DEFINED:
                name = payload["card"]["name"]
                if name in defined or (lines and match.pinned.named(name)):
                    told = [(say("history.redefined", card=name), 0)]
                defined.add(name)
            case events.REPORTED:
                if reported and payload:
                    told = [(say("history.result", result=result_message(Result(**payload))), 0)]
                elif reported:
                    told = [(say("history.reopened"), 0)]
                reported = bool(payload)
        yield from (Entry(message, step, event.time, event.author) for message, step in told)


def _line(match: Match, payload: Mapping[str, Any]) -> str:
    if "verb" not in payload:
        return ""
    return write_action(match.cards.shape, as_typed(match.start, action_from(payload)))


def _amended_keys(payload: Mapping[str, Any]) -> list[str]:
    # A list and its size are one key here: who is shown only the size must see the same entry.
    shown = {"size": "deck", "player": "name"}
    of_seats = [f"{shown.get(key, key)} {seat}" for seat in SEATS for key in payload.get(seat, {})]
    return list(dict.fromkeys([*(key for key in payload if key not in SEATS), *of_seats]))
