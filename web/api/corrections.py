"""Routes that correct a match."""

from collections.abc import Mapping
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, post_load, validate

from recorder.recording.commands import (
    add_note,
    correct,
    erase_note,
    preview,
    redo,
    reverse,
    set_void,
    undo,
)
from recorder.storage.events import Request
from replay.editing.corrections import (
    AMEND,
    INSERT,
    REPLACE,
    RETRACT,
    Change,
    following,
    newly_flagged,
)
from replay.match.audience import PUBLIC
from schemas import limits
from schemas.validation.fields import Text, choice_field, count_field
from schemas.validation.requests import long_text
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal
from web.api.bodies import Answer, AtHeadSchema, Blueprint, HeadSchema, VoidSchema, answer, includes
from web.http.errors import name_players
from web.http.readers import audience
from web.http.site import language, site
from web.views.match import MatchView

blueprint = Blueprint(
    "api_corrections", __name__, url_prefix="/api/matches/<match_id>", description="Corrections"
)
_FORMS = ({RETRACT}, {REPLACE, "line"}, {INSERT, "line"}, {AMEND})


class ChangeSchema(Schema):
    retract = fields.Int(strict=True, metadata={"description": "Remove this step."})
    replace = fields.Int(
        strict=True, metadata={"description": "Give this step the action in `line`."}
    )
    insert_before = fields.Int(
        strict=True,
        metadata={
            "description": "Add `line` before this step. One past the last step adds it at the end."
        },
    )
    line = long_text(metadata={"description": "With `replace` or `insert_before`."})
    amend = long_text(
        metadata={
            "description": "A header line, such as `first: B`. One with no value clears its key."
            " It cannot change `game`, `id`, `rules`, `tournament`, `card`,"
            " `result` or `void`."
        }
    )

    @post_load
    def _as_change(self, given: Mapping[str, Any], **_: object) -> Change:
        if set(given) not in _FORMS:
            raise ValidationError(
                "Give retract, replace and line, insert_before and line, or amend."
            )
        if AMEND in given:
            return Change(AMEND, text=given[AMEND])
        (kind,) = given.keys() - {"line"}
        return Change(kind, given[kind], given.get("line", ""))


class ChangesSchema(Schema):
    changes = fields.List(
        fields.Nested(ChangeSchema), required=True, validate=validate.Length(1, limits.STEPS)
    )


class CorrectionSchema(AtHeadSchema, ChangesSchema):
    pass


class PreviewRequestSchema(ChangesSchema):
    head = fields.Int(strict=True, required=True)


class PreviewSchema(Schema):
    flagged = fields.List(fields.Dict(), metadata={"description": "Steps that would stop fitting."})
    broken = fields.List(
        fields.Dict(),
        metadata={"description": "Steps that did not fit before, and still would not."},
    )
    following = fields.List(
        fields.Dict(),
        metadata={
            "description": "Further changes, which give later steps a replaced card's successor."
        },
    )
    needs_repair = fields.Boolean()
    outcome = fields.String(allow_none=True)


class UndoSchema(AtHeadSchema):
    last = choice_field(["change"], metadata={"description": "This writer's own, of any kind."})


class UndoneSchema(HeadSchema):
    change = fields.String(metadata={"description": "With `last`: what it was, in words."})


class VoidMatchSchema(AtHeadSchema, VoidSchema):
    pass


class HistorySchema(Schema):
    corrections = fields.List(fields.Dict(), required=True)
    steps = fields.List(
        fields.Dict(),
        metadata={"description": "With `?include=steps`: the steps that can be corrected."},
    )
    head = fields.Int(metadata={"description": "With `?include=steps`, for those who may write."})


class OnStepSchema(AtHeadSchema):
    step = count_field(required=True, metadata={"description": "0 is the match itself."})


class NoteSchema(OnStepSchema):
    text = Text(limits.NOTE_LENGTH, required=True)


class ErasureSchema(OnStepSchema):
    index = count_field(required=True, metadata={"description": "From 0, among that step's notes."})


def _naming_players(match_id: str) -> None:
    name_players(site().store.matches.get(match_id).header.players)


@blueprint.write("/corrections", CorrectionSchema)
def store(request: Request, match_id: str, changes: list[Change]) -> Answer:
    """Retract, replace or insert steps, or amend the header, as one batch

    It stores all of the changes or none. Every step number is as you saw it at `head`.
    """
    _naming_players(match_id)
    return answer(correct(site().store, match_id, changes, request))


@blueprint.check("/corrections/check", PreviewRequestSchema, PreviewSchema)
def check(request: Request, match_id: str, changes: list[Change]) -> dict[str, object]:
    """Say what a batch of corrections would break, and store nothing"""
    _naming_players(match_id)
    before, after = preview(site().store, match_id, changes, request)
    shown, flagged = MatchView(after, language()), newly_flagged(before, after)
    broken = [n for n, frame in enumerate(after.frames, 1) if frame.needs_repair]
    return {
        "flagged": [shown.step(number) for number in flagged],
        "broken": [shown.step(number) for number in broken if number not in flagged],
        "following": _following(
            match_id, changes, list(following(before, after, changes)), request
        ),
        "needs_repair": after.needs_repair,
        "outcome": shown.heading()["outcome"],
    }


def _following(
    match_id: str, changes: list[Change], more: list[Change], request: Request
) -> list[dict[str, object]]:
    """Offered only if the new card can do all that the old one did."""
    try:
        if more:
            preview(site().store, match_id, [*changes, *more], request)
    except Refusal:
        return []
    return [{REPLACE: change.step, "line": change.text} for change in more]


@blueprint.read("/corrections", HistorySchema, query=("include",))
def read(match_id: str) -> Response:
    """The history of corrections, as far as this audience may see it"""
    match = site().store.matches.get(match_id)
    shown = MatchView(match.seen_by(audience()), language())
    history: dict[str, object] = {"corrections": shown.corrections()}
    if includes("steps"):
        history["steps"] = shown.steps()
        if audience() != PUBLIC:  # The head also counts events that a spectator may not know of.
            history["head"] = match.head
    return jsonify(history)


def _reversed(request: Request, match_id: str, forwards: bool) -> Answer:
    change, stored = reverse(site().store, match_id, request, forwards)
    players = site().store.matches.get(match_id).header.players
    return answer(stored, change=word(change, language(), players))


@blueprint.write("/undo", UndoSchema, UndoneSchema)
def take_back(request: Request, match_id: str, last: str = "") -> Answer:
    """Take back a reported result, or else the last line; or this writer's last change

    With `"last": "change"`, it reverses this writer's last change of any kind, and names it in
    `change`.
    """
    _naming_players(match_id)
    if last:
        return _reversed(request, match_id, forwards=False)
    return answer(undo(site().store, match_id, request))


@blueprint.write("/redo", UndoSchema, UndoneSchema)
def bring_back(request: Request, match_id: str, last: str = "") -> Answer:
    """Bring back what was last taken back; or what this writer last undid

    With `"last": "change"`, it reverses this writer's own last undo.
    """
    _naming_players(match_id)
    if last:
        return _reversed(request, match_id, forwards=True)
    return answer(redo(site().store, match_id, request))


@blueprint.write("/void", VoidMatchSchema)
def make_void(request: Request, match_id: str, void: bool) -> Answer:
    """Take the match out of history, statistics and standings, or put it back

    A player may void only a match that a player started, and only until it has counted.
    """
    return answer(set_void(site().store, match_id, void, request))


@blueprint.write("/notes", NoteSchema)
def note(request: Request, match_id: str, step: int, text: str) -> Answer:
    """Add a note to a step, or to the match"""
    return answer(add_note(site().store, match_id, step, text, request))


@blueprint.write("/notes/erase", ErasureSchema)
def erase(request: Request, match_id: str, step: int, index: int) -> Answer:
    """Withdraw a note"""
    return answer(erase_note(site().store, match_id, step, index, request))
