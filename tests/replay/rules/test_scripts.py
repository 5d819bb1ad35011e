"""Users' scripted cards: every trigger, every effect and every setting."""

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.games import GAMES
from schemas.games import SPECS
from schemas.model.effects import effect_forms
from tests.replay.games.umi import sea
from tests.replay.games.umi.sea import afloat
from tests.sheets import breach, essence, facing, impossible, kds, match_of

DRAW = "[{ draw = 2 }]"
KDS_TRIGGERS = {
    ("instructor", "on_entry"): "A play 新人",
    ("instructor", "on_attack"): facing("新人", "飯田") + "A battle 新人 > 飯田",
    ("instructor", "on_attacked"): facing("新人")
    + "A skill 新人\nA end\nB play 徳光\nB battle 徳光 > 新人",
    ("instructor", "on_battle"): facing("新人", "飯田") + "A battle 新人 > 飯田",
    ("instructor", "on_lesson"): facing("新人") + "A skill 新人",
    ("instructor", "on_leave"): facing("新人", "飯田") + "A battle 新人 > 飯田\nA resolve",
    ("instructor", "on_turn_end"): facing("新人") + "A end",
    ("instructor", "ability"): facing("新人") + "A ability 新人",
    ("support", "in_turn"): "A support 新人",
    ("support", "in_battle"): facing("徳光", "飯田") + "A battle 徳光 > 飯田\nA support 新人",
    ("tantou", "in_turn"): "tantou A: 新人\nA tantou",
    (
        "tantou",
        "in_battle",
    ): f"tantou A: 新人\n{facing('徳光', '飯田')}A battle 徳光 > 飯田\nA tantou",
}
UMI_TRIGGERS = {
    "on_deploy": "A deploy ヒトデ",
    "on_attack": afloat("ヒトデ") + "A attack ヒトデ > player",
    "on_attacked": afloat("ヒトデ", "サメ") + "A end\nB attack サメ > ヒトデ",
    "on_defeat": afloat("ヒトデ", "サメ") + "A attack ヒトデ > サメ\nA resolve",
    "on_trap": afloat("", "サメ") + "A end\nB attack サメ > player\nA choose ヒトデ",
    "on_turn_end": "A move ヒトデ > hand > sea\nA end",
}


def rookie(script, kind="instructor"):
    return f"card: 新人, {kind}{', 3, 3' * (kind == 'instructor')}, {{ {script} }}\n"


def starfish(effects, when="on_deploy"):
    """Plays Sea Friends with one scripted card, which costs nothing."""
    card = f"card: ヒトデ, 0, {{ {when} = [{effects}] }}\n"
    return lambda lines, header="": sea.umi(lines, card + header)


def check_drew_two_and_exports(scripted, plain):
    assert scripted.seat("A").hand == plain.seat("A").hand + 2
    assert essence(match_of(write_sheet(scripted.match))) == essence(scripted.match)


def test_every_trigger_has_a_case():
    def triggers(game):
        return {(name, when) for name, kind in SPECS[game].kinds.items() for when in kind.triggers}

    assert triggers("kds") == set(KDS_TRIGGERS)
    assert {when for _, when in triggers("umi")} == set(UMI_TRIGGERS)


@pytest.mark.parametrize(("kind", "when"), KDS_TRIGGERS)
def test_a_kds_trigger_fires_once_and_survives_export(kind, when):
    lines = KDS_TRIGGERS[kind, when]
    scripted = kds(lines, rookie(f"{when} = {DRAW}", kind))
    check_drew_two_and_exports(scripted, kds(lines, rookie("", kind)))


@pytest.mark.parametrize("when", UMI_TRIGGERS)
def test_a_sea_friends_trigger_fires_once_and_survives_export(when):
    lines = UMI_TRIGGERS[when]
    check_drew_two_and_exports(starfish("{ draw = 2 }", when)(lines), starfish("", when)(lines))


@pytest.mark.parametrize(
    ("when", "lines"),
    [
        ("on_deploy", "A move ヒトデ > hand > sea"),
        ("on_defeat", afloat("ヒトデ") + "A move ヒトデ > sea > friends"),
        ("on_trap", "A friend ヒトデ"),
        ("on_trap", "A move ヒトデ > deck > friends"),
    ],
)
def test_no_trigger_fires_for_an_adjustment_or_a_friend(when, lines):
    assert starfish("{ draw = 2 }", when)(lines).json == starfish("", when)(lines).json


@pytest.mark.parametrize(
    ("effect", "counts"),
    [
        ("{ draw = 99 }", (15, 0, 6, 10)),
        ('{ draw = { by = 1, side = "enemy" } }', (5, 10, 7, 9)),
        ("{ bury = 2 }", (3, 12, 6, 10)),
        ('{ bury = { by = 9, side = "enemy" } }', (5, 10, 0, 16)),
        ('{ look = "enemy" }', (5, 10, 6, 10)),
        ('{ move = { to = "deck" } }', (5, 11, 6, 10)),
    ],
)
def test_effects_on_hands_and_decks(effect, counts):
    table = starfish(effect)("A deploy ヒトデ")
    assert tuple(table.seat(s)[zone] for s in "AB" for zone in ("hand", "deck")) == counts


@pytest.mark.parametrize(("answer", "hand"), [("win", 7), ("lose", 4)])
def test_janken(answer, hand):
    play = starfish("{ janken = { win = [{ draw = 2 }], lose = [{ bury = 1 }] } }")
    assert play(f"A deploy ヒトデ\nA choose {answer}").seat("A").hand == hand


def test_at_turn_end():
    play = starfish('{ at_turn_end = [{ ready = "self" }] }')
    assert play("A deploy ヒトデ").seat("A").rested == ["ヒトデ"]
    assert play("A deploy ヒトデ\nA end").seat("A").rested == []


@pytest.mark.parametrize(
    ("settings", "boosted"),
    [
        ('pick = "self"', "A1"),
        ('pick = "attacker"', "A1"),
        ('pick = "defender"', "B1"),
        ('pick = "fighters"', "A1"),
        ('pick = "fighters", side = "either"', "A1 B1"),
        ('pick = "all"', "A1 A2 A3"),
        ('pick = "all", side = "enemy"', "B1 B2"),
        ('pick = "all", but = "self"', "A2 A3"),
        ('pick = "all", side = "either", but = "namesakes"', "A3 B1"),
        ('pick = "all", side = "either", resting = true', "A1"),
        ('pick = "all", resting = false', "A2 A3"),
    ],
)
def test_which_cards_in_play_are_picked(settings, boosted):
    play = starfish(f"{{ boost = {{ by = 1, {settings} }} }}", "on_attack")
    sides = play(
        afloat("ヒトデ ヒトデ イワシ", "サメ ヒトデ") + "A attack ヒトデ > サメ"
    ).table.sides
    found = [f"{s}{n}" for s in "AB" for n, piece in enumerate(sides[s].play, 1) if piece.boosts]
    assert found == boosted.split()


@pytest.mark.parametrize(("until", "after"), [("fight", 0), ("turn", 4)])
def test_how_long_a_boost_lasts(until, after):
    play = starfish(f'{{ boost = {{ by = 4, until = "{until}" }} }}', "on_attack")
    table = play(afloat("ヒトデ", "イルカ") + "A attack ヒトデ > イルカ\nA resolve")
    assert (table.seat("B").friends, table.stat("A", "ヒトデ", "power")) == (["イルカ"], after)


def test_a_question_takes_only_its_candidates():
    play = starfish('{ rest = { pick = "ask", side = "enemy", resting = false } }')
    lines = afloat("", "サメ イルカ") + "B rest イルカ\nA deploy ヒトデ\n"
    assert sorted(play(lines + "A choose サメ").seat("B").rested) == ["イルカ", "サメ"]
    assert breach(play, lines + "A choose イルカ") == ["not-a-candidate"]
    assert not play("A deploy ヒトデ").asked


def test_an_optional_move_of_a_named_card_from_the_deck():
    settings = 'from = "deck", top = 3, to = "sea", named = "いわし", optional = true'
    play, lines = starfish(f'{{ move = {{ pick = "ask", {settings} }} }}'), "A deploy ヒトデ\n"
    assert sorted(play(lines + "A choose イワシ").seat("A").rested) == ["イワシ", "ヒトデ"]
    assert play(lines + "A choose none").seat("A").deck == 10
    assert breach(play, lines + "A choose サメ") == ["not-a-candidate"]
    assert not play("A move イワシ > deck > sea\n" * 5 + lines).asked


def test_a_named_card_is_still_found_after_it_was_renamed():
    play = starfish('{ move = { pick = "all", named = "タゴ", to = "hand" } }')
    table = play(afloat("タコ サメ") + "A deploy ヒトデ", 'card: タコ, 3, { aliases = ["タゴ"] }')
    assert table.known("A") == ["タコ"]


def test_a_defeated_card_can_take_itself_from_the_friends():
    play = starfish('{ move = { from = "friends", to = "hand" } }', "on_defeat")
    table = play(UMI_TRIGGERS["on_defeat"])
    assert (table.seat("A").friends, table.known("A")) == ([], ["ヒトデ"])


def test_no_effect_picks_an_unseen_friend():
    play = starfish('{ move = { pick = "ask", from = "friends", to = "hand" } }')
    assert not play("A friend ?\nA deploy ヒトデ").asked


def test_a_move_may_be_limited_to_a_kind():
    script = 'on_entry = [{ move = { pick = "all", from = "out", kind = "support", to = "deck" } }]'
    lines = "A move 上野 > deck > out\nA move 金野 > deck > out\nA play 新人"
    assert kds(lines, rookie(script)).seat("A").out == ["金野"]


@pytest.mark.parametrize(
    ("script", "lines", "tracks"),
    [
        ("on_entry = [{ skill = 2 }, { academic = 1 }]", "", (2, 1)),
        ("on_entry = [{ either_track = 4 }]", "A choose academic", (0, 4)),
        ("on_entry = [{ lesson = 2 }]", "A skill 新人", (5, 0)),
        ('on_lesson = [{ lesson = { by = -1, until = "lesson" } }]', "A academic 新人", (0, 2)),
        ("on_entry = [{ team_lesson = 1 }]", "A skill 新人", (4, 0)),
    ],
)
def test_effects_on_the_tracks(script, lines, tracks):
    seat = kds("A play 新人\n" + lines, rookie(script)).seat("A")
    assert (seat.skill, seat.academic) == tracks


def test_a_scripted_support_is_used_only_when_its_script_says():
    card = rookie(f"in_battle = {DRAW}", "support")
    assert impossible(kds, "A start\nA support 新人", card) == "kds.battle-only"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_cards_are_looked_for_wherever_a_script_can_pick_them(game):
    picking = {name for name, form in effect_forms(game.spec).items() if "pick" in form.settings}
    assert {name for name in picking if game.ops[name].picks} == picking != set()
