"""The organiser's decisions on the changes that tables have made to cards."""

from typing import NamedTuple

from recorder.storage.events import Request, StaleWrite, Stored
from recorder.store import Store
from recorder.streams.card_proposals import CardProposal
from schemas.games.spec import GameSpec
from schemas.model.cards import Card


class WaitingChange(NamedTuple):
    """All that one author proposes for one card. It goes by the id of its latest proposal."""

    proposals: list[CardProposal]
    present: Card
    wanted: Card


def waiting_changes(store: Store, spec: GameSpec) -> list[WaitingChange]:
    """The changes that wait, oldest first, without those that would now change nothing."""
    catalogue, found = store.catalogue(spec), dict[tuple[str, str], WaitingChange]()
    for proposal in store.cards.waiting(spec):
        if card := proposal.target_in(catalogue):
            so_far = found.get((card.id, proposal.author), WaitingChange([], card, card))
            found[card.id, proposal.author] = WaitingChange(
                [*so_far.proposals, proposal], card, proposal.made_to(spec, so_far.wanted)
            )
    return [change for change in found.values() if change.wanted != change.present]


def decide_change(
    store: Store, spec: GameSpec, proposal: str, accept: bool, request: Request
) -> Stored:
    """Make a waiting change a new version of its card, or decline it. No stored match changes."""

    def write() -> Stored:
        for change in waiting_changes(store, spec):
            if change.proposals[-1].id == proposal:
                if accept:
                    store.cards.put(spec, [change.wanted], Request(author=request.author))
                ids = [each.id for each in change.proposals]
                return store.cards.decide(spec, ids, "accepted" if accept else "declined", request)
        raise StaleWrite("no-such-proposal")

    return store.log.write_once(request, write)
