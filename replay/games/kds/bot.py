"""A bot that plays KDS by rules of thumb: develop, take good battles, then race."""

from collections.abc import Sequence
from random import Random

from replay.games.kds.deck_rules import support_limit
from replay.games.kds.lessons import lesson_power
from replay.rules.game import Deck, LawfulAction, Table, best_action
from replay.rules.pieces import Piece
from schemas.games.kds import SPEC, TRACKS
from schemas.games.spec import OTHER
from schemas.model.cards import Card, Catalogue, shipped_cards


class KdsBot:
    def cards(self) -> Catalogue:
        return shipped_cards(SPEC)

    def build_deck(self, random: Random) -> Deck:
        def of_kind(kind: str) -> list[Card]:
            return [card for card in self.cards() if card.kind == kind]

        name, leaning = random.choice([("Lessons", "lesson"), ("Battles", "combat"), ("Mixed", "")])
        tantou = random.choice(of_kind("tantou"))
        limit = support_limit(Deck((), tantou))
        supports = random.sample(of_kind("support"), random.randint(limit - 2, limit))
        taken = {card.name for card in supports}
        instructors = [card for card in of_kind("instructor") if card.name not in taken]
        instructors.sort(key=lambda card: random.gauss(-card.stats.get(leaning, 0), 1.2))
        size = SPEC.deck_size + random.randrange(3)
        return Deck((*instructors[: size - len(supports)], *supports), tantou, name)

    def worth(self, card: Card) -> float:
        return _worth(card)

    def act(
        self, table: Table, seat: str, actions: Sequence[LawfulAction], random: Random
    ) -> LawfulAction | None:
        return best_action(table, actions, lambda lawful: _score(table, seat, lawful), random)


def _worth(card: Card) -> float:
    if card.kind != "instructor":
        return 2.5
    entry_bonus = 0.5 if "on_entry" in card.script else 0
    return card.stats["lesson"] + 0.5 * card.stats["combat"] + entry_bonus


def _score(table: Table, seat: str, lawful: LawfulAction) -> float:
    """Score an action; above 0 is worth doing. Plays outscore boosts, which outscore lessons."""
    verb, side = lawful.action.verb, table.sides[seat]
    match verb, lawful.values:
        case "mulligan", _:
            return 5 if sum(1 for card in side.known if card.kind == "instructor") < 3 else -5
        case "choose", (answer,):
            return _score_answer(table, seat, answer)
        case (("support" | "tantou"), values) if table.fight:
            card = values[0] if values else side.leader
            return _score_in_battle(table, seat, card) if isinstance(card, Card) else -5
        case "play", (Card() as card,):
            return 100 + _worth(card) + _entry_value(table, seat, card)
        case "support", (Card() as card,):
            return 50 if _support_helps(table, seat, card) else -5
        case "tantou", _:
            return 50 if _can_teach(table, seat) else -5
        case "ability", _:
            enemies = table.sides[OTHER[seat]].play
            return 40 if any(_worth(enemy.card) >= 4.5 for enemy in enemies) else -5
        case (("skill" | "academic"), (Piece() as instructor,)):
            return _score_lesson(table, instructor, verb)
        case "battle", (Piece() as attacker, Piece() as defender):
            return _score_battle(table, attacker, defender)
    return -5


def _can_teach(table: Table, seat: str) -> bool:
    return any(not piece.resting and not piece.acted for piece in table.sides[seat].play)


def _entry_value(table: Table, seat: str, card: Card) -> float:
    own, enemy = table.sides[seat], table.sides[OTHER[seat]]
    value = 0.0
    for effect in card.script.get("on_entry", ()):
        if effect.name in TRACKS and effect.side == "enemy":
            value += 0.7 * min(-effect.by, enemy.tracks[effect.name]) - 1
        elif effect.name == "move" and effect.pick == "all":
            value += 3 * (len(enemy.play) - len(own.play)) - 1
        elif effect.name == "draw" and own.deck < 6:
            value -= effect.by
    return value


def _support_helps(table: Table, seat: str, card: Card) -> bool:
    side = table.sides[seat]
    match [effect.name for effect in card.script.get("in_turn", ())]:
        case ["team_lesson"]:
            return sum(1 for piece in side.play if not piece.resting) >= 2
        case ["at_turn_end"]:
            return bool(side.play and table.sides[OTHER[seat]].play) and not table.booked
        case ["move"]:
            return sum(1 for card in side.pile if card and card.kind == "support") >= 2
    return True


def _score_lesson(table: Table, instructor: Piece, track: str) -> float:
    side = table.sides[instructor.seat]
    power = lesson_power(table, instructor)
    gain = min(power, TRACKS[track] - side.tracks[track])
    left = sum(TRACKS.values()) - sum(side.tracks.values())
    reach = sum(lesson_power(table, p) for p in side.play if not p.resting and not p.acted)
    winning_bonus = 20 if reach >= left else 0
    return 10 + gain - (power - gain) + winning_bonus if gain else -5


def _score_battle(table: Table, attacker: Piece, defender: Piece) -> float:
    lead = attacker.stat("combat") - defender.stat("combat")
    has_support = any("in_battle" in card.script for card in table.sides[attacker.seat].known)
    if has_support and "no-support" not in attacker.card.keywords and lead in (-1, 0):
        lead += 2
    if lead < 0:
        return -5
    return 10 + _worth(defender.card) - (_worth(attacker.card) if lead == 0 else 1)


def _score_in_battle(table: Table, seat: str, card: Card) -> float:
    attacker, defender = table.fighters()
    own, enemy = (attacker, defender) if attacker.seat == seat else (defender, attacker)
    lead = own.stat("combat") - enemy.stat("combat")
    for effect in card.script.get("in_battle", ()):
        if effect.name == "move" and lead < 0:
            return 5
        helps_own = effect.pick != "attacker" or own is attacker
        if effect.name == "boost" and helps_own and -effect.by <= lead <= 0:
            return 11 if card.kind == "tantou" else 10  # The tantou costs no card.
    return -5


def _score_answer(table: Table, seat: str, answer: object) -> float:
    assert table.question
    effect, side = table.question.effect, table.sides[seat]
    if isinstance(answer, str):
        return TRACKS[answer] - side.tracks[answer] if answer in TRACKS else -50
    if isinstance(answer, Piece):
        harms = effect.name in ("move", "rest") or effect.by < 0
        idle = effect.name == "lesson" and (answer.resting or answer.acted)
        is_enemy = answer.seat != seat
        score = _worth(answer.card) if harms == is_enemy else -_worth(answer.card)
        return score - 10 if idle else score
    if isinstance(answer, Card):
        return -_worth(answer) if effect.to == "out" else _worth(answer)
    return -50
