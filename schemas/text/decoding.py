"""Decodes a user's bytes into text, whatever encoding they were saved in."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from schemas import limits
from schemas.wording.refusals import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_SAMPLE_BYTES, _MOST_SAMPLES = 7, 256
_PARTS_JUDGED = 100
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def best_reading(content: bytes) -> "CharsetMatch | None":
    """The likeliest encoding of the bytes, with their text; None if no encoding fits."""
    from charset_normalizer import from_bytes  # Only files need it.

    # Among a sheet's English keywords, the library takes a few Japanese names for noise. So it
    # judges short samples, has a high threshold for noise, and gives no score for language.
    return from_bytes(
        content,
        steps=min(max((len(content) - 1) // _SAMPLE_BYTES, 1), _MOST_SAMPLES),
        chunk_size=_SAMPLE_BYTES,
        cp_isolation=["ascii", "utf_8", "cp932", "utf_16", "utf_32", "cp1252", "euc_jp"],
        threshold=1.1,
        language_threshold=1.1,
        preemptive_behaviour=False,
    ).best()


def decode(content: bytes) -> str:
    if len(content) > limits.FILE_BYTES:
        raise Refusal("file-too-large", limit=limits.FILE_BYTES // 1_000_000)
    if (reading := best_reading(content)) is None:
        raise Refusal("unknown-encoding").at(1)
    text = str(reading).rstrip("\x1a")  # Old Windows tools end with Ctrl-Z.
    if control := _CONTROL.search(text):  # Such as a terminal's colour codes.
        raise Refusal("not-text").at(text.count("\n", 0, control.start()) + 1)
    return text


def unmistakable(text: str) -> str:
    """Text to be saved as UTF-8, with a byte-order mark if `decode` would misread it without.

    That is rare: a short file whose only characters outside ASCII are symbols, such as ♪.
    """
    return text if str(best_reading(text.encode())) == text else f"\ufeff{text}"


def unmistakable_parts(texts: Iterable[str]) -> Iterator[str]:
    """Yield a file's parts, after a byte-order mark if `decode` would misread its beginning."""
    texts = iter(texts)
    first = list(islice(texts, _PARTS_JUDGED))
    if unmistakable(beginning := "".join(first)) != beginning:
        yield "\ufeff"
    yield from first
    yield from texts


def text_of(content: bytes | str) -> str:
    return decode(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
