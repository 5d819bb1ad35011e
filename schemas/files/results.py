"""A tournament's results as a table: one row for each pairing of each round."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from schemas.files.layout import BYE_WORDS, is_bye
from schemas.files.spreadsheets import Loose, Picked, read_spreadsheets, rows_of, whole_number
from schemas.model.header import player_id
from schemas.model.tournaments import Score
from schemas.text.spelling import Spellings, fold
from schemas.text.typed import checked, excerpt, trim
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal, gathering

PLAYER_COLUMNS: Spellings = {
    "player_a": ("A", "プレイヤーA", "プレイヤー1", "プレイヤー", "player 1", "player"),
    "player_b": ("B", "プレイヤーB", "プレイヤー2", "player 2", "opponent", "対戦相手"),
}
_COLUMNS: Spellings = {
    "round": ("回戦", "ラウンド"),
    **PLAYER_COLUMNS,
    "wins_a": (
        "勝ちA",
        "Aの勝ち",
        "wins 1",
        "勝ち1",
        "勝ち数1",
        "勝ち数A",
        "勝利数1",
        "勝利数A",
        Loose("score 1"),
        Loose("score a"),
    ),
    "wins_b": (
        "勝ちB",
        "Bの勝ち",
        "wins 2",
        "勝ち2",
        "勝ち数2",
        "勝ち数B",
        "勝利数2",
        "勝利数B",
        Loose("score 2"),
        Loose("score b"),
    ),
    "draws": ("引き分け", "引分"),
    "ending": ("決着",),
}
_REQUIRED = ("round", "player_a", "player_b", "wins_a", "wins_b")
_ROUND = re.compile(r"(?:round|r|第|ラウンド)?([0-9]+)(?:回戦)?")
_LATE_NAMES_CHECKED = 50


def tidy_name(name: str) -> str:
    """On one line, with plain spaces. A full-width space is how many Japanese names are written."""
    return checked(re.sub(r"[^\S\u3000]+", " ", trim(name)))


def read_results(
    content: bytes | str, picked: Picked | None = None
) -> tuple[list[Score], list[Problem]]:
    """The pairings, and warnings. Refuses the whole file, with every fault in it."""
    pairings, problems, warnings = list[Score](), list[Problem](), list[Problem]()
    spellings: dict[str, str] = {}
    seated: dict[tuple[int, str], int] = {}
    for spreadsheet in read_spreadsheets(content, _COLUMNS, "round", picked):
        if missing := [column for column in _REQUIRED if column not in spreadsheet.columns]:
            raise Refusal("columns-missing", columns=missing).at(spreadsheet.line)
        warnings += spreadsheet.stray_rows + spreadsheet.warnings
        for row in rows_of(spreadsheet, warnings):
            with gathering(problems, row.line):
                pairing = _pairing(spreadsheet.record(row), spellings)
                for player in filter(None, (pairing.player, pairing.opponent)):
                    if (
                        earlier := seated.setdefault((pairing.round, player), row.line)
                    ) != row.line:
                        raise Refusal(
                            "paired-twice",
                            player=excerpt(player),
                            round=pairing.round,
                            line=earlier,
                        )
                pairings.append(pairing)
    if problems:
        raise Refusal.of(problems)
    if not pairings:
        raise Refusal("no-results", columns=list(_COLUMNS)).at(1)
    return pairings, [*warnings, *_misspellings(seated)]


def _misspellings(seated: Mapping[tuple[int, str], int]) -> Iterator[Problem]:
    """A slip in a name makes two players of one: both alike, and never in the same round."""
    lines: dict[str, dict[int, int]] = {}
    for (round_number, player), line in seated.items():
        lines.setdefault(player, {})[round_number] = line
    first = min(seated)[0]
    late = [player for player, rounds in lines.items() if first not in rounds]
    for player in late[:_LATE_NAMES_CHECKED]:
        own = lines[player]
        earlier = {
            fold(other): other
            for other, rounds in lines.items()
            if min(rounds) < min(own) and rounds.keys().isdisjoint(own)
        }
        for alike in get_close_matches(fold(player), earlier, n=1, cutoff=0.75):
            names = {"player": excerpt(player), "other": excerpt(earlier[alike])}
            yield Problem(say("names-alike", **names), min(own.values()))


def _pairing(cells: dict[str, str], spellings: dict[str, str]) -> Score:
    def number(column: str, text: str) -> int:
        if (value := whole_number(text)) is None:
            raise Refusal("cell-not-a-number", column=column, text=excerpt(text))
        return value

    def player(column: str) -> str | None:
        """One player keeps the spelling in which they first appear."""
        if not (name := tidy_name(cells[column])):
            raise Refusal("cell-empty", column=column)
        has_won = whole_number(cells[column.replace("player", "wins")])  # As nobody can.
        is_nobody = fold(name) in BYE_WORDS or (is_bye(name) and not has_won)
        return None if is_nobody else spellings.setdefault(player_id(name), name)

    worded = _ROUND.fullmatch(fold(cells["round"]))
    round_number = number("round", worded[1] if worded else cells["round"])
    a, b = player("player_a"), player("player_b")
    for column, name in (("wins_a", a), ("wins_b", b), ("draws", None)):
        if not (a and b) and is_bye(cells.get(column) or "-"):  # A bye's score goes unsaid.
            cells[column] = "2" if name else "0"
    wins_a, wins_b = number("wins_a", cells["wins_a"]), number("wins_b", cells["wins_b"])
    draws = number("draws", cells.get("draws") or "0")
    if a is None:
        a, b, wins_a, wins_b = b, a, wins_b, wins_a
    if a is None or a == b:
        raise Refusal("paired-with-self", player=excerpt(cells["player_a"]))
    both_lose = fold(cells.get("ending", "")) in ("double-loss", "両者敗北")
    return Score(round_number, a, b, wins_a, wins_b, draws, both_lose)
