"""One seat of a match, played by the engine of whichever checkout this script is run in.

It reads one JSON request a line, and answers each with a line. It uses only names that every
release since the engine's first has, so that two versions can meet.
"""

import json
import sys
import time
from random import Random

from replay.engine.advice import Effort
from replay.engine.player import EnginePlayer
from replay.games import GAMES
from replay.rules.lawful import lawful_actions
from replay.rules.reducer import apply, set_up
from schemas.model.actions import action_from, action_json
from schemas.model.header import DeckCard, Entrant, Header


class Seat:
    def __init__(self, game, rules, lists, first, seat, effort):
        self.seat, self.step, self.cards = seat, 0, GAMES[game].bot.cards()
        entrants = {
            each: Entrant(each, deck=tuple(DeckCard(*card) for card in deck), leader=leader)
            for each, (deck, leader) in lists.items()
        }
        self.table = set_up(GAMES[game], Header("", game, rules, entrants, first), self.cards)
        self.player = EnginePlayer(Effort(*effort))

    def choose(self, actions, hand, offered, seed):
        """Catch up with the actions, and pick one that is offered. Gives it, and the seconds."""
        for action in actions:
            self.step += 1
            self.table = apply(self.table, action_from(action), self.step).table
        view = self.table.copy()
        for seat, side in view.sides.items():
            if seat == self.seat:
                side.known = tuple(self.cards.by_id[card] for card in hand)
            else:
                side.known, side.listed = (), None
        lawful = lawful_actions(view, (self.seat,))
        choices = [each for each in lawful if as_json(each.action) in offered]
        began = time.process_time()
        chosen = self.player.act(view, self.seat, choices, Random(seed))
        return chosen and as_json(chosen.action), time.process_time() - began


def as_json(action):
    return json.loads(json.dumps(action_json(action)))


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "game" in request:
            playing = Seat(**request)
        else:
            print(json.dumps(playing.choose(**request)), flush=True)
