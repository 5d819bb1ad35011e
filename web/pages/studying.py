"""What feeds the study of a finished match, and the file that takes it home."""

from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, jsonify, make_response, request

from recorder.reviews.queue import Unavailable
from recorder.reviews.reviews import Pending
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from replay.rules.hands import hidden_copies
from replay.study.lines import TriedLine
from schemas.model.variations import Variation
from schemas.wording.messages import Message, say
from web.http.heavy_work import charged, heavy_work
from web.http.readers import audience, author, judged_match
from web.http.responses import download
from web.http.site import language, site
from web.http.views import cached_view
from web.views.cards import card_json
from web.views.lines import LineJson, LineView
from web.views.offline import replay_file
from web.views.offline_copies import SHARED, Copy, copy_of
from web.views.study import StudyJson, StudyView, ask_review, review_in
from web.views.variations import VariationJson, saved_for_reader, variation_json

blueprint = Blueprint("studying", __name__)


def _study_json(match: ReplayedMatch, review: bytes, first_seat: str = "") -> StudyJson:
    return StudyView(match, review_in(review), language()).json(first_seat)


@blueprint.get("/_ui/matches/<match_id>/study")
def study(match_id: str) -> Response:
    match = judged_match(match_id)
    found = ask_review(match)
    if isinstance(found, Pending):
        return make_response(jsonify(found._asdict()), 202)
    shown = cached_view(match, "study", lambda view: _study_json(view, found), is_heavy=True)
    return shown.response()


@blueprint.get("/_ui/matches/<match_id>/holdable/<int:step>/<any(A, B):seat>")
def holdable(match_id: str, step: int, seat: str) -> Response:
    """The cards that the seat's hand may have held after that step, with how many of each."""
    with heavy_work():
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


@blueprint.get("/_ui/matches/<match_id>/copy")
def copy_progress(match_id: str) -> Response:
    """Answer 202 until the review that goes into an offline copy is ready."""
    copy = copy_of(site().store.matches.get(match_id), request.args.get("copy", SHARED))
    if copy.is_reviewed and isinstance(found := ask_review(copy.view, copy.name), Pending):
        return make_response(jsonify(found._asdict()), 202)
    return jsonify()


def _ready_review(copy: Copy) -> bytes | None:
    """Give an offline copy's review if it is ready. If not, queue it for the next download."""
    with suppress(Unavailable):
        if copy.is_reviewed and isinstance(found := ask_review(copy.view, copy.name), bytes):
            return found
    return None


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
            with heavy_work():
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
    review, seat = _ready_review(copy), "" if copy.name == SHARED else copy.name
    with charged():
        with heavy_work():
            study = _study_json(copy.view, review, seat) if review else None
        branches = list(_branches(match, copy))
        saved = [
            each
            for each in saved_for_reader(match)
            if not each.void and (not each.owner or _goes_into(match, copy, each))
        ]
        left_out = len(saved) - len(branches) if copy.may_judge else 0
        about = list(_about(copy, bool(study), left_out))
        with heavy_work():
            page = replay_file(copy.view, study, branches, about, copy.may_judge)
    suffix = f"-private-{seat}" if seat else ""
    return download(page, "text/html", f"{match_id}{suffix}.html")
