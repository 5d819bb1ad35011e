import json
from fractions import Fraction

import pytest

from replay.tournaments.standings import standings
from schemas import Refusal
from schemas.files.results import read_results
from schemas.files.table_writing import write_xlsx
from tests.references import FOLDER, needs_references

HEADER = "round,player_a,player_b,wins_a,wins_b,draws\n"
RESULTS = HEADER + "1,葵,Haru,2,1,0\n1,Ren,BYE,2,0,0\n2,葵,Ren,1,1,1\n"


def table_of(content):
    table = standings(read_results(content)[0])
    return [(s.rank, s.player, s.points, s.omw, s.gw, s.ogw) for s in table]


@needs_references
@pytest.mark.parametrize("name", ["swiss-10", "swiss-14", "swiss-134"])
def test_real_tournaments_match_on_every_figure_and_rank(kifuda, name):
    ours = json.loads(kifuda("standings", FOLDER / "standings" / f"{name}.csv", "--json").stdout)
    published = json.loads((FOLDER / "standings" / f"{name}.expected.json").read_bytes())
    assert ours == [pytest.approx(row, abs=1e-6) for row in published]


def test_a_bye_adds_no_opponent_and_a_player_who_left_still_counts():
    third = Fraction(1, 3)
    assert table_of(RESULTS) == [
        (1, "Ren", 4, 2 * third, Fraction(10, 15), Fraction(10, 18)),
        (2, "葵", 4, Fraction(1, 2), Fraction(10, 18), Fraction(1, 2)),
        (3, "Haru", 0, 2 * third, third, Fraction(10, 18)),
    ]


@pytest.mark.parametrize(
    "content",
    [
        RESULTS.replace(",", ";").replace("\n", "\r\n").encode("cp932"),
        ("秋の大会\n\n" + RESULTS.replace(HEADER, "回戦,A,B,勝ちA,勝ちB,引き分け\n")).encode(
            "utf-16"
        ),
        RESULTS.replace("Ren,BYE,2,0,0", "不戦勝,Ren,0,２,").replace("葵,Ren", "葵,REN"),
        write_xlsx([line.split(",") for line in RESULTS.splitlines()]),
    ],
    ids=["Japanese Excel", "title and Japanese headings", "typed", "xlsx"],
)
def test_a_table_as_people_save_it_gives_the_same_standings(content):
    assert table_of(content) == table_of(RESULTS)


def test_every_bad_row_is_reported_by_its_line():
    with pytest.raises(Refusal) as refused:
        read_results(RESULTS + "2,Haru,葵,2,0,0\n3,Ren,Ren,2,0,0\n3,Haru,,2,0,0\n4,a,b,two,0,0\n")
    assert [(line, message.code) for message, line in refused.value.problems] == [
        (5, "paired-twice"),
        (6, "paired-with-self"),
        (7, "cell-empty"),
        (8, "cell-not-a-number"),
    ]


@pytest.mark.parametrize(("content", "cause"), [("", "no results"), ("round,A,B\n1,a,b", "wins_a")])
def test_the_command_names_the_file_and_the_cause(kifuda, write, content, cause):
    file = write(content, "results.csv")
    result = kifuda("standings", file)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{file}:1: ")
    assert cause in result.stderr


@pytest.mark.parametrize("wording", ["Round {}", "R{}", "第{}回戦", "ラウンド{}"])
def test_a_round_may_be_worded(wording):
    worded = RESULTS.replace("\n1,", f"\n{wording.format(1)},")
    assert table_of(worded) == table_of(RESULTS)


@pytest.mark.parametrize(("name", "lines"), [("Haru.", [5]), ("Harru", [5]), ("Hina", [])])
def test_a_name_spelled_two_ways_is_warned_of_and_a_late_entry_is_not(name, lines):
    _, warnings = read_results(f"{RESULTS}2,{name},BYE,2,0,0\n")
    assert [(w.line, w.message.code) for w in warnings] == [(n, "names-alike") for n in lines]
