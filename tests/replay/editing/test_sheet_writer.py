"""An exported sheet replays the same with no log."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay.editing.sheet_writer import write_sheet
from replay.editing.transcribe import transcribe
from schemas.games.kds import SPEC
from schemas.model.cards import shipped_cards
from schemas.model.events import RETRACTED, Event
from schemas.notation.sheets import read_sheet
from schemas.validation.cards import load_card
from tests.sheets import essence, facing, kds, match_of, sheet

AWKWARD = [
    "a, b > c # d",
    "<script>alert(1)</script>",
    "=1+1",
    'say "hi"',
    '"quoted"',
    "“curly”",
    "it's",
    "two\nlines",
    "game: kds\r\nA: x",
    "line\u2028separator",
    "tab\there",
    "back\\slash",
    "stood!",
    "~tilde",
    "B:前田",
    "佐藤/support",
    "金野#2",
    "金野 x3",
    "３×２、Ａ→Ｂ！＃",
    "{ draw = 1 }",
    "win",
    "🚗",
]
TEXTS = st.text(
    st.sampled_from(list('"＂“”\\＼#＃,、>→!！:：/~?{}x×2 \u3000\n\u200bAあ'))
    | st.characters(exclude_categories=["Cs"], exclude_characters="\0"),
    min_size=1,
    max_size=8,
).filter(str.strip)


def quoted(text):
    return json.dumps(text)


def round_trip(match):
    text = write_sheet(match)
    again = match_of(text)
    assert essence(again) == essence(match)
    assert write_sheet(again) == text
    return again


def notes_of(match):
    return [note.text for notes in match.record.notes.values() for note in notes]


def check_free_text(text):
    keys = ("A", "B", "event", "round", "table", "archetype A")
    header = "".join(f"{key}: {quoted(text)}\n" for key in keys)
    lines = f"# {quoted(text)}\nA play 金野 # {quoted(text)}\n# {quoted(text)}"
    match = round_trip(match_of(f"game: kds\nfirst: A\n{header}{lines}"))
    assert match.header.players == {"A": text, "B": text}
    assert notes_of(match) == [text] * 3


@pytest.mark.parametrize("text", [*AWKWARD, "  padded  ", "?", "３"])
def test_awkward_players_and_notes_survive(text):
    check_free_text(text)


@given(TEXTS)
@settings(deadline=None, derandomize=True, database=None, max_examples=200)
def test_any_player_and_note_survives(text):
    check_free_text(text)


@pytest.mark.parametrize("name", [*AWKWARD, "2", "x2", "- dash", "《括弧》"])
def test_awkward_card_names_survive(name):
    card = quoted(name)
    header = f"card: {card}, instructor, 3, 2\ncard: {card}, tantou\ntantou A: {card}\n"
    header += f"deck A: {card} x3, 金野 x17\ndeck B: {card}, 金野 x19"
    lines = f"""
        A holds {card}, 金野
        A move {card} > deck > field
        B move {card} > deck > field
        A play 前田 !
        A choose B:{card}
        A play {card} !
        A battle {card}#2 > {card} !  # and a note
    """
    match = round_trip(kds(lines, header).match)
    assert [piece.card.name for piece in match.table.sides["A"].play] == [name, "前田", name]


def test_every_header_key_survives():
    header = """
        id: final-1
        player A: p1
        date: 2026/11/3
        event: 秋の大会
        round: 2
        table: 7
        deck A: 佐藤/support, 佐藤/instructor x2, 金野 x17
        size B: 23
        tantou B: 渋谷（華）
        archetype B: 速攻
        result: draw time
    """
    match = round_trip(kds("A play 金野", header).match)
    assert (match.header.id, match.header.date) == ("final-1", "2026-11-03")
    assert (match.header.seats["A"].player_id, match.result) == ("p1", ("draw", "time"))


def test_a_match_that_is_only_a_result_survives():
    assert round_trip(match_of("game: kds\nA: Aoi\nB: Haru\nresult: B")).result.winner == "B"


def test_export_writes_the_ids_and_the_rules_version():
    keys = {line.partition(":")[0] for line in write_sheet(kds("").match).splitlines()}
    assert keys >= {"id", "rules", "player A", "player B"}


def test_export_writes_supplied_steps_marks_and_copy_numbers():
    lines = "A play 金野\nA skill 金野\nA play 金野 !\nA skill 金野\n~ B end"
    assert write_sheet(round_trip(kds(lines).match)).splitlines()[-6:] == [
        "A start",
        "A play 金野",
        "A skill 金野",
        "A play 金野 !",
        "A skill 金野#2",
        "~ B end",
    ]


def test_export_writes_a_kind_or_seat_where_it_is_needed():
    lines = facing("", "前田") + "A holds 佐藤/support\nA play 前田\nA choose B:前田"
    written = write_sheet(round_trip(kds(lines).match)).splitlines()
    assert {"A holds 佐藤/support", "A choose B:前田"} <= set(written)


def test_export_defines_each_card_that_is_not_shipped_with_its_script():
    rookie = {"name": "新人", "combat": 1, "lesson": 1, "text": 'a "b"\nc, {d}'}
    cards = [rookie | {"on_entry": [{"skill": 5}]}, {"name": "金野", "combat": 9, "lesson": 9}]
    catalogue = shipped_cards(SPEC).plus([load_card(SPEC, card) for card in cards])
    text = sheet("kds", "A play 新人\nA move 金野 > hand > field\nA skill 金野\nA holds 上野")
    match = transcribe(read_sheet(text), catalogue).match
    assert round_trip(match).table.sides["A"].tracks["skill"] == 5 + 9
    assert write_sheet(match).count("card:") == 2


@pytest.mark.parametrize("retracted", range(2, 14))
def test_a_match_that_a_correction_broke_survives(retracted):
    match = kds("""
        A start
        A play 田中
        A choose 前田
        A choose 田中
        A skill 前田
        A end
        B play 福本
        B battle 福本 > 前田
        B choose win
        A support 上野
        B resolve
        B end
    """).match
    round_trip(match.extended([Event(match.head + 1, RETRACTED, {"steps": [retracted]})]))
