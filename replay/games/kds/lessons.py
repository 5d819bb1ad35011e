"""The two tracks, and everything that moves them."""

from collections.abc import Callable, Mapping, Sequence

from replay.games.kds.facts import LessonBegun, Taught, TeamLesson, TrackMoved, TrackSet
from replay.games.kds.playing import act, check_acting
from replay.rules.facts import Deed, Fact
from replay.rules.game import Op, Resolution, Rule, Side, Table, Task, When, rule, triggered
from replay.rules.moves import boost
from replay.rules.picking import seats_of
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.model.cards import Card
from schemas.model.effects import Effect
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal


def lesson_power(table: Table, instructor: Piece) -> int:
    power = instructor.stat("lesson") + table.sides[instructor.seat].tally.get("lesson", 0)
    return power if power > 0 else 0


def to_go(side: Side) -> tuple[int, int]:
    """The boxes left on the academic track, and on the skill track."""
    return TRACKS["academic"] - side.tracks["academic"], TRACKS["skill"] - side.tracks["skill"]


def shortfall(academic: int, skill: int, powers: Sequence[int]) -> int:
    """The boxes left after lessons of these powers are best shared between the two tracks."""
    sums, total = {0}, sum(powers)
    for power in powers:
        sums |= {each + power for each in sums if each < academic}
    return min(max(0, academic - each) + max(0, skill - total + each) for each in sums)


def _advance(
    resolution: Resolution, how: type[TrackMoved], seat: str, card: Card | None, track: str, by: int
) -> None:
    side = resolution.table.sides[seat]
    before = side.tracks[track]
    goal, now = TRACKS[track], before + by
    now = goal if now > goal else now if now > 0 else 0  # What goes past either end is dropped.
    side.tracks = tracks = {**side.tracks}
    tracks[track] = now
    resolution.tell(how(seat, card, track, now - before, now, goal))
    if now == goal and tracks == TRACKS:
        resolution.finish(seat, "graduated")


def _teaching(track: str) -> Callable[[Resolution, str, Piece], None]:
    giving = Effect("give lesson", to=track)

    def teach(resolution: Resolution, seat: str, instructor: Piece) -> None:
        instructor = act(resolution, instructor, rests=True)
        if triggers := triggered(instructor, "on_lesson"):
            resolution.tell(LessonBegun(seat, instructor.card, track))
            resolution.schedule((*triggers, Task(giving, seat, instructor.card, instructor)))
        else:
            _give_lesson(resolution, instructor, track)

    return teach


def _give_lesson(resolution: Resolution, instructor: Piece, track: str) -> None:
    power = lesson_power(resolution.table, instructor)
    resolution.table.expire("lesson")
    _advance(resolution, Taught, instructor.seat, instructor.card, track, power)


def _finish_lesson(resolution: Resolution, task: Task, in_play: Sequence[Piece]) -> None:
    # A lesson that was begun is given, even if its own trigger took the instructor away.
    instructor = in_play[0] if in_play else task.piece
    assert instructor
    _give_lesson(resolution, instructor, task.effect.to)


def lesson_given(fact: Fact) -> Deed | None:
    return Deed(fact.seat, fact.card, fact.by) if isinstance(fact, Taught) and fact.card else None


def _check_set(table: Table, seat: str, track: str, value: int) -> tuple[()]:
    if not 0 <= value <= TRACKS[track]:
        raise Refusal("kds.outside-track", track=term(track), goal=TRACKS[track])
    return ()


def _set(resolution: Resolution, seat: str, track: str, value: int) -> None:
    by = value - resolution.table.sides[seat].tracks[track]
    _advance(resolution, TrackSet, seat, None, track, by)


def _push_track(resolution: Resolution, task: Task, answer: Sequence[object]) -> None:
    track = task.effect.name if task.effect.name in TRACKS else str(answer[0])
    _advance(resolution, TrackMoved, seats_of(task)[0], task.card, track, task.effect.by)


def _boost_lesson(resolution: Resolution, task: Task, instructors: Sequence[Piece]) -> None:
    for instructor in instructors:
        boost(resolution, instructor, "lesson", task.effect.by, task.effect.until)


def _boost_team(resolution: Resolution, task: Task, _: object) -> None:
    resolution.table.sides[task.seat].count("lesson", task.effect.by)
    resolution.tell(TeamLesson(task.seat, task.effect.by))


VERBS: Mapping[str, Rule] = {
    "skill": rule(When.OWN_TURN, _teaching("skill"), check_acting),
    "academic": rule(When.OWN_TURN, _teaching("academic"), check_acting),
    "set": rule(When.ALWAYS, _set, _check_set, offered=False),
}
OPS: Mapping[str, Op] = {
    "give lesson": Op(_finish_lesson, changes=(*TRACKS, "lesson")),
    "skill": Op(_push_track, picks=False, changes=("skill",)),
    "academic": Op(_push_track, picks=False, changes=("academic",)),
    "either_track": Op(_push_track, words=("skill", "academic"), changes=(*TRACKS,)),
    "lesson": Op(_boost_lesson, changes=("lesson",)),
    "team_lesson": Op(_boost_team, picks=False, changes=("lesson",)),
}
