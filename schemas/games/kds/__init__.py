"""The notation of the KDS Card Game."""

from schemas.games.spec import (
    OWN_CARD,
    DeckCodes,
    EffectForm,
    GameSpec,
    Kind,
    Param,
    Slot,
    Verb,
)

_IN_ORDER = {  # As the public KDS app's deck codes number the cards. docs/kds.md gives the source.
    "instructor": "福本 浜田 平間 飯田 井関 伊藤 片岡 金野 久慈 前田 長尾 梨本 小田 及川 奥村 大柳"
    " 佐々木 佐藤 渋谷 渋谷（華） 志萱 諏訪 髙倉 武田 瀧本 田中 寺島 徳光 富野 梅本"
    " 渡邊（孝） 渡辺（勉）",
    "support": "クランク 本間 岩瀬 小林 効果測定 河野 釧路の夕日 森田 永山 中村 佐藤 白浜 S字"
    " 上野 渡邊",
    "tantou": "福本 浜田 久慈 長尾 小田 佐々木 渋谷（華） 渋谷 志萱 諏訪 髙倉 武田 瀧本 田中"
    " 徳光 富野 梅本",
}
DECK_CODES = DeckCodes(
    "KD1", tuple((name, kind) for kind, names in _IN_ORDER.items() for name in names.split())
)


TRACKS = {"academic": 10, "skill": 19}
_ACADEMIC, _SKILL = {"academic": ("学科",)}, {"skill": ("技能",)}
_TRACK = Param(Slot.WORD, "TRACK", words=_ACADEMIC | _SKILL)
_USES = {"in_turn": ("自分のターン",), "in_battle": ("バトル中",)}
_ON_TRACK = EffectForm(("by", "side"), required=("by",), short="by")

SPEC = GameSpec(
    name="kds",
    spellings=("KDSカードゲーム", "KDS Card Game"),
    rules="1",
    deck_size=20,
    hand_size=5,
    kinds={
        "instructor": Kind(
            ("インストラクター", "指導員", "instructors"),
            stats={"combat": ("戦闘力",), "lesson": ("教習力",)},
            keywords={
                "protected": ("効果耐性",),
                "no-support": ("サポート不可",),
                "slow": ("登場ターン攻撃不可",),
                "rests-to-use": ("休憩して使用",),
            },
            triggers={
                "on_entry": ("登場時",),
                "on_attack": ("アタック時",),
                "on_attacked": ("相手のアタック時",),
                "on_battle": ("バトル時",),
                "on_lesson": ("教習時",),
                "on_leave": ("退場時",),
                "on_turn_end": ("自分のターン終了時", "ターン終了時"),
                "ability": ("能力",),
            },
        ),
        "support": Kind(("サポート", "supports"), triggers=_USES),
        "tantou": Kind(("担当",), keywords={"seven-supports": ("サポート7枚",)}, triggers=_USES),
    },
    fighter="instructor",
    strength="combat",
    fight="battle",
    play="field",
    pile="out",
    zone_spellings={"field": ("場",), "out": ("場外",)},
    own_verbs=(
        Verb("mulligan", "引き直し"),
        Verb("play", "登場", (Param(Slot.IN_HAND, "CARD", "instructor"),)),
        Verb("skill", "技能", (OWN_CARD,)),
        Verb("academic", "学科", (OWN_CARD,)),
        Verb("battle", "バトル", (OWN_CARD, Param(Slot.ENEMY_IN_PLAY, "TARGET"))),
        Verb("wait", "待機", (OWN_CARD,)),
        Verb("support", "サポート", (Param(Slot.IN_HAND, "CARD", "support"),)),
        Verb("ability", "能力", (OWN_CARD,)),
        Verb("tantou", "担当"),
        Verb("set", "設定", (_TRACK, Param(Slot.NUMBER, "N")), adjusts=True),
    ),
    reasons={"graduated": ("卒業",), "deck-out": ("山札切れ", "デッキ切れ")},
    own_effects={
        "skill": _ON_TRACK,
        "academic": _ON_TRACK,
        "either_track": _ON_TRACK,
        "lesson": EffectForm(
            ("by", "pick", "side", "resting", "but", "until"),
            ("by",),
            "by",
            ("turn", "fight", "lesson"),
        ),
        "team_lesson": EffectForm(("by",), ("by",), "by"),
    },
    tracks=TRACKS,
    leader="tantou",
    pile_triggers=("on_leave",),
    own_answers=_SKILL | _ACADEMIC,
    deck_codes=DECK_CODES,
    replay_code_prefix="KR1",
)
