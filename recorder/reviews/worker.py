"""Reviews one match, as a process of its own. It never opens the log.

The match comes on standard input. Each line of output is the share done, and the last the review.
"""

import json
import sys

from msgspec.structs import astuple

from recorder.reviews.processes import tell
from replay.analysis.review import review_of
from replay.engine.advice import EFFORTS
from replay.match.replayed import ReplayedMatch
from schemas.games import SPECS
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import Event


def job_for(match: ReplayedMatch) -> bytes:
    """Its events and not its sheet, in which a match that needs repair has more steps."""
    cards = [card.written for card in match.pinned]
    return json.dumps([match.header.game, cards, list(map(astuple, match.events))]).encode()


def match_in(job: bytes) -> ReplayedMatch:
    game, cards, events = json.loads(job)
    pinned = Catalogue(SPECS[game], [card_from(SPECS[game], card) for card in cards])
    return ReplayedMatch([Event(*event) for event in events], pinned)


if __name__ == "__main__":
    match = match_in(sys.stdin.buffer.read())
    tell(review_of(match, EFFORTS["full"], reached=lambda done, total: tell(done / total)))
