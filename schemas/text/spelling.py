"""Text as people really save it: encodings, line ends and look-alike characters."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from schemas import limits
from schemas.wording.messages import Message, Refusal, say

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_END = re.compile("\r\n|[\n\r\f\x85\u2028\u2029]")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_EDGES = re.compile(f"^[\\s{_INVISIBLE}]+|(?<![\\s{_INVISIBLE}])[\\s{_INVISIBLE}]+$")

_FOLDS: dict[int, int | None] = {
    **{code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)},
    **{ord(variant): ord(usual) for variant, usual in ("髙高", "邊辺", "邉辺", "﨑崎", "’'", "‘'")},
    **{ord(variant): ord(usual) for variant, usual in ("−-", "×x", "、,", "→>")},
    **dict.fromkeys(map(ord, _INVISIBLE)),
    # Variation selectors pick a glyph, not a character.
    **dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]),
}


def decode(content: bytes) -> str:
    """Go by the byte-order mark, then try UTF-8 and CP932 in turn."""
    if len(content) > limits.FILE_BYTES:
        raise Refusal("file-too-large", limit=limits.FILE_BYTES // 1_000_000)
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    reached = 0
    for encoding in marked or ("utf-8", "cp932"):
        try:
            text = content.decode(encoding).rstrip("\x1a")  # Old Windows tools end with Ctrl-Z.
        except UnicodeDecodeError as error:
            reached = max(reached, error.start)
            continue
        if _BINARY.search(text):
            raise Refusal("not-text").at(1)
        return text
    if b"\0" in content and not marked:
        raise Refusal("not-text").at(1)
    raise Refusal("unknown-encoding").at(len(re.findall(rb"\r\n?|\n", content[:reached])) + 1)


def _lines(text: str) -> Iterator[str]:
    """One at a time: as a list, a large file's lines take several times the memory of its text."""
    begins = 0
    for end in _LINE_END.finditer(text):
        yield text[begins : end.start()]
        begins = end.end()
    yield text[begins:]


def numbered_lines(text: str) -> Iterable[tuple[int, str]]:
    """The lines that are not blank, trimmed, each with its number in the file."""
    for number, line in enumerate(_lines(text), 1):
        if len(line) > limits.LINE_LENGTH:
            raise Refusal("line-too-long", limit=limits.LINE_LENGTH).at(number)
        if line := trim(line):
            yield number, line


def trim(text: str) -> str:
    return _EDGES.sub("", text)


def checked(text: str, limit: int = limits.NAME_LENGTH) -> str:
    """Refuse text that is too long, or that could not be written back out as UTF-8."""
    if len(text) > limit:
        raise Refusal("text-too-long", start=excerpt(text), limit=limit)
    if _SURROGATE.search(text) or "\0" in text:
        raise Refusal("broken-character")
    return text


def excerpt(text: str) -> str:
    """Enough of a user's text to recognise it by, and safe to print on a terminal."""
    shown = "".join(c if c.isprintable() or c == "\u3000" else "\ufffd" for c in text[:40])
    return shown + "…" if len(text) > 40 else shown


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which two spellings of one name or keyword are equal."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_FOLDS).split())


def narrow(text: str) -> str:
    """Full-width letters, digits and punctuation as their plain forms."""
    return unicodedata.normalize("NFKC", text)


def by_spelling(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """From `{word: its other spellings}`, a lookup from any folded spelling to the word."""
    return {fold(each): word for word, others in spellings.items() for each in (word, *others)}


def near(text: str, choices: Mapping[str, str]) -> list[str]:
    """Up to three of `choices` (folded spelling: what to show) that `text` may have meant."""
    from rapidfuzz import fuzz, process  # Needed only once something has gone wrong.

    typed = fold(text)
    found = process.extract(typed, list(choices), scorer=fuzz.ratio, score_cutoff=50, limit=None)
    # Two-kanji names tie often, and the first character is the less likely one to be wrong.
    found.sort(key=lambda each: (-each[1], each[0][:1] != typed[:1]))
    close = [choices[spelling] for spelling, score, _ in found if score >= found[0][1] - 20]
    return list(dict.fromkeys(close))[:3]


def suggestion(text: str, choices: Mapping[str, str]) -> Message | str:
    """A "did you mean" for a message's `{hint}` blank, empty when nothing is near."""
    names = near(text, choices)
    return say("did-you-mean", names=names) if names else ""
