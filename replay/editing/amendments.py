"""Amends a stored match's header, from header lines as a sheet has them."""

from collections.abc import Sequence
from typing import Any

from replay.editing.additions import only_line, with_newcomers
from replay.editing.transcribe import listed_cards
from replay.match.replayed import ReplayedMatch
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model.cards import Card, Catalogue
from schemas.model.events import AMENDED, DEFINED, Event
from schemas.model.header import deck_json, player_id
from schemas.notation.header_lines import (
    HeaderLine,
    read_value,
    spelt_out_code,
    split_header_line,
    with_seats,
)
from schemas.text.typed import excerpt
from schemas.wording.refusals import Problem, Refusal

_FIXED = ("game", "id", "rules", "tournament", "card", "result", "void", "unconfirmed")
_REQUIRED = ("first", *SEATS)


def amendment(
    match: ReplayedMatch, lines: Sequence[str], catalogue: Catalogue, head: int
) -> list[Event]:
    """The events that apply header lines to a match.

    A line with no value clears its key. The `option` lines together give the whole set of options.
    """
    cards = with_newcomers(match.cards, catalogue)
    changes: dict[str, Any] = {}
    named: list[Card] = []
    given = (with_seats(_amendable(text), match.header.players) for text in lines)
    spelt_out = (each for line in given for each in spelt_out_code(cards.spec, line))
    for line in sorted(spelt_out, key=_precedence):
        field, _, seat = line.field.partition(" ")
        value = read_value(cards.spec, line) if line.text else ""
        if field in SEATS:
            changes.setdefault(field, {}).update(name=value, player="")
            if not value.strip():
                raise Refusal("missing-player", seat=field)
        elif seat:
            changes.setdefault(seat, {}).update(_of_seat(match, cards, line, value, named))
        elif field == "option":
            chosen = (*changes.get("options", ()), value)
            changes["options"] = [option for option in cards.spec.options if option in chosen]
        else:
            changes[field] = value
    names = [changes.get(seat, {}).get("name", "") for seat in reversed(SEATS)]
    seated = list(map(player_id, match.header.players.values()))
    if match.tournament and seated[0] != seated[1] and seated == list(map(player_id, names)):
        changes["swapped"] = True  # Their decks were entered as theirs, so those go with them.
        for seat in SEATS:
            changes[seat] = {k: v for k, v in changes[seat].items() if v or k != "player"}
            del changes[seat]["name"]
    new = {card.id: card.written for card in named if card.id not in match.cards.by_id}
    batch = [
        *((DEFINED, {"card": written, "adopted": True}) for written in new.values()),
        (AMENDED, changes),
    ]
    return [Event(n, kind, payload) for n, (kind, payload) in enumerate(batch, head + 1)]


def _amendable(text: str) -> HeaderLine:
    line = split_header_line(only_line(text))
    if not line or line.field in _FIXED or (line.field in _REQUIRED and not line.text):
        raise Refusal("cannot-amend", text=excerpt(text))
    return line


def _precedence(line: HeaderLine) -> int:
    """A sort key that applies a list after a size, and a player's id after a name, so they win."""
    field = line.field.partition(" ")[0]
    if field == "deck":
        return 2 if line.text else 0
    return 2 if field == "player" else 1


def _of_seat(
    match: ReplayedMatch, cards: Catalogue, line: HeaderLine, value: Any, named: list[Card]
) -> dict[str, object]:
    """The changes that one header line makes to a seat. Its cards are added to `named`."""
    field, _, seat = line.field.partition(" ")
    if field in LEADERS and value:
        named.append(cards.find(value, field))
        return {field: named[-1].name}
    if field == "deck" and value:
        problems: list[Problem] = []
        deck = listed_cards(cards, seat, value, problems, 0)
        if problems:
            raise Refusal.of(problems)
        named += [cards.find(name, kind) for name, kind, _ in deck]
        return {"deck": deck_json(deck), "size": 0}
    if field not in ("deck", "size"):
        return {field: value}
    # What is already so changes nothing: a writer who is shown only the size must not, by
    # sending that back, strip a list that it cannot see.
    entrant, usual = match.header.seats[seat], cards.spec.deck_size
    present = entrant.deck_size or usual
    size = (value or usual) if field == "size" else present
    if size == present and not (field == "deck" and entrant.deck):
        return {}
    return {"deck": {}, "size": 0 if size == usual else size}
