"""Short matches on which the recorder is tested, both in a browser and in Node."""

from tests.replay.games.umi.sea import afloat
from tests.sheets import sheet

FIRST_TURN = sheet("kds", "A play 金野\nA skill 金野\nA end")
PLAIN_FIRST_TURN = sheet("kds", "A play 奥村\nA skill 奥村\nA end")
SEA = sheet(
    "umi",
    "A move イルカ > hand > sea\nB move カニ > hand > sea\nA friend カニ\nA end\nB end",
    'card: カニ, 3\ncard: イルカ, 3, { on_attack = [{ boost = { by = 1, until = "fight" } }] }',
)
TWO_TURNS = [
    "A start",
    "A play 金野",
    "A skill 金野",
    "A end",
    "B play 徳光",
    "B skill 徳光",
    "B end",
]
TRAP = afloat("イルカ") + "A attack イルカ > player\nB choose クラゲ"


def listed(organiser, game="umi"):
    return {card["name"]: card for card in organiser.get(f"/api/cards/{game}").json["cards"]}
