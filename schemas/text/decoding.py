"""From a user's bytes to text."""

import codecs
import re

from schemas import limits
from schemas.wording.refusals import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")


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


def text_of(content: bytes | str) -> str:
    return decode(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
