"""The causes of mistakes in KDS. Each is something that one line does and the other never does."""

from collections.abc import Sequence

from replay.games.kds.lessons import lesson_power
from replay.rules.coaching import (
    Blanks,
    Comparison,
    HabitRule,
    Occasion,
    ShownLine,
    ShownStep,
    has_unseen_choice,
    is_outmatched,
)
from replay.rules.facts import Fought, Moved
from replay.rules.game import Choice, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.games.spec import OTHER
from schemas.wording.messages import term

_ACTS = (*TRACKS, "battle")
_TEACHING = ("finishes-track", "lessons", "reaches-graduation", "nears-graduation")
_READYING = ("shelters", "readies-to-shelter", "stays-ready", "readies")
_FIGHTING = ("stops-graduation", "removes", "saves", "delays-graduation")


def _name(choice: Choice, place: int = 0) -> str:
    return choice.cards[place].name if choice.cards else ""


def _only_in(one: ShownLine, other: ShownLine, *verbs: str) -> list[Choice]:
    """The moves with these verbs that one line makes with a card, and the other does not."""
    shared = {_name(each) for each in other.moves(*verbs)}
    return [each for each in one.moves(*verbs) if _name(each) not in shared]


def _is_last_lesson(line: ShownLine) -> bool:
    """Whether the line opens with its last lesson, after which no lesson can be added to."""
    return line.opens_with(*TRACKS) and len(line.moves(*TRACKS)) == 1


def _no_instructor(at: Comparison) -> Blanks | None:
    plays = at.better.moves("play")
    if plays and not at.played.moves("play") and at.played.opens_with(*_ACTS, "wait", "end"):
        return {"card": _name(plays[0])}
    return None


def _play_omitted(view: Table, line: ShownLine) -> Blanks | None:
    side = view.sides[line.seat]
    was_open = "plays" not in side.tally and "actions" not in side.tally
    goes_past = line.opens_with(*_ACTS, "wait", "end")
    return {"hand": side.hand} if was_open and goes_past and has_unseen_choice(side) else None


def _wrong_instructor(at: Comparison) -> Blanks | None:
    others = _only_in(at.better, at.played, "play")
    if at.played.first and at.played.opens_with("play") and others:
        return {"card": _name(others[0]), "other": _name(at.played.first)}
    return None


def _battle_not_in_better(at: Comparison) -> Choice | None:
    battle = at.played.first
    if not battle or battle.verb != "battle":
        return None
    pairs = [(_name(each), _name(each, 1)) for each in at.better.moves("battle")]
    return None if (_name(battle), _name(battle, 1)) in pairs else battle


def _losing_battle(at: Comparison) -> Blanks | None:
    battle = _battle_not_in_better(at)
    if not battle or not is_outmatched(battle, "combat"):
        return None
    if _name(battle) in [piece.card.name for piece in at.played.own.play]:
        return None  # A support or the tantou won it.
    return {"card": _name(battle), "target": _name(battle, 1)}


def _wrong_battle(at: Comparison) -> Blanks | None:
    """The better line fights with the same card, or against the same card, in another battle."""
    battle, real = _battle_not_in_better(at), [each.cards for each in at.played.moves("battle")]
    for other in at.better.moves("battle") if battle else ():
        is_related = battle and any(_name(other, n) == _name(battle, n) for n in (0, 1))
        if is_related and other.cards not in real:
            return {"card": _name(other), "target": _name(other, 1)}
    return None


def _needless_battle(at: Comparison) -> Blanks | None:
    battle = _battle_not_in_better(at)
    return {"card": _name(battle), "target": _name(battle, 1)} if battle else None


def _battle_passed(at: Comparison) -> Blanks | None:
    first, fought = at.played.first, {_name(each, 1) for each in at.played.moves("battle")}
    for battle in at.better.moves("battle"):
        is_given_up = first and first.values and _name(first) == _name(battle)
        if _name(battle, 1) not in fought and (is_given_up or at.better.first == battle):
            return {"card": _name(battle), "target": _name(battle, 1)}
    return None


def _idle_instructor(at: Comparison) -> Blanks | None:
    if at.played.opens_with("end", "wait") and (acts := _only_in(at.better, at.played, *_ACTS)):
        return {"card": _name(acts[0])}
    return None


def _rested_into_battle(at: Comparison) -> Blanks | None:
    lesson = at.played.first
    if not lesson or lesson.verb not in TRACKS or not _is_exposed(at.played.end, lesson):
        return None
    is_kept_ready = any(p.card.name == _name(lesson) and not p.resting for p in at.better.own.play)
    is_resting = any(p.card.name == _name(lesson) and p.resting for p in at.played.own.play)
    return {"card": _name(lesson)} if is_kept_ready and is_resting else None


def _beaten_at_rest(view: Table, lesson: Choice, reply: Sequence[ShownStep]) -> Blanks | None:
    """A teacher was sent out in the next turn, by an enemy that could be seen to match it."""
    teacher = lesson.values[0] if lesson.verb in TRACKS else None
    for step in reply:
        gone = [f.card for f in step.facts if isinstance(f, Moved) and f.seat == lesson.seat]
        for fought in (fact for fact in step.facts if isinstance(fact, Fought)):
            attacker, defender = fought.attacker, fought.defender
            is_teacher = isinstance(teacher, Piece) and defender.identity == teacher.identity
            is_match = attacker.card.stats["combat"] >= defender.card.stats["combat"]
            if is_teacher and is_match and view.piece(attacker.identity) and defender.card in gone:
                return {"card": defender.card.name, "target": attacker.card.name}
    return None


def _is_exposed(table: Table, lesson: Choice) -> bool:
    """Whether an enemy instructor has the combat to send this teacher out, once it rests."""
    (teacher,) = lesson.values
    assert isinstance(teacher, Piece)
    enemies = table.sides[OTHER[lesson.seat]].play
    return any(each.card.stats["combat"] >= teacher.card.stats["combat"] for each in enemies)


def _spills(table: Table, lesson: Choice) -> bool:
    (teacher,) = lesson.values
    assert isinstance(teacher, Piece)
    room = TRACKS[lesson.verb] - table.sides[lesson.seat].tracks[lesson.verb]
    return lesson_power(table, teacher) > room


def _other_track(at: Comparison) -> Choice | None:
    """The better line's lesson by the same instructor, if it is on the other track."""
    lesson = at.played.first
    if not lesson or lesson.verb not in TRACKS:
        return None
    others = at.better.moves(*(track for track in TRACKS if track != lesson.verb))
    return next((each for each in others if _name(each) == _name(lesson)), None)


def _wrong_track(at: Comparison) -> Blanks | None:
    lesson = _other_track(at)
    if not lesson or at.better.own.tracks == at.played.own.tracks:
        return None
    return {"card": _name(lesson), "track": term(lesson.verb)}


def _spilled_lessons(at: Comparison) -> Blanks | None:
    steps = (step for step in at.played.steps if step.choice.verb in TRACKS)
    return _wrong_track(at) if any(_spills(step.before, step.choice) for step in steps) else None


def _tantou_unused(at: Comparison) -> Blanks | None:
    tantou = at.view.sides[at.played.seat].leader
    if not tantou or not at.better.moves("tantou") or at.played.moves("tantou"):
        return None
    is_too_late = _is_last_lesson(at.played) or at.played.opens_with("end", "resolve")
    is_cause = is_too_late or not at.played.first or at.better.opens_with("tantou")
    return {"card": tantou.name} if is_cause else None


def _tantou_omitted(view: Table, line: ShownLine) -> Blanks | None:
    """A tantou that adds to a lesson costs nothing, so a lesson with room for it is a sure loss."""
    side, lesson = view.sides[line.seat], line.first
    if not (side.leader and lesson and _is_last_lesson(line)) or "tantou" in side.tally:
        return None
    adds = [effect.name for effect in side.leader.script.get("in_turn", ())] == ["lesson"]
    has_room = line.own.tracks[lesson.verb] < TRACKS[lesson.verb]
    if adds and has_room and line.moves("end") and not line.moves("tantou"):
        return {"card": side.leader.name, "track": term(lesson.verb)}
    return None


def _support_unused(at: Comparison) -> Blanks | None:
    unused = _only_in(at.better, at.played, "support")
    is_too_late = _is_last_lesson(at.played) or at.played.opens_with("end", "resolve")
    if unused and (is_too_late or not at.played.first or at.better.first == unused[0]):
        return {"card": _name(unused[0])}
    return None


def _support_wasted(at: Comparison) -> Blanks | None:
    first = at.played.first
    is_wasted = first and first in _only_in(at.played, at.better, "support")
    return {"card": _name(first)} if first and is_wasted else None


def _ability_unused(at: Comparison) -> Blanks | None:
    first = at.better.first
    is_unused = first and first in _only_in(at.better, at.played, "ability")
    return {"card": _name(first)} if first and is_unused else None


def _stayed_ready(occasion: Occasion) -> bool:
    lessons = occasion.offered(*TRACKS)
    return occasion.took("end", "wait") and any(_is_exposed(occasion.view, e) for e in lessons)


def _avoided_a_spill(occasion: Occasion) -> bool:
    lesson = occasion.played
    if not lesson or lesson.verb not in TRACKS or _spills(occasion.view, lesson):
        return False
    rivals = (each for each in occasion.offered(*TRACKS) if each.values == lesson.values)
    return any(_spills(occasion.view, each) for each in rivals)


HABITS = (
    HabitRule(
        "no-instructor",
        _no_instructor,
        (*_TEACHING, *_FIGHTING, "lesson-power"),
        lambda occasion: occasion.took("play"),
        needs_hand=True,
        is_oversight=True,
        omitted=_play_omitted,
        from_hand="play",
    ),
    HabitRule(
        "losing-battle",
        _losing_battle,
        ("finishes-track", "saves", "adds", "lessons"),
        lambda occasion: occasion.declined_a_losing_fight("combat", "battle"),
        is_oversight=True,
        needs_whole_line=False,
    ),
    HabitRule(
        "wrong-battle",
        _wrong_battle,
        (*_FIGHTING, "finishes-track", "lessons", "enemy-lesson-power"),
    ),
    HabitRule(
        "needless-battle",
        _needless_battle,
        (
            "stops-graduation",
            "finishes-track",
            *_FIGHTING,
            "avoids-risk",
            "lessons",
            "shelters",
            "keeps",
        ),
        needs_whole_line=False,
    ),
    HabitRule(
        "ended-early",
        _idle_instructor,
        ("removes", *_TEACHING),
        lambda occasion: occasion.took(*_ACTS),
        is_oversight=True,
    ),
    HabitRule("ability-unused", _ability_unused, _FIGHTING),
    HabitRule(
        "battle-passed",
        _battle_passed,
        _FIGHTING,
        lambda occasion: occasion.took("battle"),
        is_praised=True,
    ),
    HabitRule(
        "rested-into-battle",
        _rested_into_battle,
        ("shelters",),
        _stayed_ready,
        is_praised=True,
        punished=_beaten_at_rest,
    ),
    HabitRule(
        "wrong-track", _spilled_lessons, (*_TEACHING, "room"), _avoided_a_spill, is_praised=True
    ),
    HabitRule(
        "tantou-unused",
        _tantou_unused,
        ("removes", "saves", "finishes-track", "lessons", "keeps"),
        lambda occasion: occasion.took("tantou"),
        is_praised=True,
        is_oversight=True,
        omitted=_tantou_omitted,
        verb="tantou",
        is_praised_first=True,
    ),
    HabitRule(
        "wrong-instructor",
        _wrong_instructor,
        (*_FIGHTING, *_TEACHING, "sets-back", "lesson-power", "draws", "discards", "fighter"),
        needs_whole_line=False,
    ),
    HabitRule(
        "support-wasted",
        _support_wasted,
        ("keeps-for-free", "keeps"),
        lambda occasion: occasion.took("support"),
        is_praised=True,
        needs_whole_line=False,
    ),
    HabitRule(
        "support-unused",
        _support_unused,
        ("saves", "removes", "finishes-track", "lessons", *_READYING),
        lambda occasion: occasion.took("support"),
        needs_hand=True,
        from_hand="support",
    ),
    HabitRule("wrong-track", _wrong_track, (*_TEACHING, "room"), needs_whole_line=False),
)
