"""Routes that run a tournament."""

from typing import Any, Unpack

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from recorder.storage.events import Request
from recorder.tournaments import entering, reporting, running
from recorder.tournaments.board import board
from replay.tournaments.outcomes import Progress
from replay.tournaments.proposals import (
    absentees,
    check_ready,
    in_knockout,
    judged,
    pairs_in,
    proposal,
)
from replay.tournaments.state import Pair, Pairing
from schemas import limits
from schemas.files.player_lists import entry_from, read_players
from schemas.model.header import OUTCOMES
from schemas.model.tournaments import ENDINGS, TIEBREAKERS
from schemas.validation.fields import Text, choice_field, count_field, leader_fields, seat_field
from schemas.validation.requests import PlayersSchema, Upload, columns_field, long_text, uploaded
from schemas.validation.tournaments import ChangeableSettingsSchema, SettingsSchema
from schemas.wording.refusals import Problem
from web.api.bodies import (
    Answer,
    Blueprint,
    CreatedSchema,
    HeadSchema,
    KeyedSchema,
    ProblemSchema,
    VoidSchema,
    answer,
)
from web.http.errors import problem_json
from web.http.site import site

blueprint = Blueprint(
    "api_tournaments", __name__, url_prefix="/api/tournaments", description="Tournaments"
)


def _pairs(**kwargs: Any) -> fields.Field[Any]:
    pair = fields.Tuple((Text(allow_none=True), Text(allow_none=True)))
    return fields.List(pair, validate=validate.Length(max=limits.PLAYERS), **kwargs)


class FoundSchema(KeyedSchema, SettingsSchema):
    pass


class ConfigureSchema(KeyedSchema, ChangeableSettingsSchema):
    pass


class PlayerListSchema(KeyedSchema, PlayersSchema):
    pass


class EnteredSchema(HeadSchema):
    warnings = fields.List(fields.Nested(ProblemSchema))


class EntrySchema(KeyedSchema):
    name = Text(required=True)
    archetype = Text()
    list = Text(limits.LINE_LENGTH, metadata={"description": "A deck list, as typed."})
    deck = Text(metadata={"description": "The id of a saved deck, in place of a typed one."})

    class Meta:
        include = leader_fields()


class EntryChangeSchema(EntrySchema):
    name = Text()


class DropSchema(KeyedSchema):
    player = Text(required=True, metadata={"description": "The player's id."})
    dropped = fields.Boolean(load_default=True, metadata={"description": "False brings them back."})


class ProposeSchema(Schema):
    top = count_field(
        0, limits.PLAYERS, metadata={"description": "Begin a knockout among so many."}
    )
    text = long_text(metadata={"description": "Pairings by name, one to a line, to use instead."})
    file = fields.String(metadata={"description": "The same as a file, in Base64."})
    columns = columns_field()
    pairs = _pairs(metadata={"description": "Pairings by id, to use instead."})
    cut = fields.Boolean(metadata={"description": "The pairings given begin a knockout."})


class ProposalSchema(Schema):
    round = fields.Int()
    cut = fields.Boolean()
    pairs = _pairs()
    warnings = fields.List(fields.Nested(ProblemSchema))


class RoundNumberSchema(KeyedSchema):
    round = count_field(1, required=True)


class UnpairSchema(RoundNumberSchema):
    keep_played = fields.Boolean(metadata={"description": "Logged matches with a result count."})


class RoundSchema(RoundNumberSchema):
    pairs = _pairs(
        required=True,
        metadata={"description": "Each is two players' ids, or one and null for a bye."},
    )
    cut = fields.Boolean(load_default=False, metadata={"description": "The round is a knockout's."})


class ClockSchema(KeyedSchema):
    minutes = count_field(
        0, 600, required=True, metadata={"description": "Left from now; 0 stops it."}
    )


class FinishSchema(KeyedSchema):
    finished = fields.Boolean(load_default=True, metadata={"description": "False reopens it."})


class ReportSchema(KeyedSchema):
    ending = fields.String(
        validate=validate.OneOf((*ENDINGS, "open")),
        load_default="score",
        metadata={"description": "`open` takes a report back."},
    )
    winner = seat_field()
    wins_a = count_field(
        0, 2, metadata={"description": "Of finished matches, as are `wins_b` and `draws`."}
    )
    wins_b = count_field(0, 2)
    draws = count_field(0, 3)
    winners = fields.Dict(
        Text(), choice_field(OUTCOMES), metadata={"description": "Of partly logged matches, by id."}
    )


class TournamentSchema(Schema):
    settings = fields.Dict(required=True)
    finished = fields.Boolean(required=True)
    void = fields.Boolean()
    champion = fields.String(allow_none=True)
    players = fields.List(fields.Dict(), required=True)
    rounds = fields.List(fields.Dict(), required=True)
    standings = fields.List(fields.Dict(), required=True)


class TournamentsSchema(Schema):
    tournaments = fields.List(fields.Dict(), required=True)


class BoardSchema(Schema):
    tables = fields.List(fields.Dict(), required=True)


def _progress(tournament_id: str) -> Progress:
    return site().store.tournaments.progress(tournament_id)


@blueprint.read("", TournamentsSchema)
def index() -> Response:
    """Every tournament's settings, newest first

    Void tournaments are left out.
    """
    return jsonify(
        tournaments=[
            each.settings._asdict() for each in site().store.tournaments.newest() if not each.void
        ]
    )


@blueprint.write("", FoundSchema, CreatedSchema)
def found(request: Request, **settings: object) -> Answer:
    """Make a tournament"""
    tournament_id, stored = running.found(site().store, settings, request)
    return answer(stored, id=tournament_id)


@blueprint.read("/<tournament_id>", TournamentSchema)
def read(tournament_id: str) -> Response:
    """Players, rounds and standings"""
    progress = _progress(tournament_id)
    tournament = progress.tournament

    def pairing_json(pairing: Pairing) -> dict[str, object]:
        shown = {
            key: getattr(pairing, key) for key in ("id", "table", "a", "b", "matches", "ending")
        }
        return shown | progress.outcomes[pairing.id]._asdict()

    return jsonify(
        settings=tournament.settings._asdict(),
        finished=tournament.finished,
        void=tournament.void,
        champion=progress.champion,
        players=[
            {"id": e.id, "name": e.name, "dropped": e.id in tournament.dropped}
            for e in tournament.entries.values()
        ],
        rounds=[
            vars(each) | {"pairings": list(map(pairing_json, each.pairings))}
            for each in tournament.rounds
        ],
        standings=[
            {"rank": rank, "player": tournament.labels[s.player], "points": s.points}
            | {key: float(getattr(s, key)) for key in TIEBREAKERS}
            for rank, s in enumerate(progress.placings, 1)
        ],
    )


@blueprint.read("/<tournament_id>/board", BoardSchema)
def read_board(tournament_id: str) -> Response:
    """How each table of the current round is getting on

    Each table has its turn, its score and its flags.
    """
    progress = _progress(tournament_id)
    tables = board(site().store, progress, progress.tournament.current)
    return jsonify(tables=[each._asdict() for each in tables])


@blueprint.write("/<tournament_id>/settings", ConfigureSchema)
def configure(request: Request, tournament_id: str, **settings: object) -> Answer:
    """Change the name, date, round time, time-out rule or tiebreakers"""
    return answer(running.configure(site().store, tournament_id, settings, request))


@blueprint.write("/<tournament_id>/players", PlayerListSchema, EnteredSchema)
def enter_many(request: Request, tournament_id: str, **upload: Unpack[Upload]) -> Answer:
    """Enter a list of players, all or none"""
    listed = read_players(uploaded(upload), upload.get("columns"), upload.get("leave_out", ()))
    stored = entering.enter(site().store, tournament_id, listed.entries, request, listed.questions)
    return answer(stored, warnings=[problem_json(warning) for warning in listed.warnings])


@blueprint.write("/<tournament_id>/entries", EntrySchema)
def enter_one(request: Request, tournament_id: str, **entry: str) -> Answer:
    """Enter one new player"""
    new, deck_id = entry_from(entry), entry.get("deck", "")
    return answer(entering.enter_one(site().store, tournament_id, new, deck_id, request))


@blueprint.write("/<tournament_id>/entries/<player>", EntryChangeSchema)
def revise(request: Request, tournament_id: str, player: str, **changes: str) -> Answer:
    """Change a player's name or deck. An empty value clears it

    A new name reaches the player's matches. A new deck is for the matches to come.
    """
    return answer(entering.change_entry(site().store, tournament_id, player, changes, request))


@blueprint.write("/<tournament_id>/drops", DropSchema)
def drop(request: Request, tournament_id: str, player: str, dropped: bool) -> Answer:
    """Drop a player from the rounds to come, or bring one back"""
    return answer(entering.drop(site().store, tournament_id, player, dropped, request))


@blueprint.check("/<tournament_id>/rounds/check", ProposeSchema, ProposalSchema)
def propose(
    request: Request,
    tournament_id: str,
    top: int = 0,
    pairs: list[Pair] | None = None,
    cut: bool = False,
    **upload: Unpack[Upload],
) -> dict[str, object]:
    """Propose the next round's pairings, or check some. Nothing is stored

    `top` or `cut` begins a knockout. To check pairings of your own, give `text`, `file` or `pairs`.
    """
    progress = _progress(tournament_id)
    tournament, doubts = progress.tournament, list[Problem]()
    check_ready(progress)
    if upload.keys() - {"columns"}:
        pairs, doubts = pairs_in(tournament, uploaded(upload), upload.get("columns"))
    elif pairs is None:
        if cut and not top:
            top = len(tournament.active)
        pairs = proposal(progress, top)
    cut = cut or bool(top) or in_knockout(tournament)
    doubts += map(Problem, [*judged(tournament, pairs, cut), *absentees(progress, pairs)])
    warnings = [problem_json(doubt) for doubt in doubts]
    return {"round": len(tournament.rounds) + 1, "cut": cut, "pairs": pairs, "warnings": warnings}


@blueprint.write("/<tournament_id>/rounds", RoundSchema)
def pair(request: Request, tournament_id: str, round: int, pairs: list[Pair], cut: bool) -> Answer:
    """Store the next round, whole or not at all

    A `round` that is not the next one answers 409 `other-round`.
    """
    return answer(running.pair(site().store, tournament_id, round, pairs, cut, request))


@blueprint.write("/<tournament_id>/rounds/undo", UnpairSchema)
def unpair(request: Request, tournament_id: str, round: int, keep_played: bool = False) -> Answer:
    """Take the latest round back. Its matches become void

    A `round` that is not the latest one answers 409 `other-round`.
    """
    return answer(running.unpair(site().store, tournament_id, round, keep_played, request))


@blueprint.write("/<tournament_id>/void", VoidSchema)
def make_void(request: Request, tournament_id: str, void: bool) -> Answer:
    """Take the tournament and its matches out of every list, or put them back"""
    return answer(running.set_void(site().store, tournament_id, void, request))


@blueprint.write("/<tournament_id>/clock", ClockSchema)
def clock(request: Request, tournament_id: str, minutes: int) -> Answer:
    """Start, set or stop the round's clock"""
    return answer(running.set_clock(site().store, tournament_id, minutes, request))


@blueprint.write("/<tournament_id>/finish", FinishSchema)
def finish(request: Request, tournament_id: str, finished: bool) -> Answer:
    """Finish the tournament, which opens its hands and the typed lists; or reopen it

    What finishing opened stays open.
    """
    return answer(running.finish(site().store, tournament_id, finished, request))


@blueprint.write("/<tournament_id>/pairings/<pairing_id>/matches", KeyedSchema, CreatedSchema)
def begin(request: Request, tournament_id: str, pairing_id: str) -> Answer:
    """The match that this pairing is playing, made if there is none

    A table's link can use this only for its own pairing.
    """
    match_id, stored = reporting.begin(site().store, tournament_id, pairing_id, request)
    return answer(stored, id=match_id)


@blueprint.write("/<tournament_id>/pairings/<pairing_id>/result", ReportSchema)
def report(
    request: Request,
    tournament_id: str,
    pairing_id: str,
    ending: str,
    winner: str = "",
    winners: dict[str, str] | None = None,
    **score: int,
) -> Answer:
    """Report how a pairing ended, with the score of the matches that were finished

    A table's link can use this only for its own pairing.

    If a match is partly logged and the score does not say who won it, the answer is 422
    `who-won-logged` with that `match` and its `choices`. Send the report again with `"winners":
    {MATCH: "B"}`. A report that contradicts a logged match is refused with that `match`.
    """
    told = reporting.Report(ending, winner, winners=winners or {}, **score)
    return answer(reporting.report(site().store, tournament_id, pairing_id, told, request))
