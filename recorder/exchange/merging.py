"""Takes another log into this one: all of it or none, and nothing twice."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from recorder.curating.people import expected_players, join_spellings
from recorder.exchange.conflicts import list_conflicts
from recorder.exchange.incoming import Incoming, IncomingKeys, IncomingLoss, IncomingStream
from recorder.exchange.stream_merging import StreamMerger
from recorder.storage.events import Request
from recorder.storage.key_rows import merge_key_rows
from recorder.storage.photos import PhotoRow
from recorder.store import Store
from schemas.games import SPECS
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem


@dataclass
class Merged:
    events: int = 0  # How many were stored.
    added: int = 0  # Matches that are new here.
    continued: int = 0  # Matches that the other log had taken further.
    conflicts: int = 0  # Those now waiting for the organiser's choice.
    photos: int = 0  # Those added, replaced, removed or mended.
    keys: int = 0  # Those added or revoked.
    warnings: list[Problem] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        done = say("merge-done", **vars(self))
        if self.photos or self.keys:
            return say("merged-also", summary=done, photos=self.photos, keys=self.keys)
        return done


def merge(store: Store, parts: Iterable[Incoming], grants_rights: bool = True) -> Merged:
    """Without `grants_rights`, the other log's keys are left out, but its revocations hold."""
    merged, streams, warnings = Merged(), StreamMerger(store), list[Message]()
    with store.database.transaction():
        before, known = store.log.size(), expected_players(store)
        with store.pairings.deferred():
            for part in parts:
                match part:
                    case IncomingStream():
                        streams.receive(part)
                    case IncomingKeys(rows):
                        merged.keys += merge_key_rows(store.database, rows, not grants_rights)
                    case IncomingLoss(count):
                        warnings.append(say("other-log-lost", count=count))
                    case PhotoRow() if part.is_sound:
                        if store.photos.merge(part):
                            merged.photos += 1
                    case PhotoRow():
                        warnings.append(say("photo-left-out", card=excerpt(part.name)))
            warnings += streams.finish()
            store.matches.follow_player_names()
            for spec in SPECS.values():  # One log may have used a card that the other took back.
                store.cards.restore_used(spec, store.cards.taken_back(spec), Request())
            if grants_rights:  # Merging an event asks the organiser who each newcomer is.
                warnings += join_spellings(store, known)
        merged.events = store.log.size() - before
        unsettled = [each for each in list_conflicts(store) if not each.kept]
    warnings += [say("both-changed", about=each.about, id=each.id) for each in unsettled]
    merged.added, merged.continued = streams.added, streams.continued
    merged.conflicts, merged.warnings = len(unsettled), list(map(Problem, warnings))
    return merged
