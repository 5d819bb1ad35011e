"""What every game promises under seeded random play. Nothing here knows any game's name."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from replay.editing.event_writer import EventWriter
from replay.editing.sheet_diff import sheet_diff
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import entrant_with
from replay.games import GAMES, game_for
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption
from replay.rules.lawful import lawful_actions, possible_actions
from replay.rules.naming import exact
from replay.rules.position_key import position_key
from replay.rules.reducer import apply, set_up
from schemas import Refusal
from schemas.games.spec import SEATS, UNSEEN
from schemas.model.actions import Action, CardRef
from schemas.model.events import OPENED, RESTORED, RETRACTED, Event
from schemas.model.header import Header, header_json
from schemas.notation.action_lines import Line
from schemas.validation.events import check_payload
from schemas.wording.phrases import LANGUAGES
from tests.sheets import essence, match_of

STEPS = 120
FIRST_SEED_WITH_GAPS = 12


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in range(18)], ids=str)
def match(request):
    return random_match(*request.param)


@cache
def random_match(name, seed):
    """Odd seeds list the decks. Two in three also hold breaches and adjustments.

    The later seeds have gaps and times in a video, and leave out whatever a gap lets them.
    """
    game, random = GAMES[name], Random(seed)
    cards = game.bot.cards()
    seats = {seat: entrant_with(seat, game.bot.build_deck(random)) for seat in SEATS}
    if seed % 2 == 0:
        seats = {seat: entrant._replace(deck=()) for seat, entrant in seats.items()}
    header = Header(f"seed-{seed}", name, game.spec.rules, seats, random.choice(SEATS))
    writer = EventWriter(set_up(game_for(header), header, cards), head=0)
    writer.add(OPENED, header_json(header) | {"catalogue": cards.digest})
    while not writer.table.result and writer.head < STEPS:
        if seed >= FIRST_SEED_WITH_GAPS and random.random() < 0.15:
            verb = "end" if writer.table.in_gap and random.random() < 0.7 else "missed"
            with suppress(Refusal):  # The turn may have ended already, or the match on the way.
                writer.enter(Line(Action(writer.table.active, verb), at=writer.head / 10))
            continue
        action = next_action(writer.table, random, unruly=seed % 3 and random.random() < 0.25)
        try:
            apply(writer.table, action, writer.head + 1)
        except Refusal:
            continue
        writer.enter(Line(action, stood=True))
    return ReplayedMatch(writer.events, cards)


def next_action(table, random, unruly):
    actions = [option.action for option in lawful_actions(table)]
    if unruly and random.random() < 0.5:
        return any_adjustment(table, random)
    if unruly:
        actions = [exact(table, action, values) for action, values, _ in possible_actions(table)]
    if not actions:
        assert table.question, "only a question can leave no lawful action"
        return Action(table.question.seat, "skip")
    verb = random.choice(sorted({action.verb for action in actions}))
    return random.choice([action for action in actions if action.verb == verb])


def any_adjustment(table, random):
    seat = random.choice(SEATS)
    side = table.sides[seat]
    card = random.choice([card for card in table.cards if card.kind in table.spec.deck_kinds])
    card = random.choice([card, None, *side.pile, *(piece.card for piece in side.play)])
    ref = CardRef(card.name, card.kind) if card else CardRef(UNSEEN)
    arguments = {
        "move": (ref, *random.sample(list(table.spec.zones), 2)),
        "rest": (ref,),
        "ready": (ref,),
        "boost": (ref, random.randint(-3, 3)),
        "holds": ([ref],),
    }
    return Action(seat, *random.choice(list(arguments.items())))


def card_counts(table):
    return [side.hand + side.deck + len(side.play + side.pile) for side in table.sides.values()]


def test_cards_are_conserved(match):
    for frame in match.frames:
        assert card_counts(frame.table) == card_counts(match.start)
        for side in frame.table.sides.values():
            assert side.deck >= 0
            assert side.hand >= len(side.known)


def test_every_offered_action_is_accepted_and_leaves_its_input_alone(match):
    for frame in match.frames:
        table, before = frame.before, position_key(frame.before)
        for option in lawful_actions(table):
            applied = apply(table, option.action, frame.step.id)
            assert (applied.values, applied.breaches) == (option.values, ())
        assert apply(table, frame.step.action, frame.step.id).table == frame.table
        assert position_key(table) == before


def test_nothing_is_offered_after_the_end(match):
    ended = match.table if match.result else apply(match.table, Action("A", "concede"), 0).table
    assert lawful_actions(ended) == []


def test_export_then_import_gives_the_same_match(match):
    assert not match.needs_repair
    assert essence(match_of(write_sheet(match))) == essence(match)


def test_a_sheet_reads_back_with_its_marks_and_times(match):
    for language in LANGUAGES:
        again = match_of(write_sheet(match, language))
        assert [(f.is_unseen, f.step.at) for f in again.frames] == [
            (f.step.inferred, f.step.at) for f in match.frames
        ]
        assert sheet_diff(match, again, whole=True) == []


def test_a_gap_is_never_offered_and_ends_with_its_turn(match):
    for frame in match.frames:
        assert all(option.action.verb != "missed" for option in lawful_actions(frame.before))
        is_open = frame.before.in_gap or frame.step.action.verb == "missed"
        assert frame.table.in_gap == (is_open and frame.table.turn == frame.before.turn)


def test_an_action_then_its_retraction_gives_the_state_before(match):
    so_far = ReplayedMatch(match.events[:1], match.pinned)
    for event in match.events[1:]:
        before, so_far = so_far.table, so_far.extended([event])
        undone = so_far.extended([Event(event.number + 1, RETRACTED, {"steps": [event.number]})])
        assert undone.table == before
        redone = undone.extended([Event(event.number + 2, RESTORED, {"steps": [event.number]})])
        assert redone.table == so_far.table
    assert so_far.table == match.table


def test_the_replay_carries_on_past_any_retraction_and_still_exports(match):
    for step in match.record.steps[::9]:
        corrected = match.extended([Event(match.head + 1, RETRACTED, {"steps": [step.id]})])
        assert len(corrected.frames) == len(match.frames) - 1
        assert card_counts(corrected.table) == card_counts(match.start)
        assert essence(match_of(write_sheet(corrected))) == essence(corrected)
        assert all(caption(frame, "ja", match.header.players) for frame in corrected.frames)


def test_every_event_is_well_formed_and_every_step_has_a_caption(match):
    for event in match.events:
        check_payload(match.cards.spec, event.type, event.payload)
    for language in LANGUAGES:
        assert all(caption(frame, language, match.header.players) for frame in match.frames)
