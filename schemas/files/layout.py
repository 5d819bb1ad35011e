"""What people write around the content of any list: titles, totals, numbering, byes, sideboards.

Every reader asks here, so that all of them take these alike. Text in quotes is never one of them.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from schemas.text.punctuation import Span
from schemas.text.spelling import fold

TOTALS = (
    "total",
    "合計",
    "総計",
    "計",
    "総数",
    "合計枚数",
    "総枚数",
    "合計人数",
)
SUBTOTALS = ("subtotal", "小計")
SIDEBOARDS = (
    "sideboard",
    "side",
    "side deck",
    "maybeboard",
    "サイドボード",
    "サイド",
    "サイドデッキ",
    "予備",
)
BYE_WORDS = ("bye", "不戦勝")  # Nobody may be entered under these.
DECORATION = r"[\s#=*/■□◆◇●○▼▽◎・<>【】\[\]《》「」\-─━]*+"
_TRIM = "#=*/■□◆◇●○▼▽◎・<>〈〉【】[]《》「」()-─━:,;。."
_NOBODY = {fold(each) for each in (*BYE_WORDS, "なし", "無し", "相手なし", "n/a")}
_DASHES = re.compile("[-ー‐–—―─━]+")
_SO_MANY = "[0-9]{1,5}(?:名|人|枚|種類?|組|players|entrants|cards)"
_TOTAL = re.compile(
    rf"(?:{'|'.join((*TOTALS, *SUBTOTALS))})(?:[:,(\[]*(?:{_SO_MANY}|[0-9]{{1,5}}))?"
    rf"|(?:以上|全|参加者数?|参加人数)[:,]?計?{_SO_MANY}(?:デス)?"
)
_ENDING = re.compile("[0-9]{1,5}(?:名|人|players)|以上(?:デス)?")  # A total only on a last line.
_TITLE = re.compile(
    fold(
        "(?:.*(?:一覧|名簿|対戦表|組み?合わ?せ|参加者|(?:エントリー|参加者|プレイヤー|選手|メンバー)リスト"
        "|(?:player|participant|entry|entrant)s?list|listof.+|pairings|roster)"
        "|participants|entrants|エントリー|メンバー|.*第[0-9]+回.*|.+大会|round[0-9]+|[0-9]+回戦)"
    )
    + r"(?:\(.*)?"
)
_CIRCLED_NUMBER = re.compile("[①-⒛❶-❿㉑-㉟]")
_NUMBER = re.compile(
    r"(?:[0-9]{1,4}[.)]|\([0-9]{1,4}\)|no\.? ?[0-9]{1,4}[ .:](?!x?[0-9])) *(?![0-9 ]|$)", re.I
)
_BULLET = re.compile(r"[-*] +|[・•●○■□◆◇] *(?! |$)")
_BARE_NUMBER = re.compile(r"#?([0-9]{1,4})(?: *: *| +- +| +)(?=\S)")
_LARGEST_STEP = 3  # Between the numbers of a list from which some lines have been deleted.
_RULE = re.compile(r"[-=─━_]{3,}|[|+](?: *:?[-=]+:? *[|+])+|:?-{3,}:?(?: *\| *:?-{3,}:?)+")


def _bare(text: str) -> str:
    return fold(text).strip(_TRIM)


def is_total(text: str, is_last: bool) -> bool:
    """計 is also a name, so it is a total only at the end."""
    if _bare(text) == "計" or _ENDING.fullmatch(_bare(text)):
        return is_last
    return _TOTAL.fullmatch(_bare(text)) is not None


def is_title(text: str) -> bool:
    return _TITLE.fullmatch(_bare(text)) is not None


def is_bye(text: str) -> bool:
    """What stands in an opponent's place when there is none."""
    return _bare(text) in _NOBODY or _DASHES.fullmatch(fold(text)) is not None


def is_decoration(span: Span) -> bool:
    """A rule across the page, or the fence that chat programs put around pasted text."""
    return re.fullmatch(DECORATION, span.mask.replace("`", "")) is not None


def is_rule(line: str) -> bool:
    """Whether the line is drawn across the page, or under the header of a Markdown table."""
    return _RULE.fullmatch(line.strip()) is not None


def is_fence(text: str) -> bool:
    return text.startswith("```")


def unnumbered(span: Span) -> Span:
    """Without the number or bullet that it has as an item of a list."""
    found = (
        _CIRCLED_NUMBER.match(span.typed) or _NUMBER.match(span.mask) or _BULLET.match(span.mask)
    )
    is_framed = not span.mask[1:2].isspace() and span.typed[:1] == span.typed[-1:]  # As ◆Kai◆ is.
    return span.cut(found.end()) if found and not (is_framed and found.end() == 1) else span


def without_numbering(items: Sequence[str]) -> list[str]:
    """The items without their numbers or bullets. If only a few have one, it is part of a name."""
    spans = [Span.of(item) for item in items]
    stripped = [unnumbered(span).typed for span in spans]
    if 2 * sum(after != before for after, before in zip(stripped, items, strict=True)) > len(items):
        return stripped
    # A number with no mark after it may begin a name, so these have to count upwards.
    found = [_BARE_NUMBER.match(span.mask) for span in spans]
    numbers = [int(number[1]) for number in found if number]
    steps = [after - before for before, after in pairwise(numbers)]
    rising = sum(1 <= step <= _LARGEST_STEP for step in steps)
    if 2 * len(numbers) <= len(items) or 2 * rising <= len(steps):
        return list(items)
    return [
        span.cut(number.end()).typed if number else span.typed
        for span, number in zip(spans, found, strict=True)
    ]
