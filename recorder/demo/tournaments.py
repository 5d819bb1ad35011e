"""Simulated tournaments for the demo: one finished and one under way, in a season."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from recorder.demo.shipped import match_from
from recorder.storage.events import Request
from recorder.store import Store
from recorder.tournaments import entering, running
from recorder.tournaments.reporting import opening_for
from replay.engine.simulation import EVENT, entrant_with
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Deck, Game
from replay.tournaments.proposals import proposal
from replay.tournaments.state import Pairing
from schemas.files.deck_lists import write_deck_list
from schemas.files.player_lists import entry_from
from schemas.model.events import BEGAN

Meet = Callable[[Game, Mapping[str, Deck]], str]  # Gives the sheet of a match between two players.


def fill_tournaments(store: Store, games: Sequence[Game], today: datetime.date, meet: Meet) -> None:
    (past := _Day(store, games[0], today - datetime.timedelta(days=7), 9, meet)).run_to_the_end()
    (present := _Day(store, games[-1], today, 6, meet)).run_into_round_two()
    store.seasons.begin({"name": f"{EVENT} {today:%Y}", "add": [past.id, present.id]}, Request())


class _Day:
    def __init__(
        self, store: Store, game: Game, date: datetime.date, players: int, meet: Meet
    ) -> None:
        self.store, self.game, self.meet, random = store, game, meet, Random(game.spec.name)
        settings = {
            "name": f"{EVENT} {date:%m/%d}",
            "game": game.spec.name,
            "date": str(date),
            "seed": 1,
        }
        self.id, _ = running.found(store, settings, Request())
        self.decks: Mapping[str, Deck] = {
            f"Bot {number:02}": game.bot.build_deck(random) for number in range(1, players + 1)
        }
        entries = []
        for name, deck in self.decks.items():
            listed = entrant_with(name, deck)
            text = write_deck_list(game.bot.cards(), listed.deck, listed.leader, "ja")
            entries.append(entry_from({"name": name, "archetype": deck.name, "list": text}))
        entering.enter(store, self.id, entries, Request())

    def run_to_the_end(self) -> None:
        for top in (0, 0, 0, 4, 0):
            for pairing in self._pair(top):
                self._play(pairing)
        running.finish(self.store, self.id, True, Request())

    def run_into_round_two(self) -> None:
        for pairing in self._pair():
            self._play(pairing)
        done, *others = self._pair()
        self._play(done)
        for pairing in others:
            self._play(pairing, share=0.5)
        running.set_clock(self.store, self.id, 30, Request())

    def _pair(self, top: int = 0) -> list[Pairing]:
        progress = self.store.tournaments.progress(self.id)
        number = len(progress.tournament.rounds) + 1
        running.pair(self.store, self.id, number, proposal(progress, top), bool(top), Request())
        return [p for p in self.store.tournaments.get(self.id).rounds[-1].pairings if p.table]

    def _play(self, pairing: Pairing, share: float = 1) -> None:
        tournament = self.store.tournaments.get(self.id)
        names = [tournament.entries[player].name for player in pairing.players]
        cards = self.store.catalogue(self.game.spec)
        match = match_from(self.meet(self.game, {name: self.decks[name] for name in names}), cards)
        opening = opening_for(self.store, tournament, pairing) | {"first": match.header.first}
        stream = [replace(match.events[0], payload=opening), *match.events[1:]]
        self.store.matches.add(ReplayedMatch(stream[: int(len(stream) * share)], cards), Request())
        began = {"pairing": pairing.id, "match": opening["id"]}
        self.store.tournaments.change(self.id, Request(), lambda _: [(BEGAN, began)])
