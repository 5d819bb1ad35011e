"""Many spellings of one sheet give the same match, with the same id."""

import pytest

from tests.sheets import essence, kds, match_of

PLAIN = """\
game: kds
A: 葵
B: 春
player A: aoi-1
first: A
date: 2026-11-03
event: 秋
round: 2
table: 7
deck A: 髙倉, 渡邊（孝）, 渡邊, クランク, S字, 佐藤/support, 田中, 新人, 金野 x12
size B: 21
tantou A: 小田
archetype A: 速攻
card: 新人, instructor, 3, 2
B mulligan
A start
A move ? > deck > hand
A move ? > deck > hand
A holds 髙倉, 佐藤/support
A play 田中
A choose none
A play 髙倉 !
A move 渡邊（孝） > deck > field
A move 金野 > hand > field
A move 金野 > deck > field
A move ? > hand > out
A support クランク
A choose win
A support S字
A choose lose
A tantou
A choose A:髙倉
A skill 髙倉
A academic 金野#2
A wait 金野#1
A rest 渡邊（孝）
A ready 渡邊（孝）
A boost 髙倉 > -1
A set skill > 12
A support 渡邊
A end
A skip !
B play 久慈
B battle 久慈 > 田中
B boost 久慈 > +1
B resolve
B ready 久慈
B ability 久慈
B choose 髙倉
~ A end
B concede
result: A, no-show
"""
KEYS = {
    "game": "ゲーム",
    "first": "先攻",
    "date": "日付",
    "event": "大会",
    "round": "回戦",
    "table:": "卓:",
    "deck A": "デッキA",
    "size B": "枚数B",
    "tantou A": "担当A",
    "archetype A": "デッキ名A",
    "card": "カード",
    "result": "結果",
}
VERBS = {
    "mulligan": "引き直し",
    "start": "開始",
    "holds": "手札",
    "play ": "登場 ",
    "choose": "選択",
    "move": "移動",
    "support": "サポート",
    "tantou": "担当",
    "skill": "技能",
    "academic": "学科",
    "wait": "待機",
    " rest": " 休憩",
    "ready": "元気",
    "boost": "修正",
    "set": "設定",
    "end": "終了",
    "skip": "省略",
    "battle": "バトル",
    "resolve": "解決",
    "ability": "能力",
    "concede": "投了",
}
WORDS = {
    "win": "勝ち",
    "lose": "負け",
    "none": "なし",
    "instructor": "インストラクター",
    "> deck": "> 山札",
    "hand": "手札",
    "field": "場",
    "out": "場外",
}
FULL_WIDTH = {chr(code): chr(code + 0xFEE0) for code in range(0x21, 0x7F)} | {" ": "\u3000"}
SPELLINGS = {
    "crlf": {"\n": "\r\n"},
    "cr": {"\n": "\r"},
    "blank lines": {"\n": "\n\n \t\u3000\n"},
    "indents and tabs": {" ": " \t", "\n": " \n\t"},
    "no spaces round punctuation": {" > ": ">", ", ": ",", ": ": ":", " !": "!", "~ ": "~"},
    "full width": FULL_WIDTH,
    "half-width katakana": {"クランク": "ｸﾗﾝｸ", "battle": "ﾊﾞﾄﾙ", "game": "ｹﾞｰﾑ"},
    "hiragana": {"クランク": "くらんく", "battle": "ばとる"},
    "narrow brackets": {"（": "(", "）": ")"},
    "japanese comma": {", ": "、"},
    "arrow": {">": "→"},
    "times": {"x12": "×12"},
    "minus": {"-": "−"},
    "japanese keys": KEYS,
    "japanese verbs": VERBS,
    "japanese words": WORDS,
    "deck in katakana": {"> deck": "> デッキ"},
    "all japanese and full width": KEYS | VERBS | WORDS | FULL_WIDTH,
    "usual kanji": {"髙": "高", "邊": "辺"},
    "other kanji": {"邊": "邉"},
    "slashed date": {"2026-11-03": "2026/11/3"},
    "japanese date": {"2026-11-03": "2026年11月3日"},
    "result without a comma": {"A, no-show": "A no-show"},
}


@pytest.mark.parametrize("swaps", SPELLINGS.values(), ids=SPELLINGS)
def test_a_spelling_gives_the_same_match(swaps):
    text = PLAIN
    for plain, other in swaps.items():
        text = text.replace(plain, other)
    assert text != PLAIN
    assert match_of(text).events == match_of(PLAIN).events


@pytest.mark.parametrize("case", [str.upper, str.lower, str.swapcase])
def test_letter_case_changes_nothing(case):
    assert essence(match_of(case(PLAIN))) == essence(match_of(PLAIN))


@pytest.mark.parametrize(
    "typed", ["no-support", "NO−SUPPORT", "ｎｏ－ｓｕｐｐｏｒｔ", "サポート不可"]
)
def test_a_keyword_is_read_as_forgivingly(typed):
    cards = kds("", f"card: 新人, instructor, 3, 2, {typed}").match.cards
    assert cards.find("新人").keywords == ("no-support",)


@pytest.mark.parametrize("typed", ["ｘ−ray", "X-RAY", "x－ｒａｙ"])
def test_a_defined_cards_name_is_read_as_forgivingly(typed):
    table = kds(f"A play {typed}", "card: X-ray, instructor, 3, 2")
    assert table.seat("A").field == ["X-ray"]


@pytest.mark.parametrize("typed", ["Ａｏｉ", "ｱｵｲ", "髙橋　邉", "a、b→c×2−1", "McAoi"])
def test_players_names_and_notes_keep_their_characters(typed):
    match = match_of(f"game: kds\nA: {typed}\nB: 春\nfirst: A\nA start ＃ {typed}")
    assert match.header.players["A"] == typed
    assert [note.text for notes in match.record.notes.values() for note in notes] == [typed]
