"""A player puts a closed deck to a trial, and another player looks for it."""

from replay.analysis.tallies import list_id
from tests.league.laptop import done, readable
from tests.trials import as_sent, built_lists, post_trial


def try_a_closed_deck(league):
    person, other = league.lot.sample(league.model.people, 2)
    name, organiser = league.model.word("Tried"), league.home.organiser
    (listed,) = built_lists("kds", 1, seed=name)
    done(person.phone.post("/api/decks", name=name, **as_sent(listed)))
    figures = organiser.get("/api/stats/kds").text
    mirror = dict.fromkeys(("decks", "against"), (list_id(listed.cards, listed.leader),))
    trial = done(post_trial(person.phone, "/of/kds", mirror))["id"]
    done(post_trial(person.phone, f"/{trial}/stop"))
    league.expect(name in person.phone.get("/trials/kds").text, "a trial is kept", trial)
    league.expect(organiser.get("/api/stats/kds").text == figures, "a trial counts nowhere", trial)
    is_listed = name in readable(other.phone.get("/trials/kds").text)
    is_open = other.phone.get(f"/trial/{trial}").status_code != 404
    is_playable = post_trial(other.phone, "/of/kds", mirror).status_code != 422
    league.expect(not (is_listed or is_open or is_playable), "a tried list stays closed", name)
    return []


MOVES = {try_a_closed_deck: 1}
