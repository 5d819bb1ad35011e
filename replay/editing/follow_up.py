"""When a correction puts one card in another's place, the later steps that should follow it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from replay.editing.corrections import REPLACE, Change
from replay.editing.sheet_writer import line_of
from replay.match.replayed import ReplayedMatch
from schemas.model.actions import CardRef
from schemas.notation.action_lines import write_marked


def following(
    before: ReplayedMatch, after: ReplayedMatch, changes: Sequence[Change]
) -> Iterator[Change]:
    """The changes that carry a replaced card through to the later steps that no longer fit."""
    now = {frame.step.id: frame for frame in after.frames}
    heirs: dict[str, CardRef] = {}
    for change in (change for change in changes if change.kind == REPLACE):
        old = before.frames[change.step - 1]
        for was, became in zip(old.typed.cards, now[old.step.id].typed.cards, strict=False):
            heirs |= {was.name: became} if was.name != became.name else {}

    def heir_of(ref: CardRef) -> CardRef:
        return replace(heirs[ref.name], seat=ref.seat, nth=0) if ref.name in heirs else ref

    for number, frame in enumerate(before.frames, 1):
        is_broken = frame.step.id in now and now[frame.step.id].unfit and not frame.unfit
        if is_broken and any(ref.name in heirs for ref in frame.typed.cards):
            line = line_of(before, frame)._replace(action=frame.typed.with_cards(heir_of))
            yield Change(REPLACE, number, write_marked(before.cards.spec, line))
