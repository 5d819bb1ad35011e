"""What feeds the study of a finished match, and the file that takes it home."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, jsonify, make_response, request

from recorder.reviews.queue import Pending, Unavailable
from recorder.storage.events import StaleWrite
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from replay.rules.hands import hidden_copies
from replay.study.engine_replies import EngineReplies
from replay.study.lines import TriedLine
from schemas.games.spec import SEATS
from schemas.model.variations import Variation
from schemas.validation.fields import choice_field, count_field, load
from schemas.validation.lines import TriedSchema
from schemas.wording.messages import Message, say
from web.http.authorisation import ask_review, charged, engine_work
from web.http.bounds import read_json
from web.http.errors import name_players
from web.http.memory import View, remembered
from web.http.readers import audience, author, judged_match
from web.http.responses import download
from web.http.site import language, site
from web.views.cards import card_json
from web.views.lines import LineJson, LineView
from web.views.offline import replay_file
from web.views.offline_copies import SHARED, Copy, copy_of
from web.views.study import StudyJson, StudyView, review_in
from web.views.variations import VariationJson, saved_for_reader, variation_json

blueprint = Blueprint("studying", __name__)
_WAITED_SECONDS = 30
_waiting = threading.Semaphore(2)  # Downloads that may hold a thread until their review comes.


class LineRequestSchema(TriedSchema):
    next = choice_field(("", "settle", "hint", "deal", "play", "pass"), load_default="")
    seat = choice_field(("", *SEATS), load_default="")
    viewer = choice_field(SEATS, load_default="A")
    seed = count_field(load_default=0)
    steps = count_field()  # How many the page takes the match to have.


_LINE_REQUEST = LineRequestSchema()


def _study_json(match: ReplayedMatch, review: bytes) -> StudyJson:
    with site().lanes.heavy():
        return StudyView(match, review_in(review), language()).json()


@blueprint.get("/_ui/matches/<match_id>/study")
def study(match_id: str) -> Response:
    match = judged_match(match_id)
    found = ask_review(match)
    if isinstance(found, Pending):
        return make_response(jsonify(found._asdict()), 202)
    return remembered(match, View("study", lambda _: _study_json(match, found)))


def _as_reviewed(line: TriedLine, seat: str) -> str | None:
    """The next move of the review's better line, so that a hint never contradicts the review."""
    content, tried = site().reviews.ready(line.match), line.lines()
    for each in review_in(content)["decisions"] if content else ():
        begun, rest = each["better_line"][: len(tried)], each["better_line"][len(tried) :]
        if each["step"] == line.step + 1 and begun == tried and rest and rest[0].startswith(seat):
            return next((offer.line for offer in line.offers() if offer.line == rest[0]), None)
    return None


@blueprint.post("/_ui/matches/<match_id>/line")
def tried_line(match_id: str) -> Response:
    """The line as sent, and what `next` adds to it. `seat` is the engine's, or the one to help."""
    match = judged_match(match_id)
    name_players(match.header.players)
    asked = load(_LINE_REQUEST, read_json(request.get_data()))
    if asked.get("steps", len(match.frames)) != len(match.frames):
        raise StaleWrite("match-corrected")
    then, seat, hint, reviewed = asked["next"], asked["seat"], None, None
    with engine_work() as pace:
        line = TriedLine(match, asked["step"], asked["lines"])
        replies = EngineReplies(line, asked["seed"], pace)
        if then == "settle":
            line.settle()
        elif then == "hint":
            hint = None if (reviewed := _as_reviewed(line, seat)) else replies.hint(seat)
        elif then and not line.table.result:
            seat = seat or line.table.active or "A"
            replies.deal(seat) if then == "deal" else replies.play(seat, then == "pass")
        view = LineView(line, language())
        moves = view.moves()
        shown = view.json(moves) | {"moves": moves, "chance": replies.chance(asked["viewer"])}
        if hint:
            shown["hint"] = view.move(line.table, hint[0], hint[1].choice)
        elif reviewed:
            shown["hint"] = next(move for move in moves if move["line"] == reviewed)
    return jsonify(shown)


@blueprint.get("/_ui/matches/<match_id>/holdable/<int:step>/<any(A, B):seat>")
def holdable(match_id: str, step: int, seat: str) -> Response:
    """The cards that the seat's hand may have held after that step, with how many of each."""
    with site().lanes.heavy():
        table = TriedLine(judged_match(match_id), step).table
    side, spec = table.sides[seat], table.spec
    cards = [card for card in table.cards if card.kind in spec.deck_kinds]
    most = ((card, hidden_copies(side, card)) for card in cards)
    return jsonify(
        cards=[
            card_json(spec, card, language())
            | {"label": table.cards.label(card), "most": side.hand if copies is None else copies}
            for card, copies in most
            if copies is None or copies > 0 or card in side.known
        ]
    )


def _review_of(copy: Copy) -> bytes | Pending:
    return ask_review(copy.view, copy.name)


@blueprint.get("/_ui/matches/<match_id>/copy")
def copy_progress(match_id: str) -> Response:
    copy = copy_of(site().store.matches.get(match_id), request.args.get("copy", SHARED))
    found = _review_of(copy) if copy.is_reviewed else None
    return make_response(jsonify(found._asdict()), 202) if isinstance(found, Pending) else jsonify()


def _awaited_review(copy: Copy) -> bytes | None:
    """The page asks first, and shows progress. A program that does not is kept waiting a while."""
    may_wait = _waiting.acquire(blocking=False)
    deadline = time.monotonic() + _WAITED_SECONDS * may_wait
    try:
        with suppress(Unavailable):
            while isinstance(found := _review_of(copy), Pending) and time.monotonic() < deadline:
                time.sleep(0.1)
            return None if isinstance(found, Pending) else found
        return None
    finally:
        if may_wait:
            _waiting.release()


def _goes_into(match: ReplayedMatch, copy: Copy, saved: Variation) -> bool:
    """A private note goes only into its writer's own copy.

    A shared line may name any card that its writer could see, so those must be open or in the copy.
    """
    if saved.owner:
        return copy.name == match.seat_of(saved.owner)
    if copy.is_whole or copy.name == SHARED or saved.author != author():
        return copy.is_whole
    seen = match.seen_by(audience())
    return copy.view.shows_all_of(seen) or match.seen_by(PUBLIC).shows_all_of(seen)


def _branches(match: ReplayedMatch, copy: Copy) -> Iterator[tuple[VariationJson, LineJson | None]]:
    for each in saved_for_reader(match):
        if each.void or not _goes_into(match, copy, each):
            continue
        saved, line = variation_json(match, copy.view, each), None
        if saved["step"] is not None and saved["lines"] and not saved["impossible"]:
            with site().lanes.heavy():
                line = LineView(
                    TriedLine(copy.view, saved["step"], saved["lines"]), language()
                ).json()
        yield saved | {"editable": False}, line


def _about(copy: Copy, has_review: bool, left_out: int) -> Iterator[Message]:
    yield say("copy.shared") if copy.name == SHARED else say("copy.own", seat=copy.name)
    if copy.is_reviewed and not has_review:
        yield say("copy.unreviewed")
    elif has_review and not copy.is_whole:
        yield say("copy.reviewed-apart")
    if left_out:
        yield say("copy.left-out", count=left_out)


@blueprint.get("/matches/<match_id>/html")
def as_page(match_id: str) -> Response:
    match = site().store.matches.get(match_id)
    copy = copy_of(match, request.args.get("copy", SHARED))
    review = _awaited_review(copy) if copy.is_reviewed else None
    with charged():
        study, branches = (
            _study_json(copy.view, review) if review else None,
            list(_branches(match, copy)),
        )
        saved = [
            each
            for each in saved_for_reader(match)
            if not each.void and (not each.owner or _goes_into(match, copy, each))
        ]
        left_out = len(saved) - len(branches) if copy.may_judge else 0
        about = list(_about(copy, bool(study), left_out))
        with site().lanes.heavy():
            page = replay_file(copy.view, study, branches, about, copy.may_judge)
    suffix = "" if copy.name == SHARED else f"-private-{copy.name}"
    return download(page, "text/html", f"{match_id}{suffix}.html")
