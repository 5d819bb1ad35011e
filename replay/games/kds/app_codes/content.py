"""The JSON inside a code: a seed, two decks, and every input of both players."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from schemas import limits
from schemas.games.kds import SPEC
from schemas.model.cards import Card, shipped_cards
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_KINDS = {"i": "instructor", "s": "support", "t": "tantou"}
_WORDS = (
    "fukumoto=福本 hamada=浜田 hirama=平間 iida=飯田 iseki=井関 ito=伊藤 kataoka=片岡 konno=金野"
    " kuji=久慈 maeda=前田 nagao=長尾 nashimoto=梨本 oda=小田 oikawa=及川 okumura=奥村"
    " oyanagi=大柳 sasaki=佐々木 sato=佐藤 shibuya_hana=渋谷（華） shigaya=志萱 suwa=諏訪"
    " takakura=髙倉 takeda=武田 takimoto=瀧本 tanaka=田中 terashima=寺島 tokumitsu=徳光"
    " tomino=富野 umemoto=梅本 watanabe_takashi=渡邊（孝） watanabe_tsutomu=渡辺（勉）"
    " shibuya=渋谷 shibuya_masa=渋谷"
    " crank=クランク honma=本間 iwase=岩瀬 kobayashi=小林 kokasokutei=効果測定 kono=河野"
    " kushiro_yuhi=釧路の夕日 morita=森田 nagayama=永山 nakamura=中村 shirahama=白浜 sji=S字"
    " ueno=上野 watanabe=渡邊"
)
_NAMES: Mapping[str, str] = dict(pair.split("=") for pair in _WORDS.split())
_Player = Literal[0, 1]
_Place = Annotated[int, Meta(ge=0, le=limits.DECK_SIZE)]


class _Input(Struct, tag_field="type", rename="camel"):
    player: _Player


class Mulligan(_Input, tag="mulligan"):
    redraw: bool


class PlayInstructor(_Input, tag="playInstructor"):
    hand_index: _Place


class PlaySupport(_Input, tag="playSupport"):
    hand_index: _Place


class InstructorAction(_Input, tag="instructorAction"):
    uid: str
    action: Literal["skill", "academic", "doNothing"]


class DeclareBattle(_Input, tag="declareBattle"):
    attacker_uid: str
    defender_uid: str


class ActivateAbility(_Input, tag="activateAbility"):
    uid: str | None = None  # None for the tantou.


class PassSupport(_Input, tag="passSupport"):
    pass


class ResolveChoice(_Input, tag="resolveChoice"):
    option_index: _Place


class EndTurn(_Input, tag="endTurn"):
    pass


AppInput = (
    Mulligan
    | PlayInstructor
    | PlaySupport
    | InstructorAction
    | DeclareBattle
    | ActivateAbility
    | PassSupport
    | ResolveChoice
    | EndTurn
)


class AppDeck(Struct):
    main: Annotated[list[str], Meta(min_length=SPEC.hand_size, max_length=limits.DECK_SIZE)]
    tantou: str

    def cards(self) -> list[Card]:
        """The deck in its order before the shuffle."""
        cards = [_card(each, SPEC.deck_kinds) for each in self.main]
        for card in cards:
            if cards.count(card) > 1:
                raise Refusal("kds.code.card-twice", card=card.name)
        return cards

    def leader(self) -> Card:
        return _card(self.tantou, (SPEC.leader,))


class AppReplay(Struct, rename="camel"):
    seed: Annotated[int, Meta(ge=-(2**31), lt=2**31)]
    player_deck: AppDeck
    cpu_deck: AppDeck
    actions: list[AppInput]
    first_player: _Player | None = None


def read_content(content: bytes) -> AppReplay:
    try:
        return msgspec.json.decode(content, type=AppReplay)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" - at ")
        detail = " ".join(filter(None, (excerpt(place.strip("`")), excerpt(cause))))
        raise Refusal("kds.code.malformed", detail=detail) from None


def _card(app_id: str, kinds: tuple[str, ...]) -> Card:
    prefix, _, word = app_id.partition("_")
    is_known = word in _NAMES and _KINDS.get(prefix) in kinds
    found = shipped_cards(SPEC).named(_NAMES[word], (_KINDS[prefix],)) if is_known else ()
    if not found:
        raise Refusal("kds.code.unknown-card", id=excerpt(app_id))
    return found[0]
