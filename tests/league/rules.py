"""The rules, as a user would state them. Each is checked against what the model knows."""

import re

from tests.client import Client
from tests.league.card_moves import changes_wait_for_the_organiser
from tests.league.laptop import done, readable
from tests.league.showing_moves import seasons_are_kept, what_is_shown_has_no_secret


def check(league, laptop, matches):
    for match in sorted(matches, key=league.model.matches.index):
        secrets_are_their_owners(league, laptop, match)
        what_is_shown_has_no_secret(league, laptop, match)
        nothing_logged_is_lost(league, laptop, match)
    seasons_are_kept(league, laptop)
    rights_end(league, laptop)
    photos_are_kept(league, laptop)
    changes_wait_for_the_organiser(league, laptop)
    results_count_once_agreed(league, laptop)
    for event in league.model.events[-1:]:
        pairings_decide_their_matches(league, laptop, event)
    one_person_has_one_name(league, laptop)


def reader_for(league, laptop, person):
    return person.phone if laptop is league.home else Client(laptop.app, person.invitation["key"])


def secrets_are_their_owners(league, laptop, match):
    outsider = next(each for each in league.model.people if not match.seat_of(each))
    listing = laptop.organiser.get("/?csv=1").text  # History is the same for every reader.
    for person in (*match.seats.values(), outsider):
        reader, own = reader_for(league, laptop, person), match.seat_of(person)
        sheet = reader.get(f"/matches/{match.id}/sheet").text
        page = readable(reader.get(f"/matches/{match.id}").text)
        saved = readable(reader.get(f"/api/matches/{match.id}/variations").text)
        for seat, deck in match.decks.items():
            is_shown = f"deck {seat}:" in sheet
            if seat == own:
                league.expect(is_shown, "a player sees their own list", match.id)
            elif not (deck.is_open or match.may_list_be_open(seat)):
                row = next((line for line in listing.splitlines() if match.id in line), "")
                league.expect(not is_shown, "a closed list stays closed", match.id)
                was_opened = match.choices.get(seat, match.seats[seat].opens_lists)
                is_named = deck.name in sheet + row
                league.expect(
                    was_opened or not is_named, "a closed deck's name is closed", match.id
                )
            elif match.may_list_be_open(seat) and match.winner:
                league.expect(is_shown, "an opened list is open", match.id)
        for seat, card in match.hands.items():
            is_shown = f"{seat} holds" in sheet
            if seat != own and not match.is_hand_open(seat):
                is_hidden = not is_shown and not (card.isascii() and card in page)
                league.expect(is_hidden, "a hand is closed until its player agrees", match.id)
            elif seat == own or match.winner:
                league.expect(is_shown, "a hand is seen by its player, and once open", match.id)
        for note in (note for note in match.notes if note.writer not in (person, None)):
            if note.is_private:
                league.expect(note.text not in page + saved, "a private note is private", match.id)
            elif not match.is_hand_open(match.seat_of(note.writer)):
                league.expect(note.text not in sheet + page, "a note opens with the hand", match.id)
    catalogue = laptop.organiser.get(f"/api/cards/{match.game}").text
    for seat, card in match.hands.items():
        if card.isascii() and not (match.is_hand_open(seat) or card in match.once_open):
            league.expect(card not in catalogue, "a card is public once someone has seen it", card)


def nothing_logged_is_lost(league, laptop, match):
    steps = done(laptop.organiser.get(f"/api/matches/{match.id}"))["steps"]
    lines = [step["line"] for step in steps]
    kept = [line for line in lines if line in match.lines]
    league.expect(kept == match.lines, "no logged move is lost or doubled", (kept, match.lines))
    if match.event and match.winner:
        sheet = laptop.organiser.get(f"/matches/{match.id}/sheet").text
        league.expect("void:" not in sheet, "a match that was played out counts", match.id)
    for note in match.notes:
        if not note.is_private:
            on = [step["line"] for step in steps if note.text in step["notes"]]
        elif laptop is league.home:
            path = f"/api/matches/{match.id}/variations"
            seen = note.writer.phone.lines(match.id)
            saved = done(note.writer.phone.get(path))["variations"]
            on = [
                each["step"] and seen[each["step"] - 1]
                for each in saved
                if each["note"] == note.text
            ]
        else:
            continue
        league.expect(on == [note.line], "a note keeps to its step", (note.text, on, note.line))


def rights_end(league, laptop):
    model = league.model
    for key in model.stopped_keys[-3:]:
        status = Client(laptop.app, key).get("/api/me").status_code
        league.expect(status in (401, 429), "a stopped key stays stopped", status)
    if laptop is not league.home:
        return
    for phone in model.stopped_phones[-2:]:
        reads = phone.get("/api/me").status_code == 200
        reads |= league.members and phone.get("/api/matches").status_code == 200
        league.expect(not reads, "a replaced phone is shut out")
    for event in model.events[-1:]:
        rounds = done(laptop.organiser.get(event.api))["rounds"]
        present = [each for each in rounds[-1]["pairings"] if each["table"]] if rounds else []
        scans = [*event.scans[-2:], *((phone, None) for phone in model.stopped_phones[-2:])]
        for phone, scanned in scans:
            for pairing in (p for p in present if p["id"] != scanned or event.is_finished):
                # The body is refused after the right is checked, so nothing can be stored.
                status = phone.post(
                    f"{event.api}/pairings/{pairing['id']}/result", ending="?"
                ).status_code
                league.expect(status in (401, 403), "a scan grants one pairing", status)
            if event.is_finished and league.members:
                status = phone.get("/api/matches").status_code
                league.expect(status != 200, "a scan ends with its event")


def photos_are_kept(league, laptop):
    shown = set(re.findall(r"/_ui/photos/\w+\.jpg", laptop.organiser.get("/cards/kds").text))
    wanted = set(filter(None, league.model.photos.values()))
    league.expect(shown == wanted, "photos are restored and merged", (shown, wanted))


def results_count_once_agreed(league, laptop):
    wins = {}
    for game in ("kds", "umi"):
        for player in done(laptop.organiser.get(f"/api/stats/{game}?event=Practice"))["players"]:
            wins[player["name"]] = wins.get(player["name"], 0) + player["wins"]
    agreed = [m.seats[m.counted_winner].name for m in league.model.matches if m.counted_winner]
    counted = sorted(name for name, count in wins.items() for _ in range(count))
    league.expect(counted == sorted(agreed), "a confirmed result counts", (counted, agreed))


def pairings_decide_their_matches(league, laptop, event):
    rounds = done(laptop.organiser.get(event.api))["rounds"]
    undecided = done(laptop.organiser.get(f"/api/matches?tournament={event.id}&result=undecided"))
    in_play = {
        m for each in rounds for p in each["pairings"] if p["kind"] == "open" for m in p["matches"]
    }
    stranded = {each["id"] for each in undecided["matches"]} - in_play
    league.expect(not stranded, "no open match outlives its pairing", stranded)


def one_person_has_one_name(league, laptop):
    model = league.model
    names = {person.name for person in model.people}
    shown = [
        name
        for m in done(laptop.organiser.get("/api/matches"))["matches"]
        for name in m["players"].values()
    ]
    shown += [
        deck["owner"] for deck in done(laptop.organiser.get("/api/decks"))["decks"] if deck["owner"]
    ]
    for event in model.events[-1:]:
        entered = [each["name"] for each in done(laptop.organiser.get(event.api))["players"]]
        league.expect(len(entered) == len(event.entrants), "a person enters once", entered)
        shown += entered
    strange = set(shown) - names - {"CPU", "CPU Lv.1", "CPU Lv.2", "CPU Lv.3"}
    league.expect(not strange, "one person has one name", strange)
