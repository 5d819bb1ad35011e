"""The notation's punctuation: finding it among quoted names, and quoting names that hold it."""

import json
import re
from typing import NamedTuple, Self

from schemas.text.spelling import narrow
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_LOOK_ALIKES = {"、": ",", "→": ">", "⇒": ">", "×": "x", "✕": "x", "−": "-", "‐": "-", "–": "-"}
_LOOK_ALIKES |= {"〜": "~", "♯": "#"}
_QUOTED = r'"(?:\\.|[^"\\])*"|＂(?:[\\＼].|[^＂\\＼])*＂'
# A quote opens only where a name could begin, so that 5"ダコ needs no escaping.
_QUOTED_NAME = re.compile(rf"(?<![^\s,、，､>＞→:：])(?:{_QUOTED}|“[^“”]*”)")
_WHOLLY_QUOTED = re.compile(_QUOTED)
_UNSAFE_IN_TEXT = re.compile(r'^[\s"＂]|\s$|[#＃]')
_UNSAFE_IN_NAME = re.compile(r'^[\s{]|\s$|[,>#!:/"“~?;]')


def _plain(character: str) -> str:
    plain = narrow(character)
    plain = plain if len(plain) == 1 else character
    return " " if plain.isspace() else _LOOK_ALIKES.get(plain, plain)


class _Plain(dict[int, str]):
    """A table for `str.translate` from each character to its plain form, filled as they are met."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _plain(chr(code))) if code <= 0xFFFF else _plain(chr(code))


_PLAIN = _Plain()


class Span(NamedTuple):
    """Typed text beside a mask of the same length, in which punctuation can be searched.

    The mask has look-alikes as ASCII, and quoted names blanked out.
    """

    typed: str
    mask: str

    @classmethod
    def of(cls, text: str) -> Self:
        hidden = _QUOTED_NAME.sub(lambda quoted: "_" * len(quoted[0]), text)
        return cls(text, hidden.translate(_PLAIN))

    def cut(self, start: int, end: int | None = None) -> "Span":
        """A part of this span, trimmed."""
        mask = self.mask[start:end]
        start += len(mask) - len(mask.lstrip())
        end = start + len(mask.strip())
        return Span(self.typed[start:end], self.mask[start:end])

    def parts(self, separators: str) -> list["Span"]:
        """Split the span at any of the separators, and trim each part."""
        parts, start = [], 0
        for piece in re.split(f"[{separators}]", self.mask):
            mask = piece.strip()
            at = start + piece.index(mask)
            parts.append(Span(self.typed[at : at + len(mask)], mask))
            start += len(piece) + 1
        return parts

    @property
    def quoted(self) -> bool:
        return _QUOTED_NAME.fullmatch(self.typed) is not None

    @property
    def name(self) -> str:
        """The text, without the quotes around it."""
        if self.quoted and self.typed[0] == "“":
            return self.typed[1:-1]
        return _unescape(self.typed) if self.quoted else self.typed


def _unescape(quoted: str) -> str:
    inner = quoted[1:-1]
    if quoted[0] == "＂":
        inner = re.sub("＼.", lambda escape: narrow(escape[0]), inner)
    try:
        return str(json.loads(f'"{inner}"', strict=False))
    except ValueError:
        raise Refusal("bad-escape", text=excerpt(quoted)) from None


def unquote(text: str) -> str:
    """Remove the quotes around free text, such as a name or a note, if they enclose all of it."""
    return _unescape(text) if _WHOLLY_QUOTED.fullmatch(text) else text


def quote(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    # JSON leaves these bare, but they would end the line or be trimmed from it.
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda odd: f"\\u{ord(odd[0]):04x}", escaped)


def write_text(text: str) -> str:
    """A note, quoted only where it would not read back as it is."""
    return text if text.isprintable() and not _UNSAFE_IN_TEXT.search(text) else quote(text)


def write_name(name: str) -> str:
    safe = name.isprintable() and not _UNSAFE_IN_NAME.search(name.translate(_PLAIN))
    return name if safe else quote(name)
