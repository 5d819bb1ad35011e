"""The players' names in a new match, or in a change to its header, as those of known people."""

from collections.abc import Mapping, Sequence

from recorder.curating.names import Roster, check_distinct
from recorder.storage.events import Request
from recorder.store import Store
from replay.editing.additions import only_line
from replay.editing.corrections import AMEND, Change
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.notation.header_lines import read_value, split_header_line
from schemas.notation.sheets import Sheet
from schemas.text.punctuation import write_name


def name_known_players(store: Store, sheet: Sheet, request: Request) -> None:
    """Change the sheet's names in place. A seat that is given a player's id is left as it is."""
    values = sheet.values
    typed = {
        seat: values[seat] for seat in SEATS if seat in values and f"player {seat}" not in values
    }
    if typed:
        values.update(_resolved(Roster(store), typed, request))


def with_known_players(
    store: Store, match: ReplayedMatch, changes: Sequence[Change], request: Request
) -> list[Change]:
    """The same changes, with each amended name as that of the person whom it means."""
    lines = {
        at: line
        for at, change in enumerate(changes)
        if change.kind == AMEND and (line := split_header_line(only_line(change.text)))
        if line.text
    }
    fields = {line.field for line in lines.values()}
    typed = {
        line.field: read_value(match.cards.spec, line)
        for line in lines.values()
        if line.field in SEATS and f"player {line.field}" not in fields
    }
    if not typed:
        return list(changes)
    seated = [name for seat, name in match.header.players.items() if seat not in fields]
    roster = Roster(store, without_match=match.header.id)
    for name in match.header.players.values():
        if name in (*seated, *typed.values()):
            roster.admit(name)
    names = _resolved(roster, typed, request, seated)
    return [
        change._replace(text=f"{lines[at].field}: {write_name(names[lines[at].field])}")
        if at in lines and lines[at].field in names
        else change
        for at, change in enumerate(changes)
    ]


def _resolved(
    roster: Roster, typed: Mapping[str, str], request: Request, seated: Sequence[str] = ()
) -> dict[str, str]:
    """`seated` has the name of an opponent who stays."""
    names = roster.resolve_all([*seated, *typed.values()], request)
    if not seated:  # One name at a time, two players can be put in each other's seats.
        check_distinct(roster, list(typed.values()), names)
    return dict(zip(typed, names[len(seated) :], strict=True))
