"""A match's saved variations, as far as the reader may see them."""

from collections.abc import Sequence
from typing import TypedDict

from recorder.recording.branching import may_change
from recorder.storage.events import Request
from replay.match.replayed import ReplayedMatch
from replay.study.lines import TriedLine
from schemas.model.variations import Variation
from schemas.wording.messages import say
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal
from web.http.rights import audience
from web.http.site import language, site


class VariationJson(TypedDict):
    id: str
    version: int
    step: int | None  # None if that step has been taken back.
    lines: Sequence[str]
    title: str
    note: str
    private: bool
    void: bool
    editable: bool
    impossible: str | None  # Why it no longer fits the match.


def variation_json(view: ReplayedMatch, variation: Variation) -> VariationJson:
    numbers = {0: 0} | {frame.step.id: number for number, frame in enumerate(view.frames, 1)}
    step = numbers.get(variation.step)
    cause = say("variation-step-gone") if step is None else None
    if step is not None and variation.lines:
        try:
            TriedLine(view, step, variation.lines)
        except Refusal as refusal:
            message, place = refusal.problems[0]
            cause = say("variation-unfit", line=variation.lines[place - 1], cause=message)
    return {
        "id": variation.id,
        "version": variation.version,
        "step": step,
        "lines": variation.lines,
        "title": variation.title,
        "note": variation.note,
        "private": bool(variation.owner),
        "void": variation.void,
        "editable": may_change(variation, "", Request(author=audience().author)),
        "impossible": cause and word(cause, language(), view.header.players),
    }


def readable_variations(match: ReplayedMatch) -> list[VariationJson]:
    """They may name any card of the match, so they are closed whenever its review is."""
    saved = site().archive.variations.of_match(match.header.id)
    if not saved or not match.may_be_judged_for(audience()):
        return []
    with site().lanes.heavy():
        shown = [variation_json(match, each) for each in saved if not each.owner]
    return [each for each in shown if each["editable"] or not each["void"]]
