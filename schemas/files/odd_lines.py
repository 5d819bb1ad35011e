"""Tells names from what stands among them, by comparing each line with the rest of its list.

No list of words could hold every title and note, but such a line seldom looks like its neighbours.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from schemas.text.spelling import narrow

ADDRESS = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}\b|\b(?:https?://|www\.)\S+",
    re.IGNORECASE | re.ASCII,
)
_DATE_OR_TIME = re.compile(r"[0-9][/:][0-9]|[0-9]月[0-9]|[0-9]-[0-9]+-[0-9]")
# One of these sets a line apart, unless its neighbours have it too.
_STRONG_SIGNS = {
    "date": _DATE_OR_TIME,
    "year": re.compile(r"(?:^| )20[0-9]{2}(?:$| )|20[0-9]{2}年"),
    "note": re.compile(r"^(?:[※↓↑→■▼▽#]|//|[*=~-]{2})|[:。?]$|: "),
    "brackets": re.compile(r"^[(\[【《〈「].*[)\]】》〉」]$"),
}
_SCRIPTS = {
    "latin": re.compile("[A-Za-z]"),
    "hiragana": re.compile("[ぁ-ゖ]"),
    "katakana": re.compile("[ァ-ヴ]"),
    "kanji": re.compile("[一-鿿]"),
}
_LATIN_WORDS = re.compile(r"[A-Za-z]\S* +[A-Za-z]")


class ListedName(NamedTuple):
    """What a list gives as one player's name."""

    line: int
    name: str
    is_certain: bool = False  # It is in quotes, or its row says more about the player.
    stands_out: bool = False  # Its neighbours have numbers or more cells, and it has not.
    may_be_title: bool = False  # It is the first line of a list that has no header.


def is_address(text: str) -> bool:
    """Whether the text holds an e-mail address or a web address."""
    return ADDRESS.search(narrow(text)) is not None


def could_be_name(cell: str) -> bool:
    """Whether a cell has letters, and is neither an address nor a date."""
    is_date = cell[:1].isdigit() and _DATE_OR_TIME.search(narrow(cell))
    return any(map(str.isalpha, cell)) and not is_date and not is_address(cell)


def odd_lines(listed: Sequence[ListedName]) -> set[int]:
    """The indexes of those that are unlike the others."""
    if len(listed) < 2:
        return set()
    names = [narrow(each.name) for each in listed]
    strong = _rare([{key for key, sign in _STRONG_SIGNS.items() if sign.search(n)} for n in names])
    weak = _weak_signs(names)
    return {
        at
        for at, each in enumerate(listed)
        if not each.is_certain
        and (
            each.stands_out
            or strong[at]
            or len(weak[at]) > 1
            or (each.may_be_title and weak[at] - {"script"})
        )
    }


def _weak_signs(names: Sequence[str]) -> list[set[str]]:
    """The ways in which each name differs. A real name may differ in one, so it takes two."""
    if len(names) < 3:  # Of two lines, neither is the exception.
        return [set() for _ in names]
    usual_width = median(map(_width, names))
    scripts = [{key for key, script in _SCRIPTS.items() if script.search(name)} for name in names]
    signs = []
    for name, own, rare_scripts in zip(names, scripts, _rare(scripts), strict=True):
        found = {
            "script": bool(rare_scripts),
            "mixed scripts": len(own) > 2,
            "several words": _LATIN_WORDS.search(name) is not None,
            "long": _width(name) >= max(1.5 * usual_width, usual_width + 4),
        }
        signs.append({sign for sign, is_found in found.items() if is_found})
    return _rare(signs)


def _rare(signs: Sequence[set[str]]) -> list[set[str]]:
    """Of each line's signs, those that at most a third of the other lines have."""
    counts = Counter(sign for own in signs for sign in own)
    return [{sign for sign in own if 3 * (counts[sign] - 1) <= len(signs) - 1} for own in signs]


def _width(text: str) -> int:
    """The columns that the text takes on a screen, where a kanji or a kana takes two."""
    return sum(2 if unicodedata.east_asian_width(each) == "W" else 1 for each in text)
