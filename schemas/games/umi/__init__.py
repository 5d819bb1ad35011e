"""The notation of 海の仲間たち, Sea Friends. No card ships: users enter their own."""

from schemas.games.spec import OWN_CARD, GameSpec, Kind, Param, Slot, Verb

PLAYER = "player"
_ATTACK = (OWN_CARD, Param(Slot.ENEMY_IN_PLAY, "TARGET", words={PLAYER: ("プレイヤー",)}))

SPEC = GameSpec(
    name="umi",
    spellings=("海の仲間たち", "Sea Friends"),
    rules="1",
    deck_size=16,
    hand_size=6,
    kinds={
        "creature": Kind(
            ("生き物", "いきもの", "creatures"),
            stats={"power": ("パワー", "コスト", "cost", "コスト&パワー", "cost&power")},
            keywords={
                "guard": ("ガード",),
                "trap": ("トラップ",),
                "technique": ("アタックわざ", "アタック技"),
            },
            triggers={
                "on_deploy": ("出動時",),
                "on_attack": ("アタック時",),
                "on_attacked": ("相手のアタック時",),
                "on_defeat": ("敗北時",),
                "on_trap": ("トラップ時",),
                "on_turn_end": ("自分のターン終了時", "ターン終了時"),
            },
        )
    },
    fighter="creature",
    strength="power",
    fight="attack",
    play="sea",
    pile="friends",
    zone_spellings={"sea": ("海",), "friends": ("仲間", "なかま")},
    own_verbs=(
        Verb("draw", "ドロー"),
        Verb("friend", "サポート", (Param(Slot.IN_HAND, "CARD", unseen=True),)),
        Verb("deploy", "出動", (Param(Slot.IN_HAND, "CARD"),)),
        Verb("attack", "アタック", _ATTACK),
        Verb("technique", "アタックわざ", _ATTACK),
        Verb("cancel", "中止"),
        Verb("ability", "わざ", (Param(Slot.ANYWHERE, "CARD"),)),
        Verb("stalemate", "膠着"),
    ),
    reasons={"final-attack": ("とどめ",), "stalemate": ("膠着",)},
    options={
        "guards-must-be-ready": ("休憩中のガードは働かない",),
        "budget-counts-sea": ("海のカードも出動ポイントを使う",),
    },
    pile_triggers=("on_defeat", "on_trap"),
    # No effect asks for these, but a stored `~ choose` line may hold one.
    own_answers={"skill": ("技能",), "academic": ("学科",)},
)
