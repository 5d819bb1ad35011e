"""A season, and what the stream, the embed and pictures show of a match."""

from tests.league.laptop import done, readable


def arrange_the_season(league):
    model, organiser = league.model, league.home.organiser
    if not model.season:
        model.season = done(organiser.post("/api/seasons", name=model.word("Season")))["id"]
    for event in model.events[-1:]:
        change = "remove" if event.id in model.in_season else "add"
        done(organiser.post(f"/api/seasons/{model.season}", **{change: [event.id]}))
        model.in_season ^= {event.id}
    return []


def seasons_are_kept(league, laptop):
    if not (model := league.model).season:
        return
    season = done(laptop.organiser.get(f"/api/seasons/{model.season}"))
    league.expect(set(season["tournaments"]) == model.in_season, "a season is restored and merged")
    counted = [each for each in model.events if each.is_finished and each.id in model.in_season]
    placed = sorted(row["player"] for row in season["standings"] for _ in row["placings"])
    entered = sorted(person.name for event in counted for person in event.entrants)
    league.expect(placed == entered, "a season places each entrant once", (placed, entered))


def what_is_shown_has_no_secret(league, laptop, match):
    """Even the organiser's browser is sent none."""
    paths = ("/matches/%s/embed", "/_ui/matches/%s/stream", "/_ui/matches/%s/public")
    shown = readable("".join(laptop.organiser.get(path % match.id).text for path in paths))
    secrets = [
        *(card for seat, card in match.hands.items() if not match.is_hand_open(seat)),
        *(deck.name for seat, deck in match.decks.items() if not match.may_list_be_open(seat)),
        *(note.text for note in match.notes if note.is_private),
    ]
    leaked = [each for each in secrets if each.isascii() and each in shown]
    league.expect(not leaked, "a picture, an embed and the stream have no secret", leaked)
    for seat in (seat for seat in match.hands if not match.is_hand_open(seat)):
        league.expect(f"{seat} holds" not in shown, "a closed hand is not shown", match.id)


MOVES = {arrange_the_season: 2}
