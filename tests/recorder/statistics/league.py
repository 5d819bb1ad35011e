"""Eight invented matches, one of each sort, that are few enough to count on paper."""

import json

STANDARD = (
    "渋谷（華）, 髙倉, 金野, 長尾, 浜田, 徳光, 武田, 寺島, 片岡, 田中, 前田, 及川, 平間, 飯田, "
    "奥村, 大柳, 上野, 中村, 効果測定, S字, 本間"
)
TWEAKED = STANDARD.replace("金野", "伊藤")


def match(a, b, *lines, game="kds", **header):
    """A sheet. A key such as `deck_A` is the header's `deck A`."""
    keys = [f"{key.replace('_', ' ')}: {value}" for key, value in header.items()]
    names = [f"{seat}: {json.dumps(name)}" for seat, name in zip("AB", (a, b), strict=True)]
    return "\n".join([f"game: {game}", *names, *keys, *lines, ""])


# fmt: off
LEAGUE = "".join([
    match("Aoi", "Haru", "A play 金野", "A skill 金野", *["A end", "B end"] * 2, "B concede",
          id="whole", date="2026-03-01", event="Spring Cup", first="A",
          archetype_A="Rush", deck_A=STANDARD, tantou_A="久慈",
          archetype_B="Wall", deck_B=TWEAKED, tantou_B="小田"),
    match("Haru", "Ren", "B play 徳光", "B end", "B concede",
          id="short", date="2026-03-08", event="Spring Cup", first="B",
          archetype_A="Wall", archetype_B="Rush", deck_B=STANDARD, tantou_B="久慈"),
    match("Aoi", "Ren", "A play 金野",
          id="partial", date="2026-04-01", first="A", result="B time",
          archetype_A="Rush", deck_A=STANDARD, tantou_A="久慈", archetype_B="Rush"),
    match("Ren", "Aoi",
          id="bare", date="2026-04-02", result="B",
          archetype_B="Rush", deck_B=STANDARD, tantou_B="久慈"),
    match("Aoi", "Haru", "A play 金野", "~ A skill 徳光", "A concede",
          id="repair", date="2026-04-03", first="A",
          archetype_A="Rush", deck_A=STANDARD, tantou_A="久慈", archetype_B="Wall"),
    match("Haru", "Ren",
          id="drawn", date="2026-04-04", first="A", result="draw",
          archetype_A="Wall", archetype_B="Rush"),
    match("Aoi", "Haru",
          id="absent", date="2026-04-05", first="A", result="A no-show",
          archetype_A="Rush", deck_A=STANDARD, archetype_B="Wall"),
    match("Aoi", "Ren", "A play 金野",
          id="live", date="2026-04-06", first="A", archetype_A="Rush", deck_A=STANDARD),
])
# fmt: on


def store_sheets(organiser, *sheets, **more):
    response = organiser.post("/api/imports", text="".join(sheets), **more)
    assert response.status_code == 201, response.json


def figures(client, terms="", game="kds"):
    response = client.get(f"/api/stats/{game}?{terms}")
    assert response.status_code == 200, response.json
    return response.json


def records(client, terms=""):
    """Each player's name, wins, losses and draws."""
    players = figures(client, terms)["players"]
    return sorted((p["name"], p["wins"], p["losses"], p["draws"]) for p in players)


def card_rates(client, name, terms=""):
    """Wins and games in deck, then played."""
    (card,) = (each for each in figures(client, terms)["cards"] if each["name"] == name)
    return [(card[how]["wins"], card[how]["games"]) for how in ("in_deck", "played")]
