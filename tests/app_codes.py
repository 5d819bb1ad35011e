"""Makes replay codes as the KDS app would, from decks in a chosen order and a list of inputs."""

import base64
import json

from replay.games.kds.app_codes.chance import Mulberry32

SEED = 7
# Instructors that stay in the hand unless a test plays them.
FILLER = (
    "iida shigaya takimoto hirama konno nagao fukumoto nashimoto tokumitsu kataoka shibuya takakura"
    " shibuya_hana watanabe_takashi watanabe_tsutomu oda kuji suwa tomino maeda"
)


def wrapped(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return "KR1." + base64.b64encode(text.encode("utf-8", "surrogatepass")).decode()


def _before_shuffle(top, chance):
    """A deck of 20 whose shuffle brings those cards to the top. A word alone is an instructor."""
    words = list(dict.fromkeys([*top.split(), *FILLER.split()]))[:20]
    places = list(range(len(words)))
    chance.shuffle(places)
    ids = [word if word.startswith("s_") else f"i_{word}" for word in words]
    return [ids[places.index(place)] for place in range(len(ids))]


def _input(text):
    """`A play 0` is what the app writes when player 0 plays the first card of their hand."""
    seat, verb, *args = text.split()
    forms = {
        "keep": lambda: {"type": "mulligan", "redraw": False},
        "redraw": lambda: {"type": "mulligan", "redraw": True},
        "play": lambda at: {"type": "playInstructor", "handIndex": int(at)},
        "support": lambda at: {"type": "playSupport", "handIndex": int(at)},
        "battle": lambda a, d: {"type": "declareBattle", "attackerUid": a, "defenderUid": d},
        "ability": lambda uid: {"type": "activateAbility", "uid": uid},
        "tantou": lambda: {"type": "activateAbility"},
        "pass": lambda: {"type": "passSupport"},
        "pick": lambda at: {"type": "resolveChoice", "optionIndex": int(at)},
        "end": lambda: {"type": "endTurn"},
    }
    acting = forms.get(verb, lambda uid: {"type": "instructorAction", "uid": uid, "action": verb})
    return {**acting(*args), "player": "AB".index(seat)}


def content_of(a="", b="", inputs="", ends=30, opening="A keep, B keep"):
    """A match in which A goes first, and the players end `ends` more turns after `inputs`.

    With no draw but each turn's, A runs out of cards after 30 turns.
    """
    chance = Mulberry32(SEED)
    decks = [{"main": _before_shuffle(top, chance), "tantou": "t_kuji"} for top in (a, b)]
    actions = [_input(each) for each in f"{opening}, {inputs}".split(",") if each.strip()]
    ended = sum(action["type"] == "endTurn" for action in actions)
    actions += [{"type": "endTurn", "player": (ended + turn) % 2} for turn in range(ends)]
    return {
        "seed": SEED,
        "playerDeck": decks[0],
        "cpuDeck": decks[1],
        "firstPlayer": 0,
        "actions": actions,
    }


def code_of(*args, **more):
    return wrapped(content_of(*args, **more))


# A graduates in turn 7, with 金野, 長尾 and 飯田, while B does nothing.
WON = content_of(
    "konno nagao iida",
    inputs="""A play 0, A academic u1-0, A end, B end,
        A play 0, A academic u1-0, A skill u3-1, A end, B end,
        A play 0, A skill u1-0, A skill u3-1, A skill u5-2, A end, B end,
        A skill u1-0""",
    ends=0,
)
CODE = wrapped(WON)
