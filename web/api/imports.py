"""The route that imports sheets."""

from typing import Unpack

from marshmallow import Schema, fields

from recorder.exchange.importing import Correct, import_sheets
from recorder.storage.events import Request
from schemas.text.decoding import text_of
from schemas.validation.requests import Upload, UploadSchema, uploaded
from web.api.bodies import Answer, Blueprint, ProblemSchema
from web.http.errors import problem_json
from web.http.site import site

blueprint = Blueprint("api_imports", __name__, url_prefix="/api/imports", description="Sheets")


class SheetsSchema(UploadSchema):
    key = fields.String(metadata={"description": "Taken, as by other writes, but not needed."})
    confirm = fields.String(metadata={"description": "From a `needs-confirming` answer."})
    correct = fields.Boolean(metadata={"description": "Take a changed sheet as a correction."})
    correct_lookalikes = fields.Boolean(
        metadata={"description": "As `correct`, but only for edited sheets that have no id."}
    )


class ImportedSchema(Schema):
    added = fields.List(fields.String())
    skipped = fields.List(fields.String(), metadata={"description": "Stored already."})
    differing = fields.List(
        fields.String(), metadata={"description": "Stored with other lines, and left as they were."}
    )
    corrected = fields.List(fields.String())
    warnings = fields.List(fields.Nested(ProblemSchema))


@blueprint.write("", SheetsSchema, ImportedSchema)
def store(
    request: Request,
    correct: bool = False,
    correct_lookalikes: bool = False,
    **upload: Unpack[Upload],
) -> Answer:
    """Store sheets, all or none. It needs no key: sending them again adds nothing

    A sheet with no id that looks like an edit of a stored match answers 409 `needs-confirming`.
    Sending `confirm` stores a second match, and `correct` or `correct_lookalikes` corrects the
    first.

    The answer lists matches by id. Its status is 200 if nothing changed.
    """
    which: Correct = "lookalikes" if correct_lookalikes and not correct else correct
    done = import_sheets(site().store, text_of(uploaded(upload)), which, request=request)
    answer = vars(done) | {"warnings": [problem_json(warning) for warning in done.warnings]}
    return answer, 201 if done.added or done.corrected else 200
