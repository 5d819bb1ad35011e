"""A bot for Sea Friends, on invented cards: grow, deploy, take safe fights, then attack life."""

from collections.abc import Sequence
from random import Random

from replay.games.umi.deck_rules import COPIES
from replay.rules.game import Deck, LawfulAction, Table, best_action
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.games.umi import SPEC
from schemas.model.cards import Card, Catalogue, packaged_cards

_PATIENCE = 40  # Turns, after which it trades cards freely rather than sit behind its guards.


class UmiBot:
    def cards(self) -> Catalogue:
        return packaged_cards(SPEC, "invented")

    def build_deck(self, random: Random) -> Deck:
        name, liked_cost = random.choice([("Shoal", 1.5), ("Reef", 2.5), ("Deep", 4.0)])
        copies = [card for card in self.cards() for _ in range(COPIES)]
        copies.sort(key=lambda card: random.gauss(abs(card.stats["power"] - liked_cost), 1.5))
        return Deck(tuple(copies[: SPEC.deck_size]), name=name)

    def worth(self, card: Card) -> float:
        return _worth(card)

    def act(
        self, table: Table, seat: str, actions: Sequence[LawfulAction], random: Random
    ) -> LawfulAction | None:
        return best_action(table, actions, lambda lawful: _score(table, seat, lawful), random)


def _worth(card: Card) -> float:
    guard_bonus = 1 if "guard" in card.keywords else 0
    script_bonus = 0.5 if card.script else 0
    return card.stats["power"] + guard_bonus + script_bonus


def _score(table: Table, seat: str, lawful: LawfulAction) -> float:
    """Score an action; above 0 is worth doing. The scores keep a turn's four phases in order."""
    side = table.sides[seat]
    match lawful.action.verb, lawful.values:
        case "draw", _:  # A draw costs a life.
            return 400 if side.hand <= 2 and side.deck > 3 else -5
        case "friend", (Card() as card,):
            dearest = max(each.stats["power"] for each in side.known)
            wanted = side.hand > 1 and (len(side.pile) < dearest or side.hand > 3)
            return 300 + abs(card.stats["power"] - len(side.pile) - 1) if wanted else -5
        case "deploy", (Card() as card,):
            return 200 + _worth(card)
        case (("attack" | "technique") as verb, (Piece() as attacker, Piece() | str() as target)):
            return _score_attack(table, attacker, target) - (1 if verb == "technique" else 0)
        case "choose", (Piece() as piece,):
            return _worth(piece.card)
        case "choose", (Card() as card,):
            return _worth(card)
    return -5


def _score_attack(table: Table, attacker: Piece, target: Piece | str) -> float:
    enemy = table.sides[OTHER[attacker.seat]]
    if isinstance(target, str):
        ready = sum(1 for piece in table.sides[attacker.seat].play if not piece.resting)
        return 100 if ready > enemy.deck else 12
    bonus = sum(e.by for e in attacker.card.script.get("on_attack", ()) if e.name == "boost")
    lead = attacker.stat("power") + bonus - target.stat("power")
    if lead > 0:
        return 11 + _worth(target.card)
    return 5 if lead == 0 or table.turn > _PATIENCE else -5
