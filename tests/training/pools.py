"""Decks for self-play. Many are of invented cards, so that the network learns what cards do."""

from replay.games import GAMES
from schemas.model.cards import Catalogue, card_from

ENEMY = {"pick": "ask", "side": "enemy"}
SEA_SCRIPTS = (
    ("on_deploy", {"draw": 1}),
    ("on_deploy", {"ready": "self"}),
    ("on_deploy", {"move": ENEMY | {"to": "hand"}}),
    ("on_deploy", {"move": ENEMY | {"to": "friends"}}),
    ("on_deploy", {"move": {"pick": "ask", "from": "friends", "to": "hand"}}),
    ("on_deploy", {"move": {"pick": "ask", "from": "friends", "to": "deck"}}),
    ("on_deploy", {"move": ENEMY | {"from": "hand", "to": "friends"}}),
    ("on_deploy", {"boost": ENEMY | {"by": -2}}),
    ("on_attack", {"boost": {"by": 1, "until": "fight"}}),
    ("on_attack", {"boost": {"by": 2, "until": "fight"}}),
    ("on_attack", {"draw": 1}),
    ("on_attacked", {"boost": {"by": 1, "until": "fight"}}),
    ("on_defeat", {"move": {"pick": "self", "from": "friends", "to": "hand"}}),
    ("on_defeat", {"move": ENEMY | {"to": "hand"}}),
    ("on_defeat", {"draw": 1}),
)
TRAPS = (
    {"move": ENEMY | {"to": "hand"}},
    {"move": ENEMY | {"to": "friends"}},
    {"rest": ENEMY | {"resting": False}},
    {"move": {"pick": "ask", "from": "friends", "to": "hand"}},
    {"draw": 1},
)


def sea_pool(random):
    """A new set of invented creatures."""
    shares = {kind: random.uniform(0.05, 0.3) for kind in ("guard", "technique", "trap", "script")}
    cards = []
    for number in range(random.randint(10, 20)):
        power = random.choice((1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7))
        card = {"name": f"Creature {number}", "kind": "creature", "power": power, "invented": True}
        card["keywords"] = [
            k for k in ("guard", "technique", "trap") if random.random() < shares[k]
        ]
        if "trap" in card["keywords"]:
            card["on_trap"] = [random.choice(TRAPS)]
        elif random.random() < 1.5 * shares["script"]:
            trigger, effect = random.choice(SEA_SCRIPTS)
            card[trigger] = [effect]
        cards.append(card)
    return cards


def school_pool(random):
    """Mostly the real cards. Else instructors with their numbers dealt out anew."""
    cards = [card.written for card in GAMES["kds"].bot.cards()]
    if random.random() < 0.85:
        return None
    numbers = [(card["combat"], card["lesson"]) for card in cards if card["kind"] == "instructor"]

    def invented(card):
        combat, lesson = (each + random.choice((-1, 0, 0, 0, 1)) for each in random.choice(numbers))
        return card | {"combat": max(combat, 0), "lesson": lesson, "invented": True}

    return [invented(card) if card["kind"] == "instructor" else card for card in cards]


def bot_with_a_pool(game, random):
    """The game's bot, building its decks from a pool that is drawn at random."""
    written = {"kds": school_pool, "umi": sea_pool}[game.spec.name](random)
    if written is None:
        return game.bot
    cards = Catalogue(game.spec, [card_from(game.spec, card) for card in written])
    bot = type(game.bot)()
    bot.cards = lambda: cards
    return bot
