"""The organiser's commands: founding a tournament, its settings, rounds and clock, and its end."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from recorder.storage.events import Request, StaleWrite, Stored, now
from recorder.store import Store
from recorder.streams.tournaments import Written
from recorder.tournaments.entered_lists import close_entered_lists
from replay.match.replayed import ReplayedMatch
from replay.tournaments.outcomes import Progress
from replay.tournaments.proposals import check_ready, check_running, in_knockout, judged
from replay.tournaments.state import Pair, Tournament
from schemas.games import SPECS
from schemas.model import events
from schemas.model.tournaments import Settings
from schemas.text.dates import read_date
from schemas.text.typed import checked, excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

IN_HEADER = (("name", "event"), ("date", "date"))  # Settings, and their keys in a match's header.


def _tidied(settings: Mapping[str, Any]) -> dict[str, Any]:
    tidy = {
        key: list(dict.fromkeys(v)) if isinstance(v, list) else v for key, v in settings.items()
    }
    tidy |= {"name": checked(settings["name"].strip())} if "name" in settings else {}
    return tidy | ({"date": read_date(settings["date"])} if settings.get("date") else {})


def found(store: Store, settings: Mapping[str, Any], request: Request) -> tuple[str, Stored]:
    known = SPECS[settings["game"]].options
    for option in settings.get("options", ()):
        if option not in known:
            raise Refusal("unknown-option", text=excerpt(option), options=list(known) or "–")
    made = {"id": secrets.token_hex(4), "seed": secrets.randbelow(10**6), **_tidied(settings)}
    stored = store.tournaments.found(made, request)
    return store.tournaments.id_of(stored.stream), stored


def configure(
    store: Store, tournament_id: str, changes: Mapping[str, Any], request: Request
) -> Stored:
    """Statistics pick an event's matches by its name and date, so those reach the matches too."""

    def decide(progress: Progress) -> list[Written]:
        tournament, tidy = progress.tournament, _tidied(changes)
        header = {
            key: tidy[setting]
            for setting, key in IN_HEADER
            if setting in tidy and tidy[setting] != getattr(tournament.settings, setting)
        }
        for match_id in store.tournaments.get(tournament_id).every_match if header else ():
            store.matches.follow(match_id, events.AMENDED, header)
        if tournament.rounds:
            request.warn(_mid_event(tournament.settings, tidy))
        pairings = tournament.current.pairings if tournament.current and "timeout" in tidy else []
        kept = [pairing.id for pairing in pairings if progress.outcomes[pairing.id].kind != "open"]
        return [(events.CONFIGURED, tidy | ({"kept": kept} if kept else {}))]

    return store.tournaments.change(tournament_id, request, decide)


def _mid_event(settings: Settings, changes: Mapping[str, Any]) -> Iterator[Message]:
    if changes.get("timeout", settings.timeout) != settings.timeout:
        yield say("will.change-timeout")
    if tuple(changes.get("tiebreakers", settings.tiebreakers)) != settings.tiebreakers:
        yield say("will.change-tiebreakers")


def _expect_round(tournament: Tournament, number: int) -> None:
    if len(tournament.rounds) != number:
        raise StaleWrite("other-round", round=len(tournament.rounds))


def pair(
    store: Store,
    tournament_id: str,
    number: int,
    pairs: Sequence[Pair],
    cut: bool,
    request: Request,
) -> Stored:
    """The round is one event, so it is stored whole or not at all."""

    def decide(progress: Progress) -> list[Written]:
        _expect_round(progress.tournament, number - 1)
        check_ready(progress)
        is_cut = cut or in_knockout(progress.tournament)
        judged(progress.tournament, pairs, is_cut)
        kept = [list(each) for each in pairs if is_cut or any(each)]
        # Two copies that announce the same round give it one id, and can then be merged.
        content = repr((tournament_id, len(progress.tournament.pairings), is_cut, kept))
        round_id = hashlib.blake2b(content.encode(), digest_size=3).hexdigest()
        paired: dict[str, object] = {"id": round_id, "cut": is_cut, "pairs": kept}
        if is_cut and not in_knockout(progress.tournament):
            ranks = {standing.player: rank for rank, standing in enumerate(progress.swiss, 1)}
            paired["seeds"] = {each: ranks[each] for pair in kept for each in pair if each}
        return [(events.PAIRED, paired)]

    return store.tournaments.change(tournament_id, request, decide)


def unpair(
    store: Store, tournament_id: str, number: int, keep_played: bool, request: Request
) -> Stored:
    """Its matches become void. With `keep_played`, those that were logged and decided count."""

    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        _expect_round(tournament, number)
        check_running(tournament)
        for match_id in (m for pairing in tournament.rounds[-1].pairings for m in pairing.matches):
            if not (keep_played and match_id in progress.logged and match_id in progress.results):
                store.matches.set_void(match_id, True)
        return [(events.UNPAIRED, {"round": number})]

    return store.tournaments.change(tournament_id, request, decide)


def set_clock(store: Store, tournament_id: str, minutes: int, request: Request) -> Stored:
    """The time left from now. None left stops the clock."""

    def decide(progress: Progress) -> list[Written]:
        check_running(progress.tournament)
        if not progress.tournament.rounds:
            raise Refusal("no-round-yet")
        return [(events.CLOCKED, {"ends": now() + minutes * 60_000 if minutes else 0})]

    return store.tournaments.change(tournament_id, request, decide)


def _own_matches(store: Store, tournament_id: str) -> list[ReplayedMatch]:
    """Every match that was made for the tournament, also in a round that a merge dropped."""
    rows = store.database.rows("SELECT id FROM matches WHERE tournament = ?", (tournament_id,))
    matches = (store.matches.get(match_id, remember=False) for (match_id,) in rows)
    return [match for match in matches if match.tournament]


def unseal(store: Store, tournament_id: str) -> None:
    """Let the matches' secrets open, but for the lists that their owners keep closed."""
    close_entered_lists(store, store.tournaments.get(tournament_id))
    for match in _own_matches(store, tournament_id):
        if match.is_sealed:
            store.matches.append(match.header.id, events.UNSEALED, {}, Request())


def finish(store: Store, tournament_id: str, finished: bool, request: Request) -> Stored:
    """Finishing opens the matches' secrets. Reopening cannot hide them again."""

    def decide(progress: Progress) -> list[Written]:
        if finished:
            check_ready(progress)
            if in_knockout(progress.tournament) and not progress.champion:
                request.warn([say("will.no-champion")])
            unseal(store, tournament_id)
        return [(events.FINISHED, {"finished": finished})]

    return store.tournaments.change(tournament_id, request, decide)


def set_void(store: Store, tournament_id: str, void: bool, request: Request) -> Stored:
    """With its matches. Restoring it brings back just those that went with it."""

    def decide(progress: Progress) -> list[Written]:
        standing = _own_matches(store, tournament_id) if void else []
        matches = [
            *progress.tournament.voided,
            *(m.header.id for m in standing if not m.header.void),
        ]
        for match_id in matches:
            store.matches.set_void(match_id, void)
        if void:
            request.warn([say("will.void-tournament", count=len(matches))])
        return [(events.VOIDED, {"void": void, "matches": matches if void else []})]

    return store.tournaments.change(tournament_id, request, decide)
