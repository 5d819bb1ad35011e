"""Cards that nobody had entered: effects kept at a table, the organiser's decisions, and sets."""

from base64 import b64encode

from tests.league.laptop import done
from tests.league.model import TableCard

PROPOSALS = "/api/cards/umi/proposals"


def _has_effect(cards, name):
    return any(card["name"] == name and "on_deploy" in card for card in cards)


def keep_an_effect(league):
    """A player taps in the draw of a catalogue's card, keeps that, and perhaps undoes it."""
    organiser, (first, second) = league.home.organiser, league.lot.sample(league.model.people, 2)
    name, phone = league.model.word("Card"), first.phone
    done(organiser.post("/api/cards/umi", card={"name": name, "power": 0}))
    sheet = f"game: umi\nA: {first.name}\nB: {second.name}\nfirst: A\nA start\nA deploy {name}"
    match = done(phone.post("/api/matches", sheet=sheet))["id"]
    done(phone.send(match, line="A move ? > deck > hand"))
    done(phone.send(match, line=f"card: {name}, 0, {{ on_deploy = [{{ draw = 1 }}] }}", confirm=""))
    card = league.model.table_cards[name] = TableCard(match)
    if league.lot.random() < 0.25:
        done(phone.send(match, "undo", last="change"))
        card.state = "undone"
    return []


def decide_on_a_change(league, laptop=None):
    organiser = (laptop or league.home).organiser
    if not (waiting := done(organiser.get(PROPOSALS))["proposals"]):
        return None
    change, accept = league.lot.choice(waiting), league.lot.random() < 0.6
    done(organiser.post(PROPOSALS, proposal=change["id"], accept=accept))
    league.model.table_cards[change["card"]["name"]].state = "accepted" if accept else "declined"
    return []


def load_our_own_set(league):
    """A set that came from this log changes nothing in it."""
    organiser, game = league.home.organiser, league.lot.choice(("kds", "umi"))
    content = league.lot.choice(league.model.people).phone.get(f"/cards/{game}/export.zip").data
    done(organiser.post(f"/api/cards/{game}/sets", file=b64encode(content).decode(), confirm=""))
    again = organiser.get(f"/cards/{game}/export.zip").data
    league.expect(again == content, "a set loads as it was downloaded", game)
    return []


def changes_wait_for_the_organiser(league, laptop):
    if not (cards := league.model.table_cards):
        return
    waiting = [each["card"]["name"] for each in done(laptop.organiser.get(PROPOSALS))["proposals"]]
    listed = done(laptop.organiser.get("/api/cards/umi"))["cards"]
    for name, card in cards.items():
        found = waiting.count(name), _has_effect(listed, name)
        wanted = card.state == "waiting", card.state == "accepted"
        league.expect(found == wanted, "a player's change waits for the organiser", (name, found))
    name, card = next(reversed(cards.items()))
    deck = done(laptop.organiser.get(f"/api/matches/{card.match}"))["final"]["A"]["deck"]
    league.expect(deck == 9, "a kept effect happens once", (name, deck))


MOVES = {keep_an_effect: 2, decide_on_a_change: 1, load_our_own_set: 1}
