"""Players' present names, which ids are one person, and how namesakes are told apart."""

from collections import Counter
from collections.abc import Mapping, Sequence

from schemas.model.events import CHOSE, JOINED, RENAMED, Event
from schemas.model.header import Entrant, Header, player_id


class PlayerNames:
    """Players' present names, merges and standing choices, read from the players' stream.

    The events must be in the order in which they count. It never changes once made.
    """

    def __init__(self, stream: Sequence[Event] = ()) -> None:
        self.head = len(stream)
        self.names: dict[str, str] = {}
        self.merged_into: dict[str, str] = {}
        self.ever_merged: set[str] = set()
        self.opening_lists: dict[str, bool] = {}  # Each player's standing choice, the latest last.
        self._ever_named: dict[str, set[str]] = {}
        # A renaming of format 1 reached only statistics, and its matches replay as they did.
        self._everywhere: set[str] = set()
        for event in stream:
            player = event.payload["player"]
            if event.type == RENAMED:
                self.names[player] = event.payload["name"]
                self._ever_named.setdefault(player, {player}).add(player_id(self.names[player]))
                if "everywhere" in event.payload:
                    self._everywhere.add(player)
            elif event.type == JOINED:
                self.merged_into.pop(player, None)
                self.ever_merged |= {player, event.payload.get("into", player)}
                # Two laptops may have merged one pair in opposite directions.
                if (into := event.payload.get("into")) and self.person(into) != player:
                    self.merged_into[player] = into
            elif event.type == CHOSE:
                self.opening_lists.pop(player, None)
                self.opening_lists[player] = event.payload["open_lists"]

    def person(self, player: str) -> str:
        """The id that stands for this player, after any merges."""
        while player in self.merged_into:
            player = self.merged_into[player]
        return player

    def opens_lists(self, player: str) -> bool:
        """Whether that player has chosen to open their list after every match."""
        person = self.person(player)
        choices = [
            opens for each, opens in self.opening_lists.items() if self.person(each) == person
        ]
        return bool(choices) and choices[-1]

    def was_called(self, player: str, name: str) -> bool:
        return player_id(name) in self._ever_named.get(self.person(player), ())

    def present(self, entrant: Entrant) -> Entrant:
        """An entrant under their present name, with an id only if the name means someone else."""
        if (
            not self._everywhere
            or (person := self.person(entrant.player_id)) not in self._everywhere
        ):
            return entrant
        name = self.names[person]
        is_theirs = self.person(player_id(name)) == person
        return entrant._replace(name=name, player="" if is_theirs else person)

    def applied_to(self, header: Header) -> Header:
        return header._replace(seats={s: self.present(each) for s, each in header.seats.items()})


NOBODY = PlayerNames()


def told_apart(names: Mapping[str, str], marks: Mapping[str, str]) -> dict[str, str]:
    """The names, each followed by its mark if another of them reads the same."""
    bearers = Counter(map(player_id, names.values()))
    return {
        key: f"{name} {marks[key]}" if bearers[player_id(name)] > 1 else name
        for key, name in names.items()
    }


def seat_names(header: Header) -> dict[str, str]:
    """A match's players as its pages name them. Namesakes are `Aoi (A)` and `Aoi (B)`."""
    return told_apart(header.players, {seat: f"({seat})" for seat in header.seats})


def id_mark(player: str) -> str:
    """The mark that tells a player from a namesake outside a match, as in `Aoi #3f9c`."""
    return f"#{player[:4]}"
