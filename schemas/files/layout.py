"""What people write around the content of any list: titles, totals, numbering, byes, sideboards.

Every reader asks here, so that all of them take these alike. Text in quotes is never one of them.
"""

import re

from schemas.text.punctuation import Span
from schemas.text.spelling import fold

TOTALS = (
    "total",
    "subtotal",
    "合計",
    "小計",
    "総計",
    "計",
    "総数",
    "合計枚数",
    "総枚数",
    "合計人数",
)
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
_NOBODY = {fold(each) for each in (*BYE_WORDS, "なし", "無し", "相手なし", "n/a", "none")}
_DASHES = re.compile("[-ー‐–—―─━]+")
_SO_MANY = "[0-9]{1,5}(?:名|人|枚|種類?|組|players|entrants|cards)"
_TOTAL = re.compile(
    rf"(?:{'|'.join(TOTALS)})(?:[:,(\[]*(?:{_SO_MANY}|[0-9]{{1,5}}))?"
    rf"|(?:以上|全|参加者数?|参加人数)?[:,]?計?{_SO_MANY}(?:デス)?|以上(?:デス)?"
)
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


def is_total(text: str) -> bool:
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
    return span.cut(found.end()) if found else span
