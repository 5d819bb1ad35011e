"""A player pastes a replay code from the KDS app."""

from tests.app_codes import CODE
from tests.league.laptop import done


def paste_a_replay_code(league):
    """Its event is the one whose wins the rules count, so they notice if practice is counted."""
    person, other = league.lot.sample(league.model.people, 2)
    sheet = f"{CODE}\nevent: Practice"
    first, again = (done(person.phone.post("/api/matches", sheet=sheet))["id"] for _ in range(2))
    league.expect(first == again, "a code is stored once for each player")
    shown = person.phone.read(first)
    league.expect(shown["players"]["A"] == person.name, "a code is its paster's match", first)
    league.expect("unconfirmed" not in shown, "nobody confirms practice", first)
    if not person.opens_lists:
        is_closed = "deck A:" not in other.phone.get(f"/matches/{first}/sheet").text
        league.expect(is_closed, "a closed list stays closed", first)
    return []


MOVES = {paste_a_replay_code: 1}
