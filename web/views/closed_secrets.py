"""What a reader could open of a finished match, for the buttons on its replay."""

from recorder.recording.closed_lists import may_open_list
from recorder.store import Store
from replay.match.audience import PUBLIC, Audience
from replay.match.disclosure import backers_of, list_choices, lister_of
from replay.match.replayed import ReplayedMatch
from schemas.model.events import REVEALED, Event, author_for
from web.views.json_forms import ClosedSecretsJson


def closed_secrets(
    store: Store, match: ReplayedMatch, reader: Audience, also_player: str
) -> ClosedSecretsJson | None:
    """`also_player` is the player whose key the organiser's browser holds, if it holds one."""
    if reader == PUBLIC or not match.result or match.header.void:
        return None
    authors = [reader.author, *([author_for(also_player)] if match.seat_of(also_player) else [])]
    closed = match.disclosure.closed_lists
    lists = {
        seat: choice if match.is_sealed else seat not in closed
        for seat, choice in list_choices(match).items()
        if lister_of(match, seat)
        and any(may_open_list(store, match, seat, author) for author in authors)
    }
    hands = not match.is_sealed and _would_show_more(match, reader)
    return {"lists": lists, "hands": hands} if lists or hands else None


def _would_show_more(match: ReplayedMatch, reader: Audience) -> bool:
    if match.disclosure.is_everything or reader.author in backers_of(match):
        return False
    assent = Event(match.head + 1, REVEALED, {"hands": True}, reader.author)
    return not match.seen_by(PUBLIC).shows_all_of(match.extended([assent]).seen_by(PUBLIC))
