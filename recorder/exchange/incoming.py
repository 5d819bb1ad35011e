"""The parts of another log, as a merge is given them from its file or from its export."""

from typing import NamedTuple

from recorder.storage.key_rows import KeyRows
from recorder.storage.photos import PhotoRow
from recorder.storage.rows import EventRow


class IncomingStream(NamedTuple):
    """One whole stream, with its checksums checked."""

    rows: list[EventRow]
    line: int = 0  # Where it begins in its file.


class IncomingKeys(NamedTuple):
    """The hashes of the other log's keys, with their revocations."""

    rows: KeyRows


class IncomingLoss(NamedTuple):
    """The other log has lost that many events, and its organiser has not accepted the loss."""

    events: int


Incoming = IncomingStream | PhotoRow | IncomingKeys | IncomingLoss
