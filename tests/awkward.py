"""Names that HTML, a spreadsheet, a chart or our own notation could take for something else."""

import json

NAMES = [
    '<script>ran=1</script>"><img src=x onerror=ran=1><!--<script>',
    "=1+1 {{7*7}} {name} %{x} $& &lt; 'x' \\",
    "a, b > c # d “e",
]


def cast(name):
    """The name in each of its roles, told apart by what follows it."""
    roles = ("player", "card", "deck", "archetype", "event", "note")
    return {role: f"{name} {role}" for role in roles}


def fill(organiser, name):
    """Stores a card, a deck and the finished match `m1`, all named so. Gives the deck's id."""
    named = cast(name)
    quoted = {role: json.dumps(text, ensure_ascii=False) for role, text in named.items()}
    card = {"name": named["card"], "kind": "instructor", "combat": 1, "lesson": 2, "text": name}
    assert organiser.post("/api/cards/kds", card=card).status_code == 201
    organiser.create(
        f"""game: kds
        id: m1
        A: {quoted["player"]}
        B: Haru
        first: A
        event: {quoted["event"]}
        archetype A: {quoted["archetype"]}
        deck A: {quoted["card"]} x3, 金野 x17
        A play {quoted["card"]}  # {quoted["note"]}
        A skill {quoted["card"]}
        A end
        B concede"""
    )
    deck = {"name": named["deck"], "archetype": named["archetype"], "owner": named["player"]}
    cards = [{"name": named["card"], "count": 3}]
    return organiser.post("/api/decks", game="kds", cards=cards, open=True, **deck).json["id"]
