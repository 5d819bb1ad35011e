"""From a user's bytes to text."""

from typing import TYPE_CHECKING

from schemas import limits
from schemas.wording.refusals import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch


def best_reading(content: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # Only files need it.

    # The default threshold takes short Japanese names for noise, and misreads them.
    return from_bytes(
        content,
        cp_isolation=["utf_8", "cp932", "utf_16", "utf_32"],
        threshold=1.1,
        preemptive_behaviour=False,
    ).best()


def decode(content: bytes) -> str:
    if len(content) > limits.FILE_BYTES:
        raise Refusal("file-too-large", limit=limits.FILE_BYTES // 1_000_000)
    if (reading := best_reading(content)) is None:
        raise Refusal("unknown-encoding").at(1)
    return str(reading).rstrip("\x1a")  # Old Windows tools end with Ctrl-Z.


def text_of(content: bytes | str) -> str:
    return decode(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
