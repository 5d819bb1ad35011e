"""The figures for the reference matches, against a count that uses none of Kifuda's code."""

import json
import re
from collections import Counter

import pytest

from tests.references import KDS_FILES, kds_expected, kds_path, kds_text, needs_references

SUPPORTS = {"上野", "中村", "岩瀬", "森田", "白浜", "本間", "小林", "河野", "渡邊", "永山"}
SUPPORTS |= {"S字", "クランク", "効果測定", "釧路の夕日"}
BRING_IN = ("富野", "諏訪", "田中")  # Each asks, on entry, for an instructor that then enters too.


def listed(entry):
    name, _, kind = entry.partition("/")
    return name, kind or ("support" if name in SUPPORTS else "instructor")


def played(text, seat):
    cards, entered = set(), None
    for who, verb, name in re.findall(r"^([AB]) (\w+) ?([^\n/]*)", text, re.MULTILINE):
        enters = verb == "play" or (verb == "choose" and entered in BRING_IN and name != "none")
        if who == seat and (enters or verb == "support"):
            cards.add((name, "instructor" if enters else "support"))
        entered = name if enters else None
    return cards


def plain_count():
    count = Counter()
    for file in KDS_FILES:
        sheets = re.split(r"^game: kds\n", kds_text(file), flags=re.MULTILINE)[1:]
        for text, expected in zip(sheets, kds_expected(file), strict=True):
            header = dict(re.findall(r"^([\w ]+): (.*)$", text, re.MULTILINE))
            winner = expected["result"]["winner"]
            count["matches"] += 1
            count["first"] += header["first"] == winner
            for seat in "AB":
                count[header[seat], "wins" if seat == winner else "losses"] += 1
                deck = [listed(e) for e in header.get(f"deck {seat}", "").split(", ") if e]
                for how, cards in (("in_deck", deck), ("played", played(text, seat))):
                    count.update((card, how, "games") for card in cards)
                    count.update((card, how, "wins") for card in cards if seat == winner)
    return +count


@needs_references
def test_every_figure_equals_the_plain_count(kifuda):
    assert kifuda("import", *map(kds_path, KDS_FILES)).exit_code == 0
    printed = kifuda("stats", "kds", "--json").stdout
    figures = json.loads(printed)
    ours = Counter({"matches": figures["matches"], "first": figures["first_player"]["wins"]})
    for player in figures["players"]:
        ours.update({(player["name"], key): player[key] for key in ("wins", "losses", "draws")})
    for card in figures["cards"]:
        for how in ("in_deck", "played"):
            ours.update(
                {((card["name"], card["kind"]), how, n): card[how][n] for n in ("wins", "games")}
            )
    assert +ours == plain_count()
    assert (figures["matches"], figures["first_player"]["games"]) == (298, 298)

    assert kifuda("rebuild").exit_code == 0
    assert kifuda("stats", "kds", "--json").stdout == printed


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_the_interval_is_wilsons(kifuda, write, wins, games, low, high):
    results = "A" * wins + "B" * (games - wins)
    kifuda(
        "import", write("".join(f"game: umi\nA: a\nB: b\nfirst: A\nresult: {r}\n" for r in results))
    )
    rate = json.loads(kifuda("stats", "umi", "--json").stdout)["first_player"]
    assert rate == pytest.approx({"wins": wins, "games": games, "low": low, "high": high}, abs=5e-5)
