import pytest

from schemas import Refusal
from schemas.notation.sheets import read_sheet, read_sheets
from schemas.wording.phrases import word
from tests.sheets import kds, match_of, refusal_of, sheet


def problems(text):
    found = refusal_of(text).problems
    assert all(word(problem.message, "ja") for problem in found)
    return [(problem.line, problem.message.code) for problem in found]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("venue: 釧路", "unknown-key"),
        ("A: Another", "repeated-key"),
        ("先攻: B", "repeated-key"),
        ("id: no spaces", "bad-id"),
        ("rules: 99", "unknown-rules"),
        ("date: 2026-02-30", "bad-date"),
        ("date: 11/3/2026", "bad-date"),
        ("size A: twenty", "bad-size"),
        ("size A: 0", "bad-size"),
        ("deck A: 金野, 金田一", "unknown-card"),
        ("deck A: 金野 x0", "bad-count"),
        ("deck A: 金野 x150, 長尾 x150", "bad-size"),
        ("deck A: 久慈/tantou", "tantou-in-deck"),
        ("tantou A: 金田一", "unknown-card"),
        ("tantou A: 金野", "wrong-kind"),
        ("option: no-such-rule", "unknown-option"),
        ("result: C", "bad-result"),
        ("result: A luck", "bad-reason"),
        ("card: 新人", "card-line"),
        ("card: 新人, instructor, 3", "card-line"),
        ("card: 新人, instructor, three, 2", "card-line"),
        ("card: 新人, support, 3", "card-line"),
        ("card: ?, support", "card-needs-name"),
        ("card: 新人, support, { in_turn = ", "script-syntax"),
        ("card: 新人, support, { in_turn = [{ explode = 1 }] }", "unknown-effect"),
        ("card: 新人, support, { in_turn = [{ draw = 0 }] }", "effect-value"),
        ("card: 新人, support, { on_entry = [{ draw = 1 }] }", "bad-field"),
        ("event: " + "あ" * 101, "text-too-long"),
        ('event: "\\q"', "bad-escape"),
        ('event: "\\ud800"', "broken-character"),
    ],
)
def test_a_bad_header_line_is_refused_with_its_number(line, code):
    assert problems(sheet("kds", "A start", line)) == [(5, code)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("A: Aoi\ngame: kds", (1, "game-line-first")),
        ("\n\ngame: chess", (3, "unknown-game")),
        ("game: kds\nA: Aoi", (1, "missing-player")),
        ("game: kds\nA:\nB: Haru", (1, "missing-player")),
        ("game: kds\nA: Aoi\nB: Haru\nA start", (4, "missing-first")),
        ("game: kds\nA: Aoi\nB: Haru\nfirst: Ren\nA start", (4, "not-a-seat")),
        (sheet("kds", "A start\ndate: 2026-11-03"), (7, "header-after-action")),
        (sheet("kds", "A start\nresult: A\nA end"), (8, "action-after-result")),
        (sheet("kds", "A start\nresult: A", "result: A"), (7, "repeated-key")),
        (sheet("kds", "card: 甲, instructor, 1, 1\ncard: 甲, 2, 2"), (7, "card-defined-twice")),
    ],
)
def test_a_sheet_of_the_wrong_shape_is_refused_with_the_line(text, problem):
    assert problems(text) == [problem]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("dat: 2026-11-03", "date"),
        ("tanto A: 小田", "tantou A"),
        ("deck A: 効果側定", "効果測定"),
        ("deck A: くらんこ x2", "クランク"),
        ("tantou A: 佐々本", "佐々木"),
        ("A suport 上野", "support"),
        ("A move 金野 > hnad > out", "hand"),
    ],
)
def test_a_slip_is_met_with_what_was_probably_meant(line, meant):
    assert f"Did you mean {meant}" in str(refusal_of(sheet("kds", line)))


def test_every_unreadable_line_is_reported_at_once():
    text = sheet("kds", "A start\nA fly\nA play 金田一", "date: soon")
    assert problems(text) == [(5, "bad-date"), (7, "unknown-verb"), (8, "unknown-card")]


def test_a_header_line_has_no_note():
    assert kds("", "event: Cup #3").match.header.event == "Cup #3"


def test_a_list_outranks_a_size_and_counts_its_copies():
    assert kds("", "size A: 30\ndeck A: 金野 x3, S字, 金野, 上野 x17").seat("A").deck == 22 - 5


def test_a_players_id_tells_namesakes_apart_and_otherwise_the_name_decides():
    def ids(header=""):
        seats = match_of(f"game: kds\nA: Aoi\nB: Aoi\n{header}").header.seats
        return {entrant.player_id for entrant in seats.values()}

    assert (len(ids()), len(ids("player B: other"))) == (1, 2)


def test_a_game_line_begins_each_match_of_a_file():
    text = sheet("kds", "A start") + sheet("kds", "A fly")
    first, second = read_sheets(text)
    assert (first.problems, second.line, second.problems[0].line) == ([], 7, 12)
    with pytest.raises(Refusal, match="line 7"):
        read_sheet(text)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("先攻：北野\n結果：A勝ち", ("A", ("A", "reported"))),
        ("先攻：南田さん\n結果：南田 一郎の勝ち（時間切れ）", ("B", ("B", "time"))),
        ("first: b\nresult: 北野 lost, concession", ("B", ("B", "concession"))),
        ("first: 南田 一郎\nresult: 南田 一郎 wins, ruling", ("B", ("B", "ruling"))),
    ],
)
def test_a_seat_may_go_by_its_players_name(lines, expected):
    match = match_of(f"game: kds\n{lines}\nA: 北野 花\nB: 南田 一郎")
    assert (match.header.first, match.result) == expected


def test_a_name_that_fits_both_seats_is_refused():
    assert problems("game: kds\nA: 北野 花\nB: 北野 実\nfirst: 北野") == [(4, "not-a-seat")]


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("令和8年11月3日", "2026-11-03"),
        ("Ｒ８．１１．３", "2026-11-03"),
        ("令和元年5月1日（水）", "2019-05-01"),
    ],
)
def test_a_date_may_have_its_era(typed, date):
    assert match_of(sheet("kds", "", f"date: {typed}")).header.date == date


@pytest.mark.parametrize("line", ["first: 後", "result: none", "result: 後藤 投了"])
def test_what_only_looks_like_a_players_name_is_refused(line):
    assert [number for number, _ in problems(f"game: kds\nA: 後藤\nB: Noneko\n{line}")] == [4]
