"""What people write around the content of any list: titles, totals, numbering, byes, sideboards.

Every reader asks here, so that all of them take these alike. Text in quotes is never one of them.
"""

import re
from collections.abc import Sequence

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


def is_fence(text: str) -> bool:
    return text.startswith("```")


def unnumbered(span: Span) -> Span:
    """Without the number or bullet that it has as an item of a list."""
    found = (
        _CIRCLED_NUMBER.match(span.typed) or _NUMBER.match(span.mask) or _BULLET.match(span.mask)
    )
    is_framed = not span.mask[1:2].isspace() and span.typed[:1] == span.typed[-1:]  # As ◆Kai◆ is.
    return span.cut(found.end()) if found and not (is_framed and found.end() == 1) else span


def are_numbered(items: Sequence[str]) -> bool:
    """Whether most have a number or a bullet. Where only a few do, it is part of their names."""
    return 2 * sum(unnumbered(Span.of(item)).typed != item for item in items) > len(items)
