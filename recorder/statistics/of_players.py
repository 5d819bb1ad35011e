"""Figures about players."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TypedDict

from recorder.statistics.figures import (
    COUNTED,
    Builder,
    Cell,
    Chart,
    Figure,
    heads,
    record,
    result_counts,
    win_rate,
)
from recorder.statistics.of_decks import by_list, known_lists
from recorder.statistics.of_game import by_going_first, by_opposing_archetype, by_trait, deck_traits
from recorder.statistics.ratings import ratings_of
from recorder.statistics.seats import Seats, has_seat, opponents, seats_at
from recorder.statistics.selection import Selection
from schemas.games.spec import GameSpec
from schemas.model.decks import SavedDeck
from schemas.wording.messages import say

_FORM = 10
_RECORD = ("wins", "losses", "draws", "win-rate")


def _people(chosen: Selection, seats: Seats) -> dict[str, Seats]:
    people: dict[str, Seats] = {}
    for player, own in chosen.groups("player", seats):
        person = chosen.index.player_names.person(player)
        people[person] = people.get(person, 0) | own
    return people


def _named(chosen: Selection, player: str) -> Cell:
    return Cell(chosen.label(player), page=("player", player))


def _leaderboard(game: str, chosen: Selection) -> Figure:
    """The filter picks the players and their records. Ratings and ranks rest on every match."""
    people = _people(chosen, chosen.counted)
    rated = dict(ratings_of(chosen.index, game).best_first())
    unrated = sorted(people.keys() - rated.keys())  # As after nothing but a double loss.
    rows = []
    for rank, player in enumerate([*rated, *unrated], 1):
        if player not in people:
            continue
        rating = rated.get(player)
        terms = (*COUNTED, ("player", player))
        rated_on = partial(Cell, terms=(("game", game), *terms), unfiltered=True)
        rows.append(
            [
                Cell(rank if rating else None),
                _named(chosen, player),
                rated_on(rating.mu if rating else None),
                rated_on(2 * rating.sigma if rating else None),
                win_rate(chosen, people[player], terms),
                *record(chosen, people[player], terms),
            ]
        )
    return Figure(
        heads("rank", "player", "rating", "uncertainty", "win-rate", "wins", "losses", "draws"),
        rows,
    )


def _record(chosen: Selection) -> Figure:
    seats = chosen.counted
    return Figure(
        heads(*_RECORD), [[*record(chosen, seats, COUNTED), win_rate(chosen, seats, COUNTED)]]
    )


def _form(chosen: Selection) -> Figure:
    index, rows = chosen.index, []
    for match in islice(chosen.newest(chosen.counted), _FORM):
        player_a, player_b = match.players
        if has_seat(chosen.counted, match.number, "A"):
            seat, opponent = seats_at([2 * match.number]), player_b
        else:
            seat, opponent = seats_at([2 * match.number + 1]), player_a
        result = next(name for name, seats in index.by["result"].items() if seats & seat)
        outcome = Cell(say(f"filter.result-{result}"), page=("match", match.id))
        rows.append(
            [
                Cell(match.day),
                _named(chosen, index.player_names.person(opponent)),
                outcome,
            ]
        )
    return Figure(heads("date", "opponent", "result"), rows)


def _rating(game: str, player: str, chosen: Selection) -> Figure:
    by_day = {
        rating.day: rating for rating in ratings_of(chosen.index, game).history.get(player, ())
    }
    rows = [
        [Cell(day), *(Cell(value, terms, unfiltered=True) for value in (r.mu, r.low, r.high))]
        for day, r in reversed(by_day.items())
        for terms in [(("game", game), *COUNTED, ("player", player), ("to", day))]
    ]
    return Figure(heads("date", "rating", "low", "high"), rows, Chart("band"))


def _head_to_head(chosen: Selection) -> Figure:
    rows = []
    for enemy, theirs in _people(chosen, opponents(chosen.counted)).items():
        seats, terms = opponents(theirs), (*COUNTED, ("opponent", enemy))
        rows.append(
            [_named(chosen, enemy), *record(chosen, seats, terms), win_rate(chosen, seats, terms)]
        )
    return Figure(heads("opponent", *_RECORD), rows)


def _by_event(chosen: Selection) -> Figure:
    rows = []
    for name, seats in chosen.groups("event", chosen.counted):
        terms = (*COUNTED, ("event", name))
        ids = [tournament for tournament, _ in chosen.groups("tournament", seats)]
        event = Cell(name, terms, page=("tournament", ids[0]) if len(ids) == 1 else None)
        rows.append([event, *record(chosen, seats, terms), win_rate(chosen, seats, terms)])
    return Figure(heads("event", *_RECORD), rows)


def players_figures(spec: GameSpec) -> dict[str, Builder]:
    return {"leaderboard": partial(_leaderboard, spec.name)}


def player_figures(spec: GameSpec, player: str, saved: Sequence[SavedDeck]) -> dict[str, Builder]:
    """For a selection that is already narrowed to the player."""
    return {
        "record": _record,
        "rating": partial(_rating, spec.name, player),
        "form": _form,
        "first": by_going_first,
        **{trait: partial(by_trait, trait) for trait in deck_traits(spec)},
        "decks": lambda chosen: by_list(known_lists(chosen, saved), chosen, unplayed=False),
        "against": by_opposing_archetype,
        "head-to-head": _head_to_head,
        "events": _by_event,
    }


class RatingJson(TypedDict):
    mu: float
    sigma: float


class PlayerRecordJson(TypedDict):
    name: str
    wins: int
    losses: int
    draws: int
    id: str
    rating: RatingJson | None


def players_json(chosen: Selection, game: str) -> list[PlayerRecordJson]:
    history, players = ratings_of(chosen.index, game).history, list[PlayerRecordJson]()
    for player, seats in _people(chosen, chosen.counted).items():
        wins, losses, draws = result_counts(chosen, seats).values()
        rated = history.get(player)
        players.append(
            {
                "name": chosen.index.name(player),
                "wins": wins,
                "losses": losses,
                "draws": draws,
                "id": player,
                "rating": {"mu": rated[-1].mu, "sigma": rated[-1].sigma} if rated else None,
            }
        )
    return sorted(players, key=lambda each: (each["name"], each["id"]))
