"""The wrapper of another program's replay code: a game's prefix, a full stop, and Base64 of JSON.

What the JSON means is the game's own business: see `read_replay_code` on its `Game`.
"""

import base64
import re
from collections.abc import Mapping

import msgspec

from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

CODE_LENGTH = 60_000  # As in the program that makes them.
_BY_PREFIX: Mapping[str, GameSpec] = {
    f"{spec.replay_code_prefix}.": spec for spec in SPECS.values() if spec.replay_code_prefix
}
PREFIXES = tuple(_BY_PREFIX)
_NOT_BASE64 = re.compile("[^A-Za-z0-9+/=]")


def spec_of_code(line: str) -> GameSpec:
    """The game of a line that begins with one of `PREFIXES`."""
    return _BY_PREFIX[line[: line.index(".") + 1]]


def unwrapped(line: str) -> bytes:
    """The well-formed JSON inside a code. The padding of its Base64 may be missing."""
    if len(line) > CODE_LENGTH:
        raise Refusal("replay-code.too-long", limit=CODE_LENGTH)
    encoded = line.partition(".")[2]
    if stray := _NOT_BASE64.search(encoded):
        raise Refusal("replay-code.stray-text", text=excerpt(encoded[stray.start() :]))
    encoded = encoded.rstrip("=")
    try:
        content = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        msgspec.json.decode(content, type=msgspec.Raw)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Refusal("replay-code.cut-short") from None
    return content


def could_continue_code(line: str) -> bool:
    """Whether a line could be the rest of a code that was wrapped."""
    return not _NOT_BASE64.search(line)
