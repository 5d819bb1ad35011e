"""Shows how a file would be read, before anything is stored."""

from collections.abc import Mapping
from typing import TypedDict

from flask import Blueprint, request

from schemas.files import deck_lists, player_columns, player_lists
from schemas.files.card_archives import card_file_in
from schemas.files.card_cells import card_columns
from schemas.files.spreadsheets import likely_spreadsheet, read_spreadsheets
from schemas.games import SPECS
from schemas.model.tournaments import Entry
from schemas.notation.deck_codes import read_deck_code
from schemas.text.spelling import Spellings, spelt
from schemas.text.typed import excerpt
from schemas.validation.fields import choice_field, load
from schemas.validation.requests import TableSchema, uploaded
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.http.bounds import read_json
from web.http.errors import ProblemJson, problem_json
from web.http.large_sets import allow_large_set
from web.http.site import language

blueprint = Blueprint("uploads", __name__, url_prefix="/_ui/uploads")
# Each kind of table's columns, and the one by which its header is known.
_TABLES: Mapping[str, tuple[Spellings, str]] = {
    "players": (player_columns.COLUMNS, "name"),
    "pairs": (player_lists.PAIR_COLUMNS, "player_a"),
    "deck": (deck_lists.COLUMNS, "name"),
    **{f"cards/{game}": (card_columns(spec), "name") for game, spec in SPECS.items()},
}


class ColumnJson(TypedDict):
    heading: str
    column: str  # What the heading is read as. Empty if it is not read.
    example: str


class ColumnsPreviewJson(TypedDict):
    isKnown: bool  # Whether the table has the heading that its kind requires.
    headings: list[ColumnJson]
    choices: list[tuple[str, str]]  # Each column that a heading could be read as, with its label.
    above: list[str]  # The rows above the headings.


class ListedPlayerJson(TypedDict):
    name: str
    deck: str
    isOdd: bool  # The line may not be a player's name.


class PlayersPreviewJson(TypedDict):
    players: list[ListedPlayerJson]
    warnings: list[ProblemJson]


class _ColumnsSchema(TableSchema):
    table = choice_field(_TABLES, required=True)


def _label(spellings: Spellings, column: str) -> str:
    label = spelt(spellings, column, language())
    return label.replace("_", " ") if label.isascii() and len(label) > 1 else label


@blueprint.before_request
def _allow_large_sets() -> None:
    allow_large_set("uploads.columns")


@blueprint.post("/columns")
def columns() -> ColumnsPreviewJson:
    """Each heading, with the column that it is read as and its first cell."""
    asked = load(_ColumnsSchema(), read_json(request.get_data()))
    spellings, required = _TABLES[asked["table"]]
    content = uploaded(asked)
    if asked["table"].startswith("cards/"):
        content = card_file_in(content)
    how = (content, spellings, required, asked.get("columns", {}))
    if asked["table"] == "players":
        known = player_columns.player_tables(content, asked.get("columns"), [])
    else:
        known = read_spreadsheets(*how)
    found: dict[str, ColumnJson] = {}
    tables = known or likely_spreadsheet(*how)
    for table in tables:
        for at, (heading, column) in enumerate(zip(table.headings, table.columns, strict=True)):
            cells = (cell for row in table.rows for cell in row.cells[at : at + 1] if cell)
            shown = ColumnJson(heading=heading, column=column, example=excerpt(next(cells, "")))
            found.setdefault(heading, shown)
    return {
        "isKnown": bool(known),
        "headings": [each for heading, each in found.items() if heading],
        "choices": [(column, _label(spellings, column)) for column in spellings],
        "above": [excerpt(" ".join(row.filled)) for table in known for row in table.above],
    }


@blueprint.post("/players")
def players() -> PlayersPreviewJson:
    asked = load(TableSchema(), read_json(request.get_data()))
    entries, warnings = player_lists.read_players(uploaded(asked), asked.get("columns"))
    odd = {message.params["name"] for message, _ in warnings if message.code == "odd-line"}
    shown: list[ListedPlayerJson] = [
        {"name": each.name, "deck": _deck_of(each, warnings), "isOdd": each.name in odd}
        for each in entries
    ]
    return {"players": shown, "warnings": list(map(problem_json, warnings))}


def _deck_of(entry: Entry, warnings: list[Problem]) -> str:
    """A code says nothing to the eye, so it is shown by the name in it."""
    try:
        coded = [deck for spec in SPECS.values() if (deck := read_deck_code(spec, entry.list))]
    except Refusal as refusal:
        warnings.append(Problem(say("deck-code-unread", name=entry.name, cause=refusal.message)))
        coded = []
    return entry.archetype or excerpt(coded[0].name if coded else entry.list)
