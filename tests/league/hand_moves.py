"""What players say of their hands once a match is over."""

from tests.league.laptop import done
from tests.league.model import DECKS
from tests.league.player_moves import a_practice_match


def name_the_last_hand(league):
    """As the recorder does it. Nobody has to confirm again, and no secret opens."""
    match, seat, person = a_practice_match(league, lambda each: each.winner)
    if not match or seat in match.hands:
        return None
    hand = done(person.phone.get(f"/_ui/matches/{match.id}/recorder"))["held"][seat]
    if not hand["unnamed"]:
        return None
    card, awaited = next(iter(DECKS[match.game])), person.phone.read(match.id).get("unconfirmed")
    change = {"insert_before": hand["last"]["before"], "line": f"{seat} holds {card}"}
    done(person.phone.send(match.id, "corrections", changes=[change], confirm=""))
    still_awaited = person.phone.read(match.id).get("unconfirmed")
    league.expect(still_awaited == awaited, "a hand undoes no confirmation", match.id)
    match.hands[seat] = card
    return [match]


MOVES = {name_the_last_hand: 3}
