"""What happens at a table: beginning a match, and reporting a result that nobody logged.

A reported score becomes matches that have only a result, so that standings and statistics both
read results from one place.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from recorder.curating.own_cards import cards_for_rematch
from recorder.storage.events import NotFound, Request, Stored
from recorder.store import Store
from recorder.streams.tournaments import Written, check_overruling, organiser_reported, revised
from recorder.tournaments.entered_lists import has_closed_deck
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside
from replay.tournaments.entries import entrant_for
from replay.tournaments.outcomes import Progress, are_decisive, outcome_in, outcome_of, turned
from replay.tournaments.playing_order import playing_order
from replay.tournaments.proposals import check_running
from replay.tournaments.state import Pairing, Tournament
from schemas.games import SPECS
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.model.events import Event
from schemas.model.header import Header, Result, header_json
from schemas.model.tournaments import Settings
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

_AWARDS = ("no-show", "forfeit")
_SCORELESS = ("no-show", "double-loss", "agreed-draw")
_SCORED = (*SEATS, "draw")


class Report(NamedTuple):
    ending: str  # One of ENDINGS; or `open`, which takes a report back.
    winner: str = ""  # Of a no-show or forfeit, or by a judge's ruling when time has run out.
    # Of the matches that were finished. With all three left out, the score stays as it stands.
    wins_a: int | None = None
    wins_b: int | None = None
    draws: int | None = None
    winners: Mapping[str, str] = {}  # Of partly logged matches, where the score leaves a doubt.

    @property
    def score(self) -> tuple[int | None, int | None, int | None]:
        return self.wins_a, self.wins_b, self.draws


def pairing_in(tournament: Tournament, pairing_id: str) -> Pairing:
    pairing = tournament.pairings.get(pairing_id)
    if not pairing or not pairing.b or not tournament.stands(pairing):
        raise NotFound("no-such-pairing", id=excerpt(pairing_id))
    return pairing


def opening_for(store: Store, tournament: Tournament, pairing: Pairing) -> dict[str, object]:
    """The `opened` event of a new match of that pairing."""
    settings = tournament.settings
    cards = store.catalogue(SPECS[settings.game])
    entrants = (
        entrant_for(tournament.entries[player], cards)._replace(
            player=tournament.entrant(player).player
        )
        for player in pairing.players
    )
    header = Header(
        id=secrets.token_hex(8),
        game=settings.game,
        rules=cards.spec.rules,
        seats=dict(zip(SEATS, entrants, strict=True)),
        date=settings.date,
        event=settings.name,
        round=str(pairing.round),
        table=str(pairing.table),
        options=settings.options,
    )
    place = {"id": settings.id, "pairing": pairing.id} | (
        {"open_lists": True} if settings.open_lists else {}
    )
    opening = header_json(header)
    for seat, player in zip(SEATS, pairing.players, strict=True):
        entry = tournament.entries[player]
        if entry.closed or entry.deck:
            opening[seat]["closed"] = has_closed_deck(store, tournament, entry)
    return opening | {"catalogue": cards.digest, "tournament": place}


def new_match(store: Store, tournament: Tournament, pairing: Pairing) -> str:
    cards = store.catalogue(SPECS[tournament.settings.game])
    if pairing.matches and store.matches.has(pairing.matches[-1]):
        cards = cards_for_rematch(store, store.matches.get(pairing.matches[-1]))
    opening = opening_for(store, tournament, pairing) | {"catalogue": cards.digest}
    stream = [Event(1, events.OPENED, opening)]
    if tournament.finished:
        stream.append(Event(2, events.UNSEALED, {}))
    match = ReplayedMatch(stream, cards)
    # The organiser's, whoever asks: a writer may see what it entered, and these lists are closed.
    store.matches.add(match, Request())
    return match.header.id


def give_result(
    store: Store,
    tournament: Tournament,
    pairing: Pairing,
    match_id: str,
    result: Result | None,
    author: str,
) -> None:
    """`result` goes by the pairing's seats."""
    match = store.matches.get(match_id)
    is_swapped = tournament.sit_swapped(pairing, match.typed_header.seats.values())
    seated = turned(result, is_swapped) if result else None
    if match.record.reported != seated:
        store.matches.follow(match_id, events.REPORTED, seated._asdict() if seated else {}, author)


def being_played(progress: Progress, pairing: Pairing) -> str | None:
    return next((match for match in pairing.matches if match not in progress.results), None)


def begin(
    store: Store, tournament_id: str, pairing_id: str, request: Request
) -> tuple[str, Stored]:
    """The pairing's match that is being played, made if there is none. Two phones get one."""

    def decide(progress: Progress) -> list[Written]:
        pairing = pairing_in(progress.tournament, pairing_id)
        if progress.outcomes[pairing.id].kind != "open":
            raise Refusal("pairing-over")
        check_running(progress.tournament)
        if being_played(progress, pairing):
            return []
        match_id = new_match(store, progress.tournament, pairing)
        return [(events.BEGAN, {"pairing": pairing.id, "match": match_id})]

    stored = store.tournaments.change(tournament_id, request, decide)
    if stored.repeated:
        return store.tournaments.payload_at(stored)["match"], stored
    progress = store.tournaments.progress(tournament_id)
    pairing = pairing_in(progress.tournament, pairing_id)
    return being_played(progress, pairing) or pairing.matches[-1], stored


def report(
    store: Store, tournament_id: str, pairing_id: str, told: Report, request: Request
) -> Stored:
    def decide(progress: Progress) -> list[Written]:
        tournament = progress.tournament
        pairing = _with_set_aside(store, tournament, pairing_in(tournament, pairing_id))
        if tournament.void or told.ending == "open":
            check_running(tournament)
        was = progress.outcomes[pairing.id]
        check_overruling(pairing, was, request)
        # A result that is corrected stays under the time-out rule that it was given under.
        settings = tournament.settings
        settings = settings if was.kind == "open" else settings._replace(timeout=pairing.timeout)
        matches = {match: store.matches.get(match) for match in pairing.matches}
        logged, overruled = _recorded_results(progress, pairing, matches, told)
        earlier = {match: progress.results.get(match) for match in matches if match not in logged}
        unlogged = _unlogged_results(progress, settings, pairing, told, logged)
        for match in overruled:
            is_organisers = organiser_reported(matches[match])
            check_overruling(replace(pairing, by_organiser=is_organisers), was, request)
        partial = [match for match in earlier if matches[match].frames]
        if told.ending == "agreed-draw" and any(not matches[m].header.void for m in partial):
            request.warn([say("will.void-begun")])
        # An ending with no score replaces an earlier report, but not the matches played so far.
        keeps = told.ending in ("no-show", "double-loss") and was.kind == "open"
        given, rest = (earlier, []) if keeps else _shared_out(unlogged, earlier, partial, told)
        fixed = logged | {match: result for match in partial if (result := given[match])}
        free = {m: result for m, result in given.items() if result and m not in fixed}
        free, places = playing_order(settings, list(matches), fixed, free, rest)
        given |= free
        began: list[Written] = []
        for result, before in places:
            match_id = new_match(store, tournament, pairing)
            given[match_id] = result
            place = {"before": before} if before else {}
            began.append((events.BEGAN, {"pairing": pairing.id, "match": match_id, **place}))
        for match_id, given_result in given.items():
            if given_result or match_id in partial:
                give_result(store, tournament, pairing, match_id, given_result, request.author)
            elif earlier[match_id]:  # It was never played.
                store.matches.set_void(match_id, True, request.author)
        gave = {match: result for match, result in given.items() if result}
        closed = _closed(settings, pairing, told, logged, gave)
        now = outcome_in(tournament, closed, logged | gave)
        return [
            *began,
            *revised(tournament, (pairing, was), (closed, now), request),
            (events.CLOSED, {"pairing": pairing.id, **closed.closing()}),
        ]

    return store.tournaments.change(tournament_id, request, decide)


def _with_set_aside(store: Store, tournament: Tournament, pairing: Pairing) -> Pairing:
    """With the matches that its result set aside, since another result may be theirs."""
    every = store.tournaments.get(tournament.settings.id).pairings[pairing.id].matches
    matches = [m for m in every if m in pairing.matches or is_set_aside(store.matches.get(m))]
    return replace(pairing, matches=matches)


def _recorded_results(
    progress: Progress, pairing: Pairing, matches: Mapping[str, ReplayedMatch], told: Report
) -> tuple[dict[str, Result], list[str]]:
    """The results from the matches' recorders that stay, and the matches whose results do not.

    A match with moves keeps its result. One that was ended with no moves has only been reported,
    so a change to the pairing's result can change it.
    """
    recorded = {
        match: result
        for match in matches
        if (result := progress.results.get(match))
        and (matches[match].table.result or not pairing.was_given(match, result.winner))
    }
    if progress.outcomes[pairing.id].kind == "open":
        return recorded, []
    kept = {match: result for match, result in recorded.items() if matches[match].frames}
    has_report = bool(pairing.ending or pairing.gave)
    counts = dict(zip(_SCORED, told.score, strict=True))
    has_score = told.ending == "score" or any(count is not None for count in counts.values())
    for match, result in recorded.items():
        if has_score:
            won = sum(each.winner == result.winner for each in kept.values())
            stays = won < (counts.get(result.winner) or 0) and result.reason != "no-show"
        else:
            stays = has_report and told.ending != "agreed-draw"
        if stays:
            kept[match] = result
    return kept, [match for match in recorded if match not in kept]


def _closed(
    settings: Settings,
    pairing: Pairing,
    told: Report,
    logged: Mapping[str, Result],
    gave: Mapping[str, Result],
) -> Pairing:
    """A pairing that its matches decide is left to them, so that correcting one can reopen it."""
    winners = {match: result.winner for match, result in gave.items()}
    unclosed = replace(pairing, matches=[*logged, *gave], timeout=settings.timeout)
    unclosed = unclosed.closed_by({"gave": winners})
    is_decided = outcome_of(settings, unclosed, {**logged, **gave}).kind != "open"
    if told.ending == "open" or (told.ending == "score" and is_decided):
        return unclosed
    awarded = told.winner if told.ending in _AWARDS else ""
    return replace(unclosed, ending=told.ending, awarded=awarded)


def _unlogged_results(
    progress: Progress,
    settings: Settings,
    pairing: Pairing,
    told: Report,
    logged: Mapping[str, Result],
) -> list[Result]:
    """The results that the report gives beyond the logged ones."""
    outcome = progress.outcomes[pairing.id]
    # A knockout needs someone to go through, whatever the Swiss rounds' rule is.
    is_cut = progress.tournament.rounds[pairing.round - 1].cut
    rule = "ruling" if is_cut else settings.timeout
    is_awarded = told.ending in _AWARDS or (told.ending == "time" and rule == "ruling")
    if is_awarded and not told.winner:
        raise Refusal("report-needs-winner")
    if told.winner and not is_awarded:
        raise Refusal("report-has-winner")
    if told.ending == "open" and are_decisive(settings, list(logged.values())):
        raise _about([*logged][-1], Refusal("decided-by-log"))
    if told.ending == "agreed-draw" and is_cut:
        raise Refusal("knockout-needs-winner")
    if told.ending == "agreed-draw" and logged:
        raise _about([*logged][-1], Refusal("agreed-after-play"))
    if told.ending in ("open", *_SCORELESS):
        return []

    counts: tuple[int | None, ...] = told.score
    if told.ending != "score" and counts == (None, None, None):
        if outcome.kind == "open":
            counts = outcome.wins_a, outcome.wins_b, outcome.draws
        elif told.ending == "forfeit":
            return []  # As when a winner is disqualified: what was logged stays, and is overruled.
        else:
            counts = tuple(sum(r.winner == each for r in logged.values()) for each in _SCORED)
    score = [each for each, count in zip(_SCORED, counts, strict=True) for _ in range(count or 0)]
    most_wins = max(map(score.count, SEATS))
    # Any ending but a score cuts a match short, so the score must leave room for that match.
    unfinished = 0 if told.ending == "score" else 1
    if (
        most_wins + unfinished > settings.wins_needed
        or not 0 < len(score) + unfinished <= settings.best_of
    ):
        raise Refusal("bad-score", best_of=settings.best_of)
    for match, result in logged.items():
        if result.winner not in score:
            raise _about(match, Refusal("score-disagrees"))
        score.remove(result.winner)
    results = [Result(winner) for winner in score]
    if told.ending == "time":
        results.append(Result(told.winner, "ruling") if rule == "ruling" else Result(rule, "time"))
    return results


def _about(match: str, refusal: Refusal) -> Refusal:
    """The refusal names the match to correct, so that a page can link to its recorder."""
    refusal.details = {"match": match}
    return refusal


def _shared_out(
    results: Sequence[Result],
    earlier: Mapping[str, Result | None],
    partial: Sequence[str],
    told: Report,
) -> tuple[dict[str, Result | None], list[Result]]:
    """A result, or none, for each of the earlier matches; and those left over for new ones.

    A match whose result the score bears out keeps it. Nobody guesses who won a partly logged one.
    """
    waiting, given = list(results), dict[str, Result | None]()

    def give(match: str, winner: str | None) -> None:
        if found := next((result for result in waiting if result.winner == winner), None):
            waiting.remove(found)
            given[match] = found

    for match in (match for match in partial if match in told.winners):
        give(match, told.winners[match])
        if match not in given:
            raise Refusal("score-disagrees")
    for matches in (partial, earlier):
        for match in (match for match in matches if match not in given):
            give(match, (result := earlier[match]) and result.winner)
        for match in (match for match in matches if match not in given):
            winners = list(dict.fromkeys(result.winner for result in waiting))
            if match in partial and len(winners) > 1:
                refusal = Refusal("who-won-logged")
                refusal.details = {"match": match, "choices": winners}
                raise refusal
            given[match] = waiting.pop(0) if waiting else None
    return given, waiting
