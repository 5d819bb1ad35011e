"""What players do between events: invitations, decks, practice matches and notes."""

from tests.client import Client
from tests.league.laptop import done, readable
from tests.league.model import DECKS, FISH, SPELLINGS, Deck, Match, Note, Person
from tests.studied import awaited

OTHER = {"A": "B", "B": "A"}


def joined(league, invitation):
    phone = Client(league.home.app)
    done(phone.post("/_ui/join", secret=invitation["key"]))
    league.model.handed_out.append(invitation["key"])
    return phone


def set_up(league):
    organiser = league.home.organiser
    done(organiser.post("/api/cards/umi/sets", text="".join(f"{name}, 1\n" for name in FISH)))
    for name, typed in SPELLINGS.items():
        invitation = done(organiser.post("/api/invitations", name=name))
        phone = joined(league, invitation)
        league.model.people.append(Person(name, typed, invitation["player"], invitation, phone))
    return []


def replace_an_invitation(league):
    person = league.lot.choice(league.model.people)
    path = f"/api/invitations/{person.invitation['id']}/replace"
    league.model.stopped_keys.append(person.invitation["key"])
    league.model.stopped_phones.append(person.phone)
    person.invitation = done(league.home.organiser.post(path))
    person.phone = joined(league, person.invitation)
    return []


def open_an_invitation_again(league):
    key = league.lot.choice(league.model.people).invitation["key"]
    status = Client(league.home.app).post("/_ui/join", secret=key).status_code
    league.expect(status != 200, "an invitation signs in one device")
    return []


def keep_a_closed_deck(league):
    person, game = league.lot.choice(league.model.people), league.lot.choice(list(DECKS))
    if game in person.decks:
        return None
    cards = [{"name": name, "count": count} for name, count in DECKS[game].items()]
    cards[0]["count"] += league.model.people.index(person)  # So that no two have the same list.
    name = league.model.word("Deck")
    saved = done(person.phone.post("/api/decks", game=game, name=name, cards=cards))
    person.decks[game] = Deck(saved["id"], game, name, cards, saved["head"])
    return []


def open_a_deck(league):
    closed = [(p, d) for p in league.model.people for d in p.decks.values() if not d.is_open]
    if not closed:
        return None
    person, deck = league.lot.choice(closed)
    body = {"game": deck.game, "name": deck.name, "cards": deck.cards, "open": True}
    deck.version = done(person.phone.post("/api/decks", id=deck.id, head=deck.version, **body))[
        "head"
    ]
    deck.is_open = True
    played = [m for m in league.model.matches if deck in m.decks.values()]
    for match in played:
        match.choices[match.seat_of(person)] = True
    return played


def choose_for_all_lists(league):
    person = league.lot.choice(league.model.people)
    done(person.phone.post("/api/me/lists", open=not person.opens_lists))
    person.opens_lists = not person.opens_lists
    return [match for match in league.model.matches if match.seat_of(person)][-3:]


def start_a_practice_match(league):
    first, second = league.lot.sample(league.model.people, 2)
    game = league.lot.choice(list(DECKS))
    sheet = f"game: {game}\nA: {first.name}\nB: {second.typed}\nevent: Practice\nfirst: A\nA start"
    match = Match(
        done(first.phone.post("/api/matches", sheet=sheet))["id"], game, {"A": first, "B": second}
    )
    league.model.matches.append(match)
    for seat, person in match.seats.items():
        if deck := person.decks.get(game):
            listed = ", ".join("{name} x{count}".format(**card) for card in deck.cards)
            changes = [
                {"amend": f"deck {seat}: {listed}"},
                {"amend": f"archetype {seat}: {deck.name}"},
            ]
            done(person.phone.send(match.id, "corrections", changes=changes))
            match.decks[seat] = deck
            match.choices |= {seat: True} if deck.is_open else {}
    log_a_move(match, first.phone)
    return [match]


def new_line(match, seat):
    """A line that fits at any time, and that the match has not had. None if there is no more."""
    if (number := len(match.lines) + 1) >= 9:
        return None
    if match.game == "kds":
        return f"{seat} set skill > {number}"
    return f"{seat} move {FISH[number]} > deck > friends"


def log_a_move(match, writer):
    if line := new_line(match, "A"):
        done(writer.send(match.id, line=line))
        match.lines.append(line)


def a_practice_match(league, wanted):
    """One that fits, with one of its seats and that seat's player."""
    fitting = [match for match in league.model.matches if not match.event and wanted(match)]
    if not fitting:
        return None, None, None
    match, seat = league.lot.choice(fitting), league.lot.choice("AB")
    return match, seat, match.seats[seat]


def play_on(league):
    match, seat, person = a_practice_match(league, lambda each: not each.winner)
    if not match:
        return None
    log_a_move(match, person.phone)
    write_a_hand(league, match, seat, person.phone)
    return [match]


def miss_a_turn(league):
    """The step in the gap must keep its mark through every backup, export and merge."""
    match, _, person = a_practice_match(league, lambda each: each.lines and not each.winner)
    if not match or not (line := new_line(match, "B")):
        return None
    seat = person.phone.read(match.id)["final"]["active"]
    for at, each in enumerate((f"{seat} missed", line, f"{seat} end")):
        done(person.phone.send(match.id, line=each, at=at))
    match.lines.append(f"? {line}")
    return [match]


def write_a_hand(league, match, seat, writer):
    """With no list, the card is one that nobody has met."""
    if seat not in match.hands:
        card = next(iter(DECKS[match.game]))
        if seat not in match.decks:
            card = league.model.word("Card")
            done(
                writer.send(match.id, line=f"card: {card}, {'1, 1' if match.game == 'kds' else 1}")
            )
        done(writer.send(match.id, line=f"{seat} holds {card}"))
        match.hands[seat] = card


def write_a_note(league):
    match, _, person = a_practice_match(league, lambda each: each.lines)
    if not match:
        return None
    note = Note(
        league.model.word("Note"), person, league.lot.choice(match.lines), league.lot.random() < 0.5
    )
    step = person.phone.lines(match.id).index(note.line) + 1
    if note.is_private:
        done(person.phone.send(match.id, "variations", step=step, lines=[], note=note.text))
    else:
        done(person.phone.send(match.id, "notes", step=step, text=note.text))
    match.notes.append(note)
    return [match]


def correct_a_match(league):
    """A step put in early moves every later step, and their notes must move with them."""
    match, _, person = a_practice_match(league, lambda each: each.lines and not each.winner)
    if not match or not (line := new_line(match, "B")):
        return None
    before = person.phone.lines(match.id).index(match.lines[0]) + 1
    done(
        person.phone.send(
            match.id, "corrections", changes=[{"insert_before": before, "line": line}]
        )
    )
    match.lines.insert(0, line)
    return [match]


def concede(league):
    match, seat, person = a_practice_match(league, lambda each: not each.winner)
    if not match:
        return None
    done(person.phone.send(match.id, line=f"{seat} concede"))
    match.winner, match.backers = OTHER[seat], {seat}
    return [match]


def read_a_review(league):
    """A lesson may name a card in a hand, so one player's review must not rest on the other's."""
    match, seat, person = a_practice_match(league, lambda each: each.winner)
    if not match:
        return None
    study = readable(awaited(person.phone, f"/_ui/matches/{match.id}/study").text)
    progress = person.phone.get("/_ui/me/progress")
    is_read = "firstSeat" in study and progress.status_code == 200
    league.expect(is_read, "a player can read their review and their progress", match.id)
    card = match.hands.get(OTHER[seat], "")
    if card and card.isascii() and not match.is_hand_open(OTHER[seat]):
        league.expect(card not in study + progress.text, "a review names no closed card", match.id)
    return []


def confirm(league):
    """By the organiser, or by whoever is asked, after a note that their page has not seen."""
    match, _, _ = a_practice_match(league, lambda each: each.winner)
    read = match and league.home.organiser.read(match.id)
    if not match or not read.get("unconfirmed"):
        return None
    seat = read["unconfirmed"][0]
    writer, backer = league.lot.choice(
        [(match.seats[seat].phone, seat), (league.home.organiser, "organiser")]
    )
    done(match.seats[OTHER[seat]].phone.send(match.id, "notes", step=0, text="Good game"))
    confirmed = writer.send(match.id, "confirm", head=read["head"])
    league.expect(confirmed.status_code == 201, "a note does not stop a confirmation", match.id)
    if confirmed.status_code != 201:
        done(writer.send(match.id, "confirm"))
    match.backers.add(backer)
    match.counted_winner = match.winner
    return [match]


def reopen(league):
    """By the loser, who has had the chance to read all that the result opened."""
    match, _, _ = a_practice_match(
        league, lambda each: each.winner and OTHER[each.winner] in each.backers
    )
    if not match:
        return None
    match.once_open |= {card for seat, card in match.hands.items() if match.is_hand_open(seat)}
    done(match.seats[OTHER[match.winner]].phone.send(match.id, "undo"))
    match.winner, match.backers = "", set()
    return [match]


def open_or_close_a_list(league):
    match, seat, person = a_practice_match(league, lambda each: each.winner and each.decks)
    if not match or seat not in match.decks:
        return None
    opens = league.lot.random() < 0.7
    done(person.phone.send(match.id, "reveal", lists={seat: opens}))
    match.choices[seat] = opens
    return [match]


def undo_anothers_step(league):
    match, seat, person = a_practice_match(league, lambda each: not each.winner)
    if not match or not new_line(match, "A"):
        return None
    log_a_move(match, person.phone)
    other = match.seats[OTHER[seat]].phone
    body = {"key": league.model.word("key"), "head": other.read(match.id)["head"]}
    undone = other.http.post(f"/api/matches/{match.id}/undo", json=body)
    league.expect(undone.status_code == 409, "nothing is overwritten unasked", match.id)
    if undone.status_code == 201:
        match.lines.pop()
    return [match]


def rename(league):
    seated = [each for match in league.model.matches for each in match.seats.values()]
    if not seated:
        return None
    person, name = league.lot.choice(seated), league.model.word("Name")
    done(league.home.organiser.post(f"/api/players/{person.id}/name", name=name))
    person.name, person.typed = name, name.upper()
    return []


MOVES = {
    replace_an_invitation: 2,
    open_an_invitation_again: 1,
    keep_a_closed_deck: 5,
    open_a_deck: 1,
    choose_for_all_lists: 1,
    start_a_practice_match: 5,
    play_on: 6,
    miss_a_turn: 2,
    write_a_note: 5,
    correct_a_match: 2,
    concede: 5,
    read_a_review: 1,
    confirm: 5,
    reopen: 2,
    open_or_close_a_list: 3,
    undo_anothers_step: 1,
    rename: 1,
}
