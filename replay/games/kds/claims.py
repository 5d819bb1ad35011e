"""How one line of KDS ends better than another: in lessons, in safety, and in the race to come."""

from collections.abc import Iterator

from replay.games.kds.lessons import shortfall, to_go
from replay.rules.coaching import Claim, ShownLine
from replay.rules.facts import Fought
from replay.rules.game import Side, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.wording.messages import Message, say, term

_NEWCOMER = 4  # About the most lessons that one card from the hand adds.
_LESSONS_PER_CARD = 3
_HOME_STRAIGHT = 6  # Lessons to go.
_SUPPORT = 2  # The combat that a usual battle support adds.


class MoreLessons(Claim, frozen=True):
    """How much further each track has gone. One may be behind, but not their sum."""

    code = "lessons"
    is_always_told = True
    academic: int
    skill: int

    def worded(self, side: str) -> Message:
        (less, behind), (more, ahead) = sorted([(self.academic, "academic"), (self.skill, "skill")])
        if less > 0:
            return say(f"{side}.lessons", more=more + less)
        if not less:
            return say(f"{side}.track", track=term(ahead), more=more)
        tracks = {"track": term(ahead), "other": term(behind)}
        return say(f"{side}.switch", more=more, less=-less, net=more + less, **tracks)

    def in_brief(self) -> Message:
        return say("gain.lessons", more=self.academic + self.skill)


class FinishesTrack(MoreLessons, frozen=True):
    """More lessons, which complete a track that the other line does not, and leave only a few."""

    code = "finishes-track"
    track: str
    left: int

    def worded(self, side: str) -> Message:
        return self.in_brief() if side == "gain" else MoreLessons.worded(self, side)

    def in_brief(self) -> Message:
        track, goal = term(self.track), TRACKS[self.track]
        return say("gain.finishes-track", track=track, goal=goal, left=self.left)


class RoomOnBoth(Claim, frozen=True):
    """As many lessons in all, but with more left to fill on the track that is nearer its goal."""

    code = "room"
    academic: int  # What is left, as is the next.
    skill: int


class SetsBack(Claim, frozen=True):
    code = "sets-back"
    more: int


class Shelters(Claim, frozen=True):
    """A card stays ready. In the other line it rests, and `attacker` has as much combat or more."""

    code = "shelters"
    card: str
    attacker: str


class ReadiesToShelter(Shelters, frozen=True):
    """The card was resting already, and only this line readies it."""

    code = "readies-to-shelter"


class StaysReady(Claim, frozen=True):
    code = "stays-ready"
    card: str


class Readies(StaysReady, frozen=True):
    """The card was resting already, and only this line readies it."""

    code = "readies"


class StopsGraduation(Claim, frozen=True):
    """Only in the other line has the enemy's field the lesson power to graduate."""

    code = "stops-graduation"
    short: int


class DelaysGraduation(Claim, frozen=True):
    code = "delays-graduation"
    short: int
    other: int


class ReachesGraduation(Claim, frozen=True):
    """Only in this line has the seat's field the lesson power to graduate."""

    code = "reaches-graduation"


class NearsGraduation(Claim, frozen=True):
    code = "nears-graduation"
    short: int
    other: int


class MoreLessonPower(Claim, frozen=True):
    code = "lesson-power"
    power: int
    other: int


class LessEnemyLessonPower(Claim, frozen=True):
    code = "enemy-lesson-power"
    power: int
    other: int


class BetterFighter(Claim, frozen=True):
    """The best combat on the seat's field is higher."""

    code = "fighter"
    card: str
    combat: int


class BeatsFighter(Claim, frozen=True):
    """The enemy's best fighter is gone, and no other has as much combat."""

    code = "beats-fighter"
    card: str
    combat: int


class AvoidsRisk(Claim, frozen=True):
    """Only the other line wins a battle by so little that an enemy support could tell."""

    code = "avoids-risk"
    settled_by = "other"
    card: str
    target: str


class SparesTantou(Claim, frozen=True):
    code = "spares-tantou"


def claims(view: Table, one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    yield from _in_lessons(one.own, other.own)
    if (more := sum(to_go(one.enemy)) - sum(to_go(other.enemy))) > 0:
        yield SetsBack(more / _LESSONS_PER_CARD, more)
    if one.end.result:
        return
    yield from _in_fields(one, other)
    if view.active == one.seat and not other.end.result:
        yield from _in_exposure(view, one.own, other.own, other.enemy)
        yield from _in_the_race(one, other)
        yield from _in_battles(one, other)
    if view.fight and other.opens_with("tantou") and not one.moves("tantou"):
        yield SparesTantou(0.1)


def _in_lessons(one: Side, other: Side) -> Iterator[Claim]:
    academic, skill = (one.tracks[track] - other.tracks[track] for track in ("academic", "skill"))
    worth, left = 0.2 + (academic + skill) / _LESSONS_PER_CARD, sum(to_go(one))
    done = [
        track for track, goal in TRACKS.items() if one.tracks[track] >= goal > other.tracks[track]
    ]
    if academic + skill > 0 and done and 0 < left <= _HOME_STRAIGHT:
        yield FinishesTrack(worth + 1, academic, skill, done[0], left)
    elif academic + skill > 0:
        yield MoreLessons(worth, academic, skill)
    elif not academic + skill and min(to_go(one)) > min(to_go(other)):
        yield RoomOnBoth(0.25, *to_go(one))


def _lesson_powers(side: Side) -> list[int]:
    return [piece.card.stats["lesson"] for piece in side.play]


def _combat(piece: Piece) -> int:
    return piece.card.stats["combat"]


def _best_combat(side: Side) -> int:
    return max(map(_combat, side.play), default=0)


def _in_fields(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    """Where a field has more cards, the shared claims say it better, so these count for little."""
    is_as_large = len(one.own.play) == len(other.own.play)
    power, was = sum(_lesson_powers(one.own)), sum(_lesson_powers(other.own))
    if power > was:
        yield MoreLessonPower(0.4 * (power - was) if is_as_large else 0.01, power, was)
    if is_as_large and _best_combat(one.own) > _best_combat(other.own):
        best = max(one.own.play, key=_combat)
        yield BetterFighter(0.3, best.card.name, _combat(best))
    if len(one.enemy.play) == len(other.enemy.play):
        power, was = sum(_lesson_powers(one.enemy)), sum(_lesson_powers(other.enemy))
        if power < was:
            yield LessEnemyLessonPower(0.4 * (was - power), power, was)
        if _best_combat(one.enemy) < _best_combat(other.enemy):
            best = max(other.enemy.play, key=_combat)
            yield BeatsFighter(0.3, best.card.name, _combat(best))


def _in_exposure(view: Table, one: Side, other: Side, enemy: Side) -> Iterator[Claim]:
    resting = {piece.card.id for piece in one.play if piece.resting}
    safe = {piece.card.id for piece in one.play} - resting
    exposed = [piece for piece in other.play if piece.resting and piece.card.id in safe]
    if not exposed:
        return
    weakest = min(exposed, key=_combat)
    was_resting = (was := view.piece(weakest.identity)) and was.resting
    if _best_combat(enemy) >= _combat(weakest) and enemy.play:
        attacker = max(enemy.play, key=_combat).card.name
        yield (ReadiesToShelter if was_resting else Shelters)(1.2, weakest.card.name, attacker)
    else:
        yield (Readies if was_resting else StaysReady)(0.5, weakest.card.name)


def _in_battles(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    fighters = {each.cards[0].id for each in one.moves("battle")}
    declared = {each.cards[0].id for each in other.moves("battle")}
    for fought in other.facts(Fought) if other.enemy.hand > 1 else ():
        attacker, defender = fought.attacker, fought.defender
        is_plain = (fought.attack, fought.defence) == (_combat(attacker), _combat(defender))
        is_close = 0 < fought.attack - fought.defence <= _SUPPORT
        may_answer = "no-support" not in defender.card.keywords
        if attacker.card.id in declared - fighters and is_plain and is_close and may_answer:
            yield AvoidsRisk(1.3, attacker.card.name, defender.card.name)
            return


def _short(side: Side) -> int:
    """The lessons that a side would still lack after all of its instructors taught once."""
    return shortfall(*to_go(side), _lesson_powers(side))


def _in_the_race(one: ShownLine, other: ShownLine) -> Iterator[Claim]:
    short, was = _short(one.enemy), _short(other.enemy)
    if not was and short > _NEWCOMER // 2:  # A tantou or a support would make up for less.
        yield StopsGraduation(3, short)
    elif was <= _NEWCOMER and short > was:
        yield DelaysGraduation(0.5 * (short - was), short, was)
    short, was = _short(one.own), _short(other.own)
    if was and not short:
        yield ReachesGraduation(0.9)
    elif short <= _NEWCOMER and short < was:
        yield NearsGraduation(0.3, short, was)
