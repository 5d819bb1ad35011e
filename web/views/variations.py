"""A match's saved variations, as far as the reader may see them."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

import msgspec

from recorder.recording.saving_variations import may_change
from recorder.storage.events import Request
from replay.match.replayed import ReplayedMatch
from replay.study.lines import TriedLine
from replay.study.marks import fit_of
from schemas.model.variations import Variation
from schemas.wording.messages import say
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal
from web.http.readers import audience, author, is_own, player
from web.http.site import language, phrase, site
from web.http.views import cached
from web.views.lines import LineJson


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
    line: NotRequired[LineJson | None]  # Only a downloaded file has it.


def _why_impossible(view: ReplayedMatch, step: int, lines: Sequence[str]) -> str | None:
    def replayed() -> bytes:
        try:
            TriedLine(view, step, lines)
        except Refusal as refusal:
            message, place = refusal.problems[0]
            cause = say("variation-unfit", line=lines[place - 1], cause=message)
            return msgspec.json.encode(word(cause, language(), view.header.players))
        return b"null"

    found = cached(view, ("unfit", step, *lines), replayed, is_heavy=True)
    cause: str | None = msgspec.json.decode(found.body)
    return cause


def variation_json(match: ReplayedMatch, view: ReplayedMatch, saved: Variation) -> VariationJson:
    numbers = {0: 0} | {frame.step.id: number for number, frame in enumerate(view.frames, 1)}
    fit = fit_of(saved, match)
    step, cause = numbers.get(fit.step) if fit else None, None
    if step is None:
        cause = phrase("variation-step-gone" if fit else "variation-of-other-version")
    elif saved.lines and not saved.void:  # Any number can be put away, so those are not replayed.
        cause = _why_impossible(view, step, saved.lines)
    return {
        "id": saved.id,
        "version": saved.version,
        "step": step,
        "lines": saved.lines,
        "title": saved.title,
        "note": saved.note,
        "private": bool(saved.owner),
        "void": saved.void,
        "editable": may_change(site().store, saved, player(), Request(author=author())),
        "impossible": cause,
    }


def saved_for_reader(match: ReplayedMatch) -> list[Variation]:
    """A line may name any card that its writer saw, so others read it only if they see them all."""
    reader = audience()
    is_judged = match.may_be_judged_for(reader)
    sees_everything = is_judged and not match.has_secrets_from(reader)

    def may_read(saved: Variation) -> bool:
        if saved.owner:
            return is_own(saved.owner) and (is_judged or not saved.lines)
        return sees_everything or (is_judged and saved.author == author())

    return list(filter(may_read, site().store.variations.of_match(match.header.id)))


def readable_variations(match: ReplayedMatch) -> list[VariationJson]:
    view = match.seen_by(audience())
    shown = (variation_json(match, view, each) for each in saved_for_reader(match))
    return [each for each in shown if each["editable"] or not each["void"]]
