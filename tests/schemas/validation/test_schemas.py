"""The marshmallow schemas for actions and events that arrive from outside."""

import json
from random import Random

import pytest

from replay.engine.simulation import simulate
from replay.games import GAMES
from schemas import Refusal
from schemas.games.kds import SPEC
from schemas.model.actions import Action, CardRef, action_json
from schemas.model.cards import shipped_cards
from schemas.notation.action_lines import read_line
from schemas.validation.actions import load_action
from schemas.validation.events import check_payload
from schemas.wording.phrases import word
from tests.sheets import kds

END = {"seat": "A", "verb": "end"}
OPENED = kds("").match.events[0].payload
ROOKIE = {"name": "新人", "kind": "instructor", "combat": 3, "lesson": 2}


def act(verb, *args):
    return {"seat": "A", "verb": verb, "args": list(args)}


BAD_ACTIONS = [
    {},
    {"verb": "end"},
    END | {"seat": "C"},
    END | {"verb": "fly"},
    END | {"verb": ["end"]},
    END | {"surprise": 1},
    END | {"args": None},
    END | {"verb": "play"},
    act("end", "now"),
    act("play"),
    act("play", 3),
    act("play", None),
    act("play", {}),
    act("play", {"name": "あ" * 101}),
    act("play", {"name": "\ud800"}),
    act("play", {"name": "金野", "colour": "red"}),
    act("skill", {"name": "金野", "nth": 0}),
    act("skill", {"name": "金野", "seat": "C"}),
    act("battle", {"name": "金野"}),
    act("holds", []),
    act("holds", "金野"),
    act("move", {"name": "金野"}, "hand", "sea"),
    *(act("set", "skill", number) for number in (1.9, "3", True, 10**9)),
]


def refuses(check, *given):
    with pytest.raises(Refusal) as caught:
        check(SPEC, *given)
    return str(caught.value) and word(caught.value.message, "ja")


@pytest.mark.parametrize(
    "line",
    [
        "A end",
        "B battle 徳光#2 > A:佐藤/instructor",
        "A choose win",
        'A choose "win"',
        "A choose ?",
        "A holds 金野, 上野",
        "A move ? > deck > out",
        "A boost 金野 > -2",
        "A set skill > 0",
    ],
)
def test_an_action_survives_json(line):
    action = read_line(SPEC, line).action
    assert load_action(SPEC, json.loads(json.dumps(action_json(action)))) == action


def test_a_card_may_be_given_as_a_bare_name():
    assert load_action(SPEC, act("play", "金野")) == Action("A", "play", (CardRef("金野"),))


@pytest.mark.parametrize("written", BAD_ACTIONS, ids=ascii)
def test_a_bad_action_is_refused_alone_and_in_an_event(written):
    assert refuses(load_action, written)
    assert refuses(check_payload, "acted", written)


@pytest.mark.parametrize("game", GAMES)
def test_every_event_of_simulated_matches_passes(game):
    for match in simulate(game, 15, Random(5), ["2026-11-03"]):
        for event in match.events:
            check_payload(match.cards.spec, event.type, json.loads(json.dumps(event.payload)))


def test_every_event_of_a_typed_sheet_passes():
    header = "card: 新人, instructor, 3, 2\nsize B: 21\ndate: 2026/1/2\nresult: draw\n# a note"
    for event in kds("A holds 新人\nA play 新人 # another\n~ A end", header).match.events:
        check_payload(SPEC, event.type, event.payload)


@pytest.mark.parametrize(
    ("event_type", "payload"),
    [
        ("amended", {"date": "", "B": {"name": "Natsu"}}),
        ("reported", {}),
        ("retracted", {"steps": [2, 3]}),
        ("restored", {"steps": [2]}),
        ("replaced", END | {"step": 2}),
        ("inserted", END | {"before": 2}),
        ("pinned", {"game": "kds", "cards": [card.written for card in shipped_cards(SPEC)]}),
    ],
)
def test_the_other_types_of_event_pass(event_type, payload):
    check_payload(SPEC, event_type, payload)


@pytest.mark.parametrize(
    ("event_type", "payload"),
    [
        ("exploded", {}),
        ("opened", {}),
        ("opened", OPENED | {"game": "chess"}),
        ("opened", OPENED | {"rules": "99"}),
        ("opened", OPENED | {"A": {}}),
        ("amended", {"first": "C"}),
        ("amended", {"date": "tomorrow"}),
        ("amended", {"date": "2026-13-45"}),
        ("amended", {"date": "２０２６-１１-０３"}),
        ("amended", {"id": "another"}),
        ("amended", {"A": {"deck": {"tantou": {"久慈": 1}}}}),
        ("amended", {"A": {"deck": {"support": {"上野": 0}}}}),
        ("defined", {"card": ROOKIE | {"combat": "3"}}),
        ("defined", {"card": ROOKIE | {"on_entry": [{"explode": 1}]}}),
        ("noted", {"step": 2}),
        ("noted", {"text": "あ" * 2001}),
        ("reported", {"winner": "C"}),
        ("reported", {"winner": "A", "reason": "luck"}),
        ("retracted", {"steps": [0]}),
        ("retracted", {"steps": 2}),
        ("replaced", END),
        ("pinned", {"game": "kds", "cards": [{"name": "新人"}]}),
    ],
)
def test_a_bad_event_is_refused(event_type, payload):
    assert refuses(check_payload, event_type, payload)


@pytest.mark.parametrize(
    ("event_type", "payload"),
    [
        ("acted", act("play", "金野")),
        ("acted", act("holds", ["金野"])),
        ("acted", END | {"held": False}),
        ("acted", END | {"supplied": "no"}),
        ("defined", {"card": {"name": "新人", "combat": 3, "lesson": 2}}),
        ("reported", {"reason": "time"}),
    ],
)
def test_an_event_must_be_in_its_stored_form_since_it_is_then_trusted(event_type, payload):
    assert refuses(check_payload, event_type, payload)
