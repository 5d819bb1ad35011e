"""The notation of 凧合戦, Kite Fight: a game invented for the tests."""

from schemas.games.spec import OWN_CARD, EffectForm, GameSpec, Kind, Param, Slot, Verb

GOAL = 12

SPEC = GameSpec(
    name="tako",
    spellings=("凧合戦", "Kite Fight"),
    rules="2",
    deck_size=8,
    hand_size=3,
    kinds={
        "kite": Kind(("凧",), stats={"lift": ("揚力",)}, triggers={"on_launch": ("揚げた時",)}),
        "wind": Kind(("風",)),
    },
    fighter="kite",
    strength="lift",
    fight="duel",
    play="sky",
    pile="ground",
    zone_spellings={"sky": ("空",), "ground": ("地面",)},
    own_verbs=(
        Verb("launch", "揚げる", (Param(Slot.IN_HAND, "CARD"),)),
        Verb("climb", "上昇", (OWN_CARD,)),
        Verb("duel", "糸切り", (OWN_CARD, Param(Slot.ENEMY_IN_PLAY, "TARGET"))),
    ),
    reasons={"above-the-clouds": ("雲の上",)},
    own_effects={"gust": EffectForm(("by",), ("by",), "by")},
    tracks={"height": GOAL},
    leader="wind",
)
