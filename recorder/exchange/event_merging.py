"""Merges a venue's log into a league's, with its players and decks matched to those there."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from recorder.curating.names import Roster
from recorder.curating.people import store_player_events
from recorder.exchange.file_import import import_file
from recorder.exchange.merging import Merged
from recorder.storage.events import Request
from recorder.store import Store
from replay.analysis.tallies import list_id
from replay.match.player_names import id_mark, told_apart
from schemas.model.decks import SavedDeck
from schemas.model.events import JOINED, RENAMED
from schemas.model.header import Entrant, player_id
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal

_ALIKE = 75  # Of 100. A likeness is only offered, and never taken unasked.


class Newcomer(NamedTuple):
    id: str
    name: str
    likeliest: str  # The id of a league's player with a like name, or empty.
    is_sure: bool  # Whether the two differ only in spaces, width, case or kana.


class EventMerge(NamedTuple):
    merged: Merged
    events: list[str]  # The names of the tournaments that are new.
    known: list[str]  # The names of its players whom the league has already.
    newcomers: list[Newcomer]
    league: dict[str, str]  # The league's other players, by id.
    decks: list[str]  # The names of the league's saved decks that its matches count for.


class _OnlyLooking(Exception):
    pass


def _people(store: Store, after: int = 0) -> dict[str, str]:
    """Names by id, of those who played in the rows of matches above that number."""
    player_names = store.players.player_names()
    sql = "SELECT name_a, player_a, name_b, player_b FROM matches WHERE number > ? AND NOT void"
    seats = dict.fromkeys(
        entrant
        for name_a, player_a, name_b, player_b in store.database.rows(sql, (after,))
        for entrant in (Entrant(name_a, player_a), Entrant(name_b, player_b))
    )
    return {player_names.person(each.player_id): player_names.present(each).name for each in seats}


def _newcomer(player: str, name: str, league: Mapping[str, str]) -> Newcomer:
    def plain(text: str) -> str:
        return "".join(fold(text).split())

    found = process.extractOne(
        name, league, scorer=fuzz.ratio, processor=plain, score_cutoff=_ALIKE
    )
    if not found:
        return Newcomer(player, name, likeliest="", is_sure=False)
    _, similarity, likeliest = found
    return Newcomer(player, name, likeliest, is_sure=similarity == 100)


def _joins(
    done: EventMerge, same: Mapping[str, str], names: Mapping[str, str]
) -> Iterator[tuple[str, dict[str, object]]]:
    """A choice about someone who is no longer new is passed over: a second merge adds nothing."""
    chosen = {each.id: same[each.id] for each in done.newcomers if same.get(each.id)}
    for player, into in chosen.items():
        if into not in done.league:
            raise Refusal("no-such-player", id=excerpt(into))
        if [*chosen.values()].count(into) > 1:
            raise Refusal("matched-twice", name=done.league[into])
        yield JOINED, {"player": player, "into": into}
        yield RENAMED, {"player": into, "name": names[into], "everywhere": True}


def _deck_identity(deck: SavedDeck) -> tuple[object, ...]:
    return deck.game, fold(deck.name), player_id(deck.owner), list_id(deck.cards, deck.leader)


def merge_event(store: Store, path: Path, same: Mapping[str, str]) -> EventMerge:
    """`same` gives newcomers' ids, each with that of the league's player who they are.

    The laptop's keys get no rights here, but a key that was revoked there stops here too.
    """
    with store.database.transaction():
        league, decks = Roster(store).names, store.decks.newest()
        tournaments = {each.settings.id for each in store.tournaments.newest()}
        ((last,),) = store.database.rows("SELECT coalesce(max(number), 0) FROM matches")
        if not isinstance(merged := import_file(store, path, grants_rights=False), Merged):
            raise Refusal("not-an-event")
        # Its own copy of a league's deck is kept, but put away.
        ids, identities = (
            {deck.id for deck in decks},
            {_deck_identity(deck) for deck in decks if not deck.void},
        )
        for deck in store.decks.newest():
            if deck.id not in ids and not deck.void and _deck_identity(deck) in identities:
                store.decks.set_void(deck.id, True, Request())
        rows = store.database.rows("SELECT list_a, list_b FROM matches WHERE number > ?", (last,))
        lists, people = {each for row in rows for each in row}, _people(store, last)
        unmet = {player: name for player, name in league.items() if player not in people}
        new = [e for e in store.tournaments.newest() if e.settings.id not in tournaments]
        running = [each.settings.name for each in new if not (each.finished or each.void)]
        merged.warnings += [Problem(say("event-still-running", name=name)) for name in running]
        done = EventMerge(
            merged,
            [each.settings.name for each in new],
            sorted(league[player] for player in people if player in league),
            [_newcomer(*each, unmet) for each in people.items() if each[0] not in league],
            told_apart(unmet, {player: id_mark(player) for player in unmet}),
            [
                deck.name
                for deck in decks
                if not deck.void and list_id(deck.cards, deck.leader) in lists
            ],
        )
        if written := list(_joins(done, same, league)):
            store_player_events(store, written, Request())
    return done


def preview_event(store: Store, path: Path) -> EventMerge:
    """The merge itself, rolled back, so that the preview cannot differ from it."""
    with suppress(_OnlyLooking), store.database.transaction():
        done = merge_event(store, path, {})
        raise _OnlyLooking
    return done
