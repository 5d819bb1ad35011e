"""Whether a seat's lesson names a habit that was planted in an otherwise sound player.

One seat of `quick` is given a habit, in ten matches in which it cost that seat a point or more.
Each game has five habits. Each match is reviewed whole, and again with no hands or lists.

Run with `python -m tests.benchmarks habits`. docs/figures.md has the results.
"""

from random import Random

import pytest

from replay import read_matches, review
from replay.analysis.coaching.words import habit_advice
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.simulation import played
from replay.games import GAMES
from replay.rules.game import Choice
from replay.rules.pieces import Piece
from schemas.wording.phrases import word
from tests.benchmarks.workers import wilson, workers
from tests.paper_records import with_no_hands

MATCHES = 10  # For each habit.
TARGET = 0.85
OCCASION = 0.01  # The chance to win that a habit must cost at some choice, by its own player.
SEAT = "A"


def never(*verbs):
    return lambda table, offered: [each for each in offered if each.action.verb not in verbs]


def every_other_turn(narrow):
    """From the seat's second turn, since some habits would otherwise leave it nothing to do."""
    return lambda table, offered: (
        narrow(table, offered) if (table.turn + 1) // 2 % 2 == 0 else offered
    )


def forgets_the_last_card(*verbs):
    def narrow(table, offered):
        able = {each.values[0].identity for each in offered if each.action.verb in verbs}
        return never(*verbs)(table, offered) if len(able) == 1 else offered

    return narrow


def teaches_with_every_card(table, offered):
    may_teach = any(each.action.verb == "skill" for each in offered)
    return never("end")(table, offered) if may_teach else offered


def attacks_a_stronger_card(verb, stat):
    """Once a turn, as soon as the sound player has no card to play first."""

    def is_outmatched(attacker, target):
        return isinstance(target, Piece) and attacker.stat(stat) < target.stat(stat)

    def narrow(table, offered):
        if any(piece.acted for piece in table.sides[SEAT].play):
            return offered
        rash = [e for e in offered if e.action.verb == verb and is_outmatched(*e.values)]
        before = [e for e in offered if e.action.verb in ("play", "draw", "friend", "deploy")]
        return [*rash, *before] if rash else offered

    return narrow


# Each habit narrows what the player will consider.
HABITS = {
    "kds": {
        "tantou-unused": never("tantou"),
        "no-instructor": every_other_turn(never("play")),
        "ended-early": forgets_the_last_card("skill", "academic", "battle"),
        "losing-battle": attacks_a_stronger_card("battle", "combat"),
        "rested-into-battle": teaches_with_every_card,
    },
    "umi": {
        "skipped-draw": never("draw"),
        "skipped-friend": every_other_turn(never("friend")),
        "points-unspent": every_other_turn(never("deploy")),
        "ended-early": forgets_the_last_card("attack", "technique"),
        "stronger-target": attacks_a_stronger_card("attack", "power"),
    },
}


class PlayerWithAHabit(EnginePlayer):
    """The engine in both seats, with the habit in one. It notes whether that ever cost anything."""

    def __init__(self, narrow):
        super().__init__(EFFORTS["quick"])
        self.narrow, self.had_occasion, self.ranked = narrow, False, []

    def pick(self, ranked, random):
        self.ranked = ranked
        return ranked[0]

    def act(self, table, seat, offered, random):
        sound, ranked = super().act(table, seat, offered, random), self.ranked
        if seat != SEAT or not table.turn or table.question or not sound:
            return sound
        allowed = self.narrow(table, offered)
        if sound in allowed:
            return sound
        chosen = super().act(table, seat, allowed, random)
        taken = chosen and Choice(seat, chosen.action.verb, chosen.values)
        costs = (ranked[0].chance - each.chance for each in ranked if each.choice == taken)
        self.had_occasion |= next(costs, 0) >= OCCASION
        return chosen


def sheet_with_habit(name, narrow, seed):
    """The first match from this seed in which the habit had an occasion."""
    game = GAMES[name]
    random = Random(seed)
    while True:
        player = PlayerWithAHabit(narrow)
        decks = {each: game.bot.build_deck(random) for each in ("Habit", "Sound")}
        match = played(game, decks, random, player=player)
        if player.had_occasion and match.result:
            return write_sheet(match)


def names_habit(sheet, name, kind):
    lesson = review(next(read_matches(sheet))).json()["seats"][SEAT]["lesson"]
    return bool(lesson) and lesson["en"].startswith(word(habit_advice(name, kind)))


def trial(name, kind, number):
    sheet = sheet_with_habit(name, HABITS[name][kind], f"habit {kind} {number}")
    return names_habit(sheet, name, kind), names_habit(with_no_hands(sheet), name, kind)


@pytest.mark.parametrize("name", HABITS)
def test_planted_habits(name):
    found = {}
    with workers() as pool:
        for kind in HABITS[name]:
            found[kind] = pool.starmap(trial, [(name, kind, n) for n in range(MATCHES)], 1)
    found["all"] = [each for trials in found.values() for each in trials]
    for kind, trials in found.items():
        whole, paper = (wilson(sum(hits), len(hits)) for hits in zip(*trials, strict=True))
        print(f"\n{name} {kind}: whole records {whole}; with no hands {paper}", end="")
    for hits in zip(*found["all"], strict=True):
        assert sum(hits) >= TARGET * len(hits)
