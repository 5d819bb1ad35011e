"""Short ways to set a Sea Friends table, with invented cards that have no scripts."""

from tests.sheets import Played, sheet

CARDS = """\
card: プランクトン, 0
card: イワシ, 1
card: クラゲ, 1, trap
card: カニ, 2, guard
card: トビウオ, 2, technique
card: イルカ, 3
card: サメ, 5
"""


def umi(lines, header=""):
    return Played(sheet("umi", lines, CARDS + header))


def afloat(ours="", theirs=""):
    """Lines that begin turn 3, which is A's, with these cards ready in each sea, oldest first.

    They come from the hands, so both decks still hold 10.
    """
    seas = {"A": ours.split(), "B": theirs.split()}
    moves = [f"{seat} move {name} > hand > sea" for seat, names in seas.items() for name in names]
    return "\n".join([*moves, "A start", "A end", "B end", ""])


def friends(count, seat="A"):
    """Lines that give a seat unseen friends, from its deck."""
    return f"{seat} move ? > deck > friends\n" * count
