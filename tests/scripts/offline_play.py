"""Simulated matches, tapped into the recorder with no server, beside the reducer's tables."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from replay.editing.event_writer import EventWriter, opened
from replay.engine.simulation import simulate
from replay.games import GAMES
from replay.match.replayed import ReplayedMatch
from replay.narration.replay_json import table_json
from replay.rules.lawful import lawful_actions
from replay.rules.looking_ahead import tables_ahead
from replay.rules.naming import exact
from schemas import Refusal
from schemas.games.spec import SEATS
from schemas.model.actions import Action
from schemas.model.cards import Catalogue, card_from
from schemas.model.effects import effect_forms
from schemas.model.header import Entrant, Header
from schemas.notation.action_lines import Line, write_action
from schemas.validation.scripts import check_effects
from tests.scorer import is_supplied
from tests.sheets import sheet
from web.views.match import MatchView
from web.views.recorder import RecorderView, recorder_cards

READ_BOARDS = (
    (Path(__file__).parent / "node/offline_board.js").read_text(encoding="utf-8").strip("\n;")
)
UNKNOWN = "?"


class Run(NamedTuple):
    """What the server last sent, the items tapped since, and the reducer's table after each."""

    match: ReplayedMatch
    stored: dict
    items: list
    tables: list


def of_bots(game, seed):
    """A match between the game's bots, and the steps that a scorer would tap."""
    (match,) = simulate(game, 1, Random(seed))
    frames = match.frames
    pairs = enumerate(pairwise(frames))
    return match, [at for at, pair in pairs if not is_supplied(*pair)] + [len(frames) - 1]


def at_random(game, seed, invents):
    """Lawful play by lot, with adjustments, hands and gaps. `invents` makes up random cards."""
    random, rules = Random(seed), GAMES[game]
    cards = _invented(rules.spec, random) if invents else rules.bot.cards()
    leaders = [card.name for card in cards if card.kind == rules.spec.leader] or [""]
    seats = {seat: Entrant(f"Bot {seat}", leader=random.choice(leaders)) for seat in SEATS}
    options = tuple(option for option in rules.spec.options if random.random() < 0.3)
    header = Header(f"lot-{seed}", game, rules.spec.rules, seats, "A", options=options)
    match = opened(header, cards)
    writer = EventWriter(match.table, match.head)
    for _ in range(70):
        if writer.table.result:
            break
        pick = _adjustment if random.random() < 0.12 else _lawful
        try:
            writer.enter(Line(pick(writer.table, random)))
        except (Refusal, IndexError):  # Nothing of that kind can be done here.
            continue
    match = writer.onto(match)
    return match, [at for at, frame in enumerate(match.frames) if not frame.step.supplied]


def _lawful(table, random):
    actions = [each.action for each in lawful_actions(random.choice(tables_ahead(table)))]
    verb = random.choice([*dict.fromkeys(action.verb for action in actions)])
    return random.choice([action for action in actions if action.verb == verb])


def _adjustment(table, random):
    spec, seat = table.spec, random.choice(SEATS)
    side = table.sides[seat]
    card = random.choice([card for card in table.cards if card.kind == spec.fighter])
    piece = lambda: random.choice(side.play)  # noqa: E731
    verb, values = random.choice(
        [
            lambda: ("rest", [piece()]),
            lambda: ("ready", [piece()]),
            lambda: ("boost", [piece(), random.choice([-1, 2])]),
            lambda: ("move", [piece(), spec.play, random.choice(["hand", spec.pile])]),
            lambda: ("move", [card, "deck", spec.play]),
            lambda: ("move", [random.choice(side.pile), spec.pile, "hand"]),
            lambda: ("move", [None, *random.sample(["hand", "deck"], 2)]),
            lambda: ("set", [random.choice([*spec.tracks]), random.randrange(10)]),
            lambda: ("holds", [[card]]),
            lambda: ("missed", []),
        ]
    )()
    return exact(table, Action(seat, verb), values)


def _invented(spec, random):
    cards = []
    for number, kind in enumerate([*spec.kinds, *[spec.fighter] * 5, *spec.deck_kinds]):
        about = spec.kinds[kind]
        written = {"name": f"Card{number}", "kind": kind, "text": "Invented."}
        written |= {stat: random.randint(0, 2) for stat in about.stats}
        written["keywords"] = [word for word in about.keywords if random.random() < 0.15]
        for trigger in random.sample([*about.triggers], random.randint(0, 2)):
            in_play = kind == spec.fighter and trigger not in spec.pile_triggers
            written[trigger] = _script(spec, random, in_play, 1)
        cards.append(card_from(spec, written))
    return Catalogue(spec, cards)


def _script(spec, random, in_play, depth):
    """One or two effects, drawn by lot until the card checker takes them."""
    choices = {
        "by": [1, 2, -1],
        "pick": ["self", "ask", "ask", "ask", "all", "attacker", "defender", "fighters"],
        "side": ["own", "enemy", "either"],
        "from": [*spec.zones],
        "to": [*spec.zones],
        "kind": spec.deck_kinds,
        "named": ["Card0"],
        "but": ["self", "namesakes"],
        "resting": [True, False],
        "optional": [True],
        "top": [2],
        "until": ["turn", "fight", "lesson"],
    }
    effects, count, forms = [], random.randint(1, 2), effect_forms(spec)
    while len(effects) < count:
        name = random.choice([*forms, *["move"] * 6])
        keys = [
            key
            for key in forms[name].settings
            if key in (*forms[name].required, "pick") or random.random() < 0.35
        ]
        if depth > 1 and not choices.keys() >= {*keys}:
            continue
        settings = {
            key: random.choice(choices[key])
            if key in choices
            else _script(spec, random, in_play, 2)
            for key in keys
        }
        try:
            check_effects(spec, [{name: settings}], in_play=in_play)
        except Refusal:
            continue
        effects.append({name: settings})
    return effects


def cut_off(match, taps, first):
    """The run in which the network goes just before the tap with that index."""
    frames, view = match.frames, MatchView(match, "en")
    last = frames[taps[first - 1]].step.id if first else frames[0].step.id - 1
    then = ReplayedMatch(match.events[:last], match.pinned)
    desk = RecorderView(then, match.cards, "en").json(then, "scorer") | {"head": last}
    stored = {"desk": desk, "cards": recorder_cards(then, match.cards, "en")}
    items = [_item(view, at) for at in taps[first:]]
    return Run(match, stored, items, [frames[at].table for at in taps[first:]])


def with_an_undo_first(match, taps, first):
    """The run in which the last stored tap is undone with no server, and tapped again."""
    run, earlier = cut_off(match, taps, first), cut_off(match, taps, first - 1)
    undo = {"key": "undo", "route": "undo", "body": {}}
    before = match.frames[taps[first - 2]].table
    return run._replace(items=[undo, *earlier.items], tables=[before, *earlier.tables])


def _item(view, at):
    frame = view.match.frames[at]
    values = frame.values[0] if frame.typed.verb == "holds" else frame.values
    on = [str(value) if isinstance(value, int) else view.named(value) for value in values]
    move = {"seat": frame.typed.seat, "verb": frame.typed.verb, "on": on}
    line = write_action(frame.table.spec, frame.typed)
    item = {"key": f"tap {at}", "route": "events", "body": {}, "line": line, "gives": at + 1}
    return item | {"move": move, "meant": move}


def with_a_turn_missed(run, random):
    """The run with one turn's taps replaced by a catch-up, which gives part of the table after it.

    The turn as it was played stands for the way that the server would work out.
    """
    turns = [table.turn for table in run.tables]
    starts = [at for at in range(1, len(turns)) if turns[at] > turns[at - 1] > 0]
    starts = [at for at in starts if not run.tables[at].result]
    if len(starts) < 2:
        return run
    nth = random.randrange(min(3, len(starts) - 1))
    began, ended = starts[nth], starts[nth + 1]
    whole = table_json(run.tables[ended])
    wanted = {"turn": whole["turn"]} | {
        seat: {part: value for part, value in whole[seat].items() if random.random() < 0.8}
        for seat in SEATS
    }
    item = {"key": "catch-up", "route": "catch-up", "body": {"wanted": wanted}, "label": "Missed"}
    items = [*run.items[: began + 1], item, *run.items[ended + 1 :]]
    return run._replace(items=items, tables=[*run.tables[: began + 1], *run.tables[ended:]])


def open_board(visit, organiser, game):
    """The recorder of an empty match, whose board the runs then draw on."""
    return visit(f"/matches/{organiser.create(sheet(game))}/record", signed_in=True)


def drawn(page, runs):
    """For each run, what the board draws after each item."""
    sent = json.dumps([{"stored": run.stored, "items": run.items} for run in runs])
    return json.loads(page.evaluate(READ_BOARDS, {"game": runs[0].match.header.game, "runs": sent}))


class Figure(NamedTuple):
    kind: str
    name: str
    shown: object
    true: object

    @property
    def is_false(self):
        return self.shown not in (UNKNOWN, self.true)


def figures(match, table, reading, is_caught_up=False):
    """Everything that a drawn board says, beside what the reducer has."""
    view = MatchView(match, "en")
    board = view.board(table)
    for seat in SEATS:
        side, true = reading[seat], board[seat]
        turn = {"On turn": True, None: False}.get(side["turn"], UNKNOWN)
        yield Figure("turn", seat, turn, table.turn > 0 and table.active == seat)
        counts = {"hand": true["hand"], "deck": true["deck"], "pile": len(true["pile"])}
        for name, shown in side["figures"].items():
            kind = "count" if name in counts else "gauge"
            yield Figure(kind, f"{seat} {name}", shown, {**counts, **true["gauges"]}[name])
        for name, stamps in side["stamps"].items():
            shown = side["figures"][name]
            yield Figure("", f"{seat} stamps", stamps, 0 if shown == UNKNOWN else shown)
        piled = Counter(card.name if card else "?" for card in table.sides[seat].pile)
        yield Figure("", f"{seat} not in the pile", Counter(side["piled"]) - piled, Counter())
        unheld = Counter(side["known"]) - Counter(true["known"])
        yield Figure("", f"{seat} not known to be held", unheld, Counter())
        yield from _of_pieces(seat, side, true["play"], table.sides[seat].play, is_caught_up)
    if reading["sums"]:
        sums = [each.rpartition(" ")[2] for each in board["fight"]["sums"]] if table.fight else []
        for shown, true in zip(reading["sums"].split(" vs "), sums or [None] * 2, strict=False):
            yield Figure(
                "sum",
                "sum",
                shown.rpartition(" ")[2].replace("−", "-"),
                true and true.replace("−", "-"),
            )


def _of_pieces(seat, side, true, pieces, is_caught_up):
    left = {each["id"]: each | {"name": p.card.name} for each, p in zip(true, pieces, strict=True)}
    for shown in sorted(side["pieces"], key=lambda p: (p["id"] not in left, p["play"] == UNKNOWN)):
        name = f"{seat} {shown['name']}"
        # After a catch-up or an unseen arrival, a piece may stand for any copy of its card.
        namesakes = [each for each in left if left[each]["name"] == shown["name"]]
        is_stand_in = is_caught_up or (side["hasOthers"] and shown["play"] is True)
        is_renumbered = is_stand_in and namesakes and shown["id"] not in left
        piece = left.pop(namesakes[0] if is_renumbered else shown["id"], None)
        yield Figure("piece", f"{name} in play", shown["play"], bool(piece))
        yield Figure(
            "", f"{name} tag", shown["isTagged"], UNKNOWN in (shown["play"], shown["resting"])
        )
        if piece:
            yield Figure("piece", f"{name} resting", shown["resting"], piece["resting"])
            yield Figure("", f"{name} acted", shown["acted"] or UNKNOWN, piece["acted"])
            for stat, value in shown["stats"].items():
                yield Figure("piece", f"{name} {stat}", value, piece["stats"][stat])
    yield Figure("", f"{seat} not drawn", UNKNOWN if side["hasOthers"] else [], [*left.values()])


def falsehoods(run, readings):
    """The first board of a run that draws a false figure, with the lines that led to it."""
    for at, (table, reading) in enumerate(zip(run.tables, readings, strict=True)):
        is_caught_up = any(item["route"] == "catch-up" for item in run.items[: at + 1])
        shown = figures(run.match, table, reading, is_caught_up)
        if false := [each for each in shown if each.is_false]:
            lines = [item.get("line") or item["body"] for item in run.items[: at + 1]]
            return [(run.match.header.id, false, lines[-12:])]
    return []


def known_in_turn(run, readings, nth):
    """Each figure drawn in the nth turn with no server, as its kind and whether it is known."""
    first = run.tables[0].turn or 1
    return [
        (each.kind, each.shown != UNKNOWN)
        for table, reading in zip(run.tables, readings, strict=True)
        if table.turn == first + nth - 1
        for each in figures(run.match, table, reading)
        if each.kind
    ]
