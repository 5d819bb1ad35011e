"""A knockout bracket."""

from collections.abc import Callable, Sequence

from replay.tournaments.state import Pair, Pairing, Round


def seeded(players: Sequence[str]) -> list[Pair]:
    """The first round, for players best first: the top two can meet only in the final.

    Where the field does not fill the bracket, the best seeds get the byes.
    """
    order = [0]
    while len(order) < len(players):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    return neighbours([players[seed] if seed < len(players) else None for seed in order])


def rounds_to_come(latest: Round, winner: Callable[[Pairing], str | None]) -> list[list[Pair]]:
    """The rest of the bracket, with the places that are not yet decided left empty."""
    places, rounds = [winner(pairing) for pairing in latest.pairings], []
    while len(places) > 1:
        rounds.append(neighbours(places))
        places = [None] * len(rounds[-1])
    return rounds


def neighbours(players: Sequence[str | None]) -> list[Pair]:
    """Pairs each place of a bracket with the next. An empty place gives a bye."""
    places = [*players, None]
    return [(places[at], places[at + 1]) for at in range(0, len(players), 2)]
