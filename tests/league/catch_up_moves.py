"""What a player does after looking away: catches the record up to the table."""

from tests.league.laptop import done
from tests.league.player_moves import OTHER, a_practice_match

_LAST_TURN = 9  # Later, a KDS deck could run out, which would end the match.


def catch_up(league):
    """It is checked, stored, sent again, undone and redone. It tells the writer no secret."""
    match, seat, person = a_practice_match(league, lambda each: not each.winner)
    if not match or (read := person.phone.read(match.id))["final"]["turn"] > _LAST_TURN:
        return None
    phone, table, before = person.phone, read["final"], person.phone.lines(match.id)
    change = {"academic": league.lot.randrange(10)}
    if match.game == "umi":
        change = {"friends": [*table[seat]["friends"], "?"]} if table[seat]["hand"] > 3 else {}
    wanted = {"turn": table["turn"] + league.lot.randint(1, 2), seat: change}
    shown = done(phone.send(match.id, "catch-up/check", wanted=wanted))
    if (card := match.hands.get(OTHER[seat], "")).startswith("Card"):  # It is nowhere else.
        league.expect(card not in str(shown), "a catch-up shows no hand", card)

    body = {"key": league.model.word("key"), "head": read["head"], "wanted": wanted}
    stored = done(phone.send(match.id, "catch-up", **body))
    again = done(phone.send(match.id, "catch-up", **body))
    league.expect(again == stored, "a retry is stored once", match.id)
    league.expect(
        phone.read(match.id)["final"] == shown["table"], "what was shown is stored", match.id
    )
    after = phone.lines(match.id)
    done(phone.send(match.id, "undo", last="change"))
    league.expect(phone.lines(match.id) == before, "one undo takes a catch-up back", match.id)
    done(phone.send(match.id, "redo", last="change"))
    league.expect(phone.lines(match.id) == after, "one redo restores a catch-up", match.id)
    return [match]


MOVES = {catch_up: 3}
