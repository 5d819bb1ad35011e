"""A tournament with closed lists: entering, rounds, scanning, recording and reporting."""

import re

from tests.client import Client
from tests.league.laptop import done
from tests.league.model import Event, Match
from tests.league.player_moves import OTHER, log_a_move, write_a_hand

_ROUNDS = 3
_REPORTS = (
    {"ending": "double-loss"},
    {"ending": "no-show", "winner": "A"},
    {"ending": "forfeit", "winner": "B"},
)


def found_an_event(league):
    """Some enter by themselves. The organiser then pastes a list of everyone, spelt carelessly."""
    model, organiser = league.model, league.home.organiser
    if model.running:
        return None
    settings = {"name": model.word("Cup"), "game": "kds", "best_of": 3, "seed": 1}
    event = Event(done(organiser.post("/api/tournaments", **settings))["id"])
    model.events.append(event)
    for person in league.lot.sample(model.people, 4):
        event.entrants[person] = deck = person.decks.get("kds")
        if deck:
            done(person.phone.post(f"/api/me/entries/{event.id}", deck=deck.id))
    names = "\n".join(person.typed for person in event.entrants)
    done(organiser.post(f"{event.api}/players", text=names))
    return next_round(league)


def open_pairings(laptop, event):
    rounds = done(laptop.organiser.get(event.api))["rounds"]
    return [each for each in rounds[-1]["pairings"] if each["kind"] == "open"] if rounds else []


def an_open_pairing(league):
    event = league.model.running
    pairings = open_pairings(league.home, event) if event else []
    return event, league.lot.choice(pairings) if pairings else None


def next_round(league):
    """Or the end. Whatever is still being played is given up."""
    event, organiser = league.model.running, league.home.organiser
    if not event:
        return None
    for pairing in open_pairings(league.home, event):
        done(
            organiser.post(
                f"{event.api}/pairings/{pairing['id']}/result", **league.lot.choice(_REPORTS)
            )
        )
    if len(done(organiser.get(event.api))["rounds"]) == _ROUNDS:
        done(organiser.post(f"{event.api}/finish"))
        event.is_finished = True
    else:
        proposed = done(
            organiser.http.post(f"{event.api}/rounds/check", json={}, headers=organiser.headers)
        )
        done(
            organiser.post(f"{event.api}/rounds", round=proposed["round"], pairs=proposed["pairs"])
        )
    return [match for match in league.model.matches if match.event is event]


def scan_a_table(league):
    """With a friend's phone, or with a player's own."""
    event, pairing = an_open_pairing(league)
    if not pairing:
        return None
    codes = re.findall(
        r"sign-in\?key=([\w-]+)", league.home.organiser.get(f"/tournaments/{event.id}/codes").text
    )
    league.model.handed_out += codes
    friend = Client(league.home.app)
    for phone in (friend, league.lot.choice(list(event.entrants)).phone):
        phone.get(f"/sign-in?key={codes[pairing['table'] - 1]}")
    event.scans.append((friend, pairing["id"]))
    status = friend.post(f"{event.api}/pairings/{pairing['id']}/result", ending="?").status_code
    league.expect(status == 422, "a scan grants its pairing", status)
    return []


def begun(league, event, pairing):
    """The match that the pairing is playing, with one more move logged in it."""
    organiser, model = league.home.organiser, league.model
    match_id = done(organiser.post(f"{event.api}/pairings/{pairing['id']}/matches"))["id"]
    match = next((each for each in model.matches if each.id == match_id), None)
    if not match:
        by_name = {person.name: person for person in model.people}
        by_name |= {person.typed: person for person in model.people}
        seats = {seat: by_name[name] for seat, name in organiser.read(match_id)["players"].items()}
        match = Match(match_id, "kds", seats, event)
        model.matches.append(match)
        done(organiser.send(match_id, "corrections", changes=[{"amend": "first: A"}]))
        done(organiser.send(match_id, line="A start"))
        match.decks = {seat: deck for seat in seats if (deck := event.entrants[seats[seat]])}
    log_a_move(match, organiser)
    return match


def record_at_a_table(league):
    event, pairing = an_open_pairing(league)
    if not pairing:
        return None
    match, seat = begun(league, event, pairing), league.lot.choice("AB")
    phone = match.seats[seat].phone
    write_a_hand(league, match, seat, phone)
    if league.lot.random() < 0.6:
        done(phone.send(match.id, line=f"{seat} concede"))
        match.winner = OTHER[seat]
    return [match]


def close_a_pairing(league):
    event, pairing = an_open_pairing(league)
    if not pairing:
        return None
    match = begun(league, event, pairing)
    path = f"{event.api}/pairings/{pairing['id']}/result"
    done(league.home.organiser.post(path, **league.lot.choice(_REPORTS)))
    if league.lot.random() < 0.3:
        done(league.home.organiser.post(path, ending="open"))
        log_a_move(match, league.home.organiser)
    return [match]


MOVES = {
    found_an_event: 4,
    next_round: 3,
    scan_a_table: 3,
    record_at_a_table: 6,
    close_a_pairing: 2,
}
