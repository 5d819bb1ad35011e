"""Whether reviews find real mistakes, judged by play-outs in which the network has no part.

In each of 40 matches between bots, one random action is planted that costs 20 points or more in 80
play-outs by the bot. It is found if it is among its seat's three worst in the review, which is made
with the hands and lists and again without.

That seat's other moves count as sound if the review does not grade them, or if it calls them
blunders and play-outs put their cost under 5 points. The bot makes blunders of its own, which can
push the planted one down.

Run with `python -m tests.benchmarks mistakes`. docs/figures.md has the results.
"""

from copy import copy
from itertools import count
from random import Random
from statistics import fmean

import pytest

from replay.analysis.review import review_of
from replay.editing.event_writer import EventWriter, opened
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.dealer import Dealer
from replay.engine.simulation import entrant_with, showing
from replay.games import GAMES
from replay.match.frames import new_frame
from replay.rules.lawful import lawful_actions
from replay.rules.reducer import UNSTORED, apply
from schemas.games.spec import OTHER, SEATS
from schemas.model.header import Header
from schemas.notation.action_lines import read_line
from tests.benchmarks.workers import wilson, workers
from tests.paper_records import with_no_hands
from tests.sheets import match_of
from tests.training.tables import LONGEST, played_on, score

PLANTED = 40
COSTLY, SOUND = 0.20, 0.05
SCREENING, PLAY_OUTS = 12, 80


def snapshot(dealer, random=None):
    twin = copy(dealer)
    twin.random = random
    twin.zones = {s: {z: list(c) for z, c in zones.items()} for s, zones in dealer.zones.items()}
    return twin


def play_out(table, dealer, action, seed):
    """The released bot plays on, with all that the acting seat cannot see dealt anew."""
    dealer, table = snapshot(dealer, Random(seed)), table.copy()
    dealer.random.shuffle(dealer.zones[action.seat]["deck"])
    enemy = dealer.zones[OTHER[action.seat]]
    cards = dealer.random.sample(enemy["hand"] + enemy["deck"], sum(map(len, enemy.values())))
    enemy["hand"], enemy["deck"] = cards[: len(enemy["hand"])], cards[len(enemy["hand"]) :]
    table.sides[OTHER[action.seat]].known = ()
    applied = apply(table, action, UNSTORED)
    dealer.follow(applied.facts)
    *_, end = played_on(applied.table, dealer)
    return score(end, action.seat)


def cost(table, dealer, good, bad, seeds):
    return fmean(play_out(table, dealer, good, s) - play_out(table, dealer, bad, s) for s in seeds)


def match_with_a_mistake(name, seed):
    """The bots' match with one random action in it, or None if that proves to cost too little."""
    game, random = GAMES[name], Random(seed)
    decks = {seat: game.bot.build_deck(random) for seat in SEATS}
    seats = {seat: entrant_with(seat, deck) for seat, deck in decks.items()}
    match = opened(Header("m", name, game.spec.rules, seats, "A"), game.bot.cards())
    writer = EventWriter(match.table, match.head)
    dealer = Dealer(match.table, decks, dict.fromkeys(SEATS, game.bot), random)
    turn, planted, dealers = random.randint(3, 11), None, {}
    while not writer.table.result and writer.table.turn <= LONGEST:
        for action in list(showing(writer.table, dealer)):
            writer.add_frame(new_frame(writer.table, action, writer.head + 1))
        table, step = writer.table, writer.head + 1
        dealers[step], action = snapshot(dealer), dealer.next_action(table)
        is_free = table.turn >= turn and not (planted or table.fight or table.question)
        if is_free and random.random() < 0.4:
            good, planted = action, step
            action = random.choice(lawful_actions(table, (action.seat,))).action
            if cost(table, dealer, good, action, range(SCREENING)) < COSTLY:
                return None
            if cost(table, dealer, good, action, range(SCREENING, SCREENING + PLAY_OUTS)) < COSTLY:
                return None
        writer.add_frame(frame := new_frame(table, action, step))
        dealer.follow(frame.facts)
    return planted and (writer.onto(match), planted, dealers)


def planted_match(name, number):
    tries = (match_with_a_mistake(name, f"planted {number} {attempt}") for attempt in count())
    return next(filter(None, tries))


def own_decisions(match, seat):
    return [each for each in review_of(match, EFFORTS["full"])["decisions"] if each["seat"] == seat]


def is_among_worst(decisions, step):
    worst = sorted(decisions, key=lambda each: -each["loss"])[:3]
    return any(each["step"] == step and each["line"] and each["loss"] for each in worst)


def trial(name, number):
    """Whether the planted mistake is found with the hands and without, and how other moves fare."""
    match, planted, dealers = planted_match(name, number)
    step = next(n for n, frame in enumerate(match.frames, 1) if frame.step.id == planted)
    seat = match.frames[step - 1].step.action.seat
    decisions, blunders = own_decisions(match, seat), []
    for each in decisions:
        frame = match.frames[each["step"] - 1]
        if each["grade"] != "blunder" or each["step"] == step:
            continue
        if each["line"] and each["best"]:
            better, dealer = (
                read_line(match.cards.spec, each["best"]).action,
                dealers[frame.step.id],
            )
            blunders.append(cost(frame.before, dealer, better, frame.step.action, range(PLAY_OUTS)))
        else:
            blunders.append(0)  # A pass cannot be played out, so it counts against the engine.
    on_paper = own_decisions(match_of(with_no_hands(write_sheet(match))), seat)
    paper_step = sum(frame.step.action.verb != "holds" for frame in match.frames[:step])
    ungraded = sum(not each["grade"] for each in decisions)
    return is_among_worst(decisions, step), is_among_worst(on_paper, paper_step), ungraded, blunders


@pytest.mark.parametrize("name", GAMES)
def test_planted_mistakes(name):
    with workers() as pool:
        trials = pool.starmap(trial, [(name, number) for number in range(PLANTED)], 1)
    found, found_on_paper, ungraded, blunders = zip(*trials, strict=True)
    costs = [each for match in blunders for each in match]
    wronged = sum(each < SOUND for each in costs)
    print(f"\n{name}: among the seat's three worst: {wilson(sum(found), PLANTED)}")
    print(f"  with no hands: {wilson(sum(found_on_paper), PLANTED)}")
    print(f"  sound moves called blunders: {wilson(wronged, wronged + sum(ungraded))}")
    print(f"  other moves called blunders: {len(costs)}, costing {fmean(costs or [0]):.1%} each")
    assert min(sum(found), sum(found_on_paper)) >= 0.85 * PLANTED
    assert wronged < 0.05 * (wronged + sum(ungraded))
