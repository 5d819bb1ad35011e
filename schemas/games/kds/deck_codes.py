"""The numbers that cards have in the public KDS app's deck codes. docs/kds.md gives the source."""

from schemas.games.spec import DeckCodes

_IN_ORDER = {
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
