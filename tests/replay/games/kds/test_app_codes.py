"""Replay codes of the KDS app. The expected values come from the app's published source."""

import json
from copy import deepcopy
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay import read_matches
from replay.games.kds.app_codes.chance import Mulberry32
from replay.games.kds.app_codes.content import _NAMES, AppDeck
from schemas import Refusal
from schemas.games.kds import SPEC
from schemas.model.cards import shipped_cards
from schemas.wording.phrases import LANGUAGES, word
from tests.app_codes import CODE, WON, code_of, content_of, wrapped
from tests.fuzzing import examples
from tests.references import FOLDER, needs_references, unordered


def read(code):
    (match,) = read_matches(code)
    return match


def played(code):
    """The lines of a code's sheet, apart from its hands and each turn's start and end."""
    return [s.line for s in read(code).steps if s.verb not in ("holds", "start", "end")]


def hands(code, seat):
    return [" ".join(s.cards) for s in read(code).steps if (s.seat, s.verb) == (seat, "holds")]


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        list(read_matches(text))
    for language in LANGUAGES:
        assert len(word(caught.value.message, language)) < 400
    return caught.value


@needs_references
def test_the_reference_codes_end_as_they_did_in_the_app():
    lines = (FOLDER / "kds" / "codes.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 30
    for expected in map(json.loads, lines):
        match = read(expected["code"])
        shown = match.json()
        assert match.result == (expected["winner"], expected["reason"])
        assert (shown["final"]["turn"], shown["breaches"]) == (expected["turns"], [])
        for seat in "AB":
            final = {key: shown["final"][seat][key] for key in expected[seat]}
            assert unordered(final) == unordered(expected[seat])
        assert read(match.sheet()).json() == shown
        for frame in match._replayed.frames:
            sides = frame.before.sides.values()
            assert frame.step.action.verb == "holds" or all(len(s.known) == s.hand for s in sides)


def test_the_generator_and_the_shuffle_are_the_apps():
    chance, numbers = Mulberry32(1), list(range(10))
    assert [chance.output() for _ in range(3)] == [2693262067, 11749833, 2265367787]
    Mulberry32(-5).shuffle(numbers)
    assert numbers == [8, 3, 1, 2, 9, 6, 5, 7, 0, 4]


def test_every_shipped_card_has_an_id():
    found = set()
    for each in (f"{prefix}_{name}" for prefix in "ist" for name in _NAMES):
        deck = AppDeck([each], each)
        try:
            found.add((deck.leader() if each[0] == "t" else deck.cards()[0]).id)
        except Refusal:
            continue
    assert found == {card.id for card in shipped_cards(SPEC)}


def test_a_code_is_a_whole_match_with_both_lists_and_both_hands():
    match = read(CODE)
    assert (match.players, match.result) == ({"A": "Player", "B": "CPU"}, ("A", "graduated"))
    assert [step.line for step in match.steps[:5]] == [
        "A holds 金野, 長尾, 飯田, 志萱, 瀧本",
        "B holds 飯田, 志萱, 瀧本, 平間, 金野",
        "A start",
        "A holds 金野, 長尾, 飯田, 志萱, 瀧本, 平間",
        "A play 金野",
    ]
    assert {"deck A", "deck B", "tantou A"} < {s.split(":")[0] for s in match.sheet().split("\n")}


def test_a_mulligan_shuffles_the_deck_followed_by_the_hand():
    chance = Mulberry32(7)
    for _ in "AB":
        chance.shuffle(list(range(20)))
    dealt = hands(code_of(), "A")[-1].split()  # By then, A has drawn every card in order.
    again = dealt[5:] + dealt[:5]
    chance.shuffle(again)
    assert hands(code_of(opening="A redraw, B keep"), "A")[-1].split() == again


def test_a_tied_janken_is_played_again_and_the_owner_throws_first():
    throws = "A support 0, A pick 1, B pick 1, A pick 2, B pick 0, A support 0, A pick 0, B pick 2"
    assert played(code_of("s_sji s_crank", inputs=throws)) == [
        *("A support S字", "A choose win", "A support クランク", "A choose lose"),
    ]


def test_a_battle_is_resolved_by_two_passes_in_a_row():
    inputs = """A play 0, A skill u1-0, A end, B play 0, B battle u2-1 u1-0,
        A pass, B support 0, A support 0, B pass, A pass"""
    assert played(code_of("konno s_ueno", "takimoto s_morita", inputs, ends=29))[3:] == [
        *("B battle 瀧本 > 金野", "B support 森田", "A support 上野", "B resolve"),
    ]


def test_oikawa_does_nothing_to_a_lone_okumura():
    inputs = "A play 0, A skill u1-0, A end, B play 0, B battle u2-1 u1-0, A pass, B pass"
    code = code_of("okumura", "oikawa", inputs, ends=29)
    assert played(code)[2:5] == ["B play 及川", "B choose 奥村", "A boost 奥村 > +1"]
    final = read(code).json()["final"]
    assert (final["A"]["out"], final["B"]["out"]) == (["奥村"], ["及川"])  # 3 against 3.


def test_oikawa_passes_over_okumura_and_maeda_over_the_enemy():
    inputs = "A play 0, A end, B play 1, B end, A play 0, A end, B play 0"
    assert played(code_of("okumura konno", "oikawa maeda", inputs, ends=27)) == [
        *("A play 奥村", "B play 前田", "B choose 前田"),
        *("A play 金野", "B play 及川", "B choose 金野"),
    ]


def test_takeda_and_terashima_put_cards_under_the_deck_in_order():
    top = "takeda terashima iida shigaya takimoto hirama s_ueno konno"
    inputs = "A play 0, A end, B end, A play 0, A pick 1, A pick 0"
    code = code_of(top, inputs=inputs, ends=24)
    assert played(code) == ["A play 武田", "A choose 金野", "A play 寺島"]
    assert hands(code, "A")[-1].split()[-3:] == ["上野", "志萱", "飯田"]


def with_hamada(when_academic_is_full):
    """A's 浜田 fills academic by the end of turn 5, and then skill, which wins in turn 15."""
    turn = "A {} u1-0, A end, {} B end,"
    early = [turn.format("academic", f"A pick {track},") for track in (0, 0)]
    late = [turn.format(track, when_academic_is_full) for track in ("academic", *["skill"] * 4)]
    return code_of("hamada", inputs=" ".join(["A play 0,", *early, *late, "A skill u1-0"]), ends=0)


def test_hamada_takes_an_input_for_a_full_track_only_in_the_older_app():
    newer, older = with_hamada(""), with_hamada("A pick 1,")
    assert read(newer).result == ("A", "graduated")
    assert played(older) == played(newer)
    assert played(newer).count("A choose skill") == 5


def test_iseki_sends_out_the_enemys_iseki_unless_the_code_shows_that_it_stayed():
    meeting = "A play 0, A end, B play 0, B end"
    sent_out = code_of("iseki", "iseki", meeting, ends=28)
    assert played(sent_out)[1:] == ["B play 井関", "A move 井関 > field > out"]
    spared = code_of("iseki", "iseki", f"{meeting}, A skill u1-0", ends=28)
    assert played(spared)[1:] == ["B play 井関", "A skill 井関"]


def test_iseki_sends_a_side_out_oldest_first():
    inputs = """A play 0, A end, B end, A play 0, A end, B play 0, B end, A play 0, A pick 0"""
    assert played(code_of("konno nagao ito", "iseki", inputs, ends=26))[-1] == "A choose 金野"


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ("A play 6", "number 7 out of 6"),
        ("A play 0, A play 1", "already played an instructor"),
        ("B play 0", "turn"),
        ("A support 0", "instructor"),
        ("A skill u1-0", "no instructor “u1-0”"),
        ("A pick 0", "no card has asked"),
        ("A pass", "no battle"),
        ("A redraw", "already"),
        ("A support 1, A end", "yet to answer"),
        ("A support 1, A pick 3", "number 4 out of 3"),
    ],
)
def test_an_input_that_does_not_fit_is_refused_with_its_place_and_cause(inputs, cause):
    refusal = refusal_of(f"\n{code_of('konno s_sji', inputs=inputs)}")
    place = f"line 2: This replay code does not fit the rules at its action {inputs.count(',') + 3}"
    assert str(refusal).startswith(place) and cause in str(refusal)


def altered(**changes):
    return wrapped(WON | changes)


def deck_with(*ids, tantou="t_kuji"):
    return {"main": [*WON["cpuDeck"]["main"], *ids], "tantou": tantou}


REFUSED = {
    "replay-code.cut-short": [
        *(CODE[:length] for length in (4, 5, 100, 101, 102, 103, len(CODE) - 4)),
        f"{CODE[:50]}={CODE[50:]}",
        wrapped("[" * 40_000),
    ],
    "replay-code.wrapped": [f"{CODE[:76]}\n{CODE[76:152]}\r\n{CODE[152:]}", f"{CODE}\n="],
    "replay-code.stray-text": [f"{CODE[:76]} {CODE[76:]}", f"{CODE[:76]}…", f"{CODE} {CODE}"],
    "replay-code.too-long": [CODE + "A" * 60_000, "KR1." + "A" * 5_000_000],
    "replay-code.followed": [f"{CODE}\nA end", f"{CODE}\nthanks", f"{CODE}\nB: Ren"],
    "kds.code.malformed": [
        *map(wrapped, ("[]", "null", "{}", '{"seed": 1e999}', f'{{"seed": {"9" * 9000}}}')),
        *(altered(seed=seed) for seed in (2**31, 1.5, "1", True, None)),
        altered(firstPlayer=2),
        altered(actions=[{"type": "surrender", "player": 0}]),
        altered(actions=[{"type": "playSupport", "player": 0, "handIndex": -1}]),
        altered(cpuDeck={"main": [], "tantou": "t_kuji"}),
    ],
    "kds.code.unknown-card": [
        *(altered(cpuDeck=deck_with(each)) for each in ("i_new", "t_kuji", "s_kuji", "")),
        altered(cpuDeck=deck_with(tantou="i_kuji")),
    ],
    "kds.code.card-twice": [altered(cpuDeck=deck_with("i_iida"))],
    "kds.code.unfinished": [altered(actions=WON["actions"][:-1]), altered(actions=[])],
    "kds.code.misfit": [altered(actions=WON["actions"] * 2), altered(actions=WON["actions"][1:])],
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_bad_code_is_refused_once_with_its_cause(code):
    for text in REFUSED[code]:
        assert [problem.message.code for problem in refusal_of(text).problems] == [code], text[:80]


def test_a_code_is_read_however_a_chat_or_a_file_has_left_it():
    long = wrapped(WON | {"more": "x" * 30_000})
    padded = next(c for n in range(3) if (c := wrapped(json.dumps(WON) + " " * n)).endswith("=="))
    texts = [f"\ufeff{CODE}", f"\r\n \u3000{long}\u200b \t\r\n", f"# A win\n{CODE}"]
    assert [played(text) for text in texts] == [played(CODE)] * 3
    assert read(padded.rstrip("=")).id == read(padded.encode("utf-16")).id


def test_codes_and_sheets_can_follow_one_another_and_a_code_can_be_given_a_name():
    sheet = "game: umi\nA: East\nB: West\nfirst: A\nA start\n"
    text = f"{CODE}\n{sheet}{code_of()}\nA: Aoi\n日付: 2026-05-17\n{CODE}\n{sheet}"
    assert [(match.players["A"], match.date) for match in read_matches(text)] == [
        *(("Player", None), ("East", None), ("Aoi", "2026-05-17")),
        *(("Player", None), ("East", None)),
    ]


def paths_in(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    return [path for key in keys for path in [(key,), *((key, *p) for p in paths_in(value[key]))]]


BATTLING = content_of(
    "tanaka terashima s_sji s_ueno",
    "sato",
    """A play 0, A pick 0, A pick 3, A pick 3, A tantou, A pick 1, A skill u1-1, A end,
    B play 0, B pick 0, B battle u2-2 u1-1, A support 0, B pass, A pass""",
    ends=27,
)
JSON_VALUES = st.recursive(
    st.integers(-1, 8)
    | st.sampled_from([None, True, 2**64, 1e308, "\ud800", "u1-0", "endTurn", "i_iseki", "s_honma"])
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("type"), inner),
    max_leaves=3,
)


def test_the_match_that_is_altered_below_is_sound():
    assert read(wrapped(BATTLING)).result == ("B", "deck-out")


@examples(300)
@given(st.sampled_from(paths_in(BATTLING)), JSON_VALUES)
def test_an_altered_code_is_read_whole_or_refused_in_words(path, value):
    content = deepcopy(BATTLING)
    reduce(lambda part, key: part[key], path[:-1], content)[path[-1]] = value
    try:
        shown = read(wrapped(content)).json()
    except Refusal as refusal:
        assert all(word(refusal.message, language).encode() for language in LANGUAGES)
    else:
        assert shown["result"] and not shown["breaches"] and not shown["needs_repair"]
