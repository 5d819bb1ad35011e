"""Action lines: their parts, notes and quoting."""

import pytest

from schemas import Refusal
from schemas.games.kds import SPEC
from schemas.model.actions import Action, CardRef
from schemas.notation.action_lines import Line, read_line, write_line
from schemas.notation.sheets import read_sheet
from tests.sheets import sheet


def read(text):
    return read_line(SPEC, text)


def test_a_line_has_a_seat_a_verb_arguments_a_mark_and_a_note():
    action = Action("B", "battle", (CardRef("徳光", nth=2), CardRef("佐藤", "instructor", "A")))
    assert read("B battle 徳光#2 > A:佐藤/instructor ! # oops") == Line(
        action, True, False, ("oops",)
    )


@pytest.mark.parametrize(
    ("text", "nth", "notes"),
    [
        ("金野#2", 2, ()),
        ("金野 #2", 0, ("2",)),
        ("金野#two", 0, ("two",)),
        ("金野# 2", 0, ("2",)),
        ("金野#2#good", 2, ("good",)),
        ("金野#2 #1 fan", 2, ("1 fan",)),
        ("金野!#2", 0, ("2",)),
        ("金野 # a, b > c # d !", 0, ("a, b > c # d !",)),
        ('金野 # "two\\nlines"', 0, ("two\nlines",)),
        ('金野 # he said "no"', 0, ('he said "no"',)),
        ("金野 #", 0, ()),
    ],
)
def test_a_hash_is_a_copy_number_only_between_a_name_and_a_digit(text, nth, notes):
    line = read(f"A skill {text}")
    assert (line.action.args, line.notes) == ((CardRef("金野", nth=nth),), notes)


@pytest.mark.parametrize(
    "text", ["A end", "A set skill > 12", "A choose win", "A move 金野#2 > field > out"]
)
def test_a_hash_after_what_is_not_a_name_begins_a_note(text):
    assert read(f"{text}#1st time") == read(text)._replace(notes=("1st time",))


def test_a_mark_inside_a_note_is_part_of_the_note():
    assert not read("A end # what a turn!").stood


def test_a_note_alone_belongs_to_the_step_before_or_to_the_match():
    parsed = read_sheet("# above\n" + sheet("kds", "A start # one\n\n# two\nA end", "# below"))
    assert parsed.notes == ["above", "below"]
    assert [line.notes for line in parsed.actions] == [("one", "two"), ()]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"a, b > c # d"', "a, b > c # d"),
        ('"say \\"hi\\"!"', 'say "hi"!'),
        ('"back\\\\slash"', "back\\slash"),
        ('"\\u91d1\\u91ce"', "金野"),
        ('"B:金野/support#2"', "B:金野/support#2"),
        ("＂a、b＂", "a、b"),
        ('5"ダコ', '5"ダコ'),
    ],
)
def test_a_name_with_punctuation_goes_in_quotes(typed, name):
    assert read(f"A holds {typed}, 上野").action.args == ([CardRef(name), CardRef("上野")],)
    line = read(f"A battle B:{typed}/instructor#2 > {typed} ! # note")
    assert line.action.args == (CardRef(name, "instructor", "B", 2), CardRef(name))
    assert [read(text) for text in write_line(SPEC, line)] == [line]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("play 金野", "not-a-line"),
        ("C end", "not-a-line"),
        ("A", "not-a-line"),
        ("A fly", "unknown-verb"),
        ("A play", "wrong-arguments"),
        ("A end now", "wrong-arguments"),
        ("A battle 金野", "wrong-arguments"),
        ("A battle 金野 >", "wrong-arguments"),
        ("A move 金野 > hand > sea", "unknown-word"),
        ("A set combat > 3", "unknown-word"),
        ("A set skill > 1.5", "not-a-number"),
        ("A boost 金野 > lots", "not-a-number"),
        ("A skill 金野#0", "copy-zero"),
        ("A holds ,", "card-needs-name"),
        ('A play ""', "card-needs-name"),
        ('A play "\\q"', "bad-escape"),
    ],
)
def test_a_malformed_line_is_refused(text, code):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert caught.value.code == code
    assert str(caught.value)
