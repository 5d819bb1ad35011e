"""Whatever a reader is fed, it gives a result or a refusal that both languages can word."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay.editing.sheet_writer import write_sheet
from replay.editing.transcribe import transcribe
from replay.games.deck_check import with_broken_rules
from replay.tournaments.standings import standings
from schemas import Refusal
from schemas.files.card_sets import FORMATS, read_card_set, write_card_set
from schemas.files.deck_lists import read_deck_list
from schemas.files.player_lists import read_pairs, read_players
from schemas.files.results import read_results
from schemas.files.table_writing import write_csv, write_xlsx
from schemas.games import SPECS
from schemas.model.cards import shipped_cards
from schemas.notation.sheets import read_sheets
from schemas.text.decoding import text_of
from schemas.wording.phrases import LANGUAGES, word
from tests.fuzzing import examples
from web.views.decks import deck_report
from web.views.replay import ReplayView

KDS = shipped_cards(SPECS["kds"])
GOLDEN = Path(__file__).parents[1] / "golden"
SHEETS = [
    *(
        "\n".join(path.read_text(encoding="utf-8").splitlines()[:45])
        for path in sorted(GOLDEN.glob("*.kifuda"))
    ),
    """game: kds
A: "Aoi, # 1"
B: Haru
player A: aoi
first: A
date: 2026-03-01
round: 2
size A: 21
deck B: 金野 x3, 佐藤/support, 長尾 x16
card: 新人, instructor, 1, 2, { on_entry = [{ janken = { win = [{ draw = 1 }] } }], text = "t" }
A holds 金野, ?
A play 新人 # a note
A choose win
A set skill > 3
B move 長尾 > deck > field
B rest B:長尾#1
A play 金野 !
~ B end
result: A concession
""",
]
DECK = [["name", "count", "kind"], ["金野", 3, "instructor"], ["佐藤", 2, "support"], ["合計", 5]]
DECK_TEXTS = [
    "My deck\n担当: 小田\n講師 (5)\n1. 金野 x3\n２枚 長尾 # note\n- 《佐藤》（サポート）3\n"
]
PLAYERS = [["名前", "archetype", "担当", "deck"], ["Aoi", "Rush", "小田", "金野 x3"], ["Haru"]]
PLAYER_TEXTS = ['1. Aoi vs Haru\n2, "Mio, M", BYE\n', "A,B\nAoi,Haru\n"]
RESULTS = [
    ["round", "player_a", "player_b", "wins_a", "wins_b", "draws", "ending"],
    [1, "Aoi", "Haru", 2, 1, 0],
    [1, "Mio", "BYE", 2, 0],
    [2, "Aoi", "Mio", 0, 0, 1, "double-loss"],
]
SCRIPTED = [card for card in KDS if card.script][::9]
CARD_SETS = [write_card_set(KDS.spec, SCRIPTED, form, "en") for form in FORMATS]
CARD_TEXTS = ["card: 新人, instructor, 1, 2\n古株; support\n"]

# What readers give a meaning to, and what Python's own parsers treat oddly.
ODD = [
    *"\n\r\t ,;|>#!~:/\"'\\?{}[]()=.-+x×、＃＂：“”《》²①½٣ßİﷺ\0\x1c\x85\u2028\u200b\ufeff\ud800",
    *("0", "-1", "1.5", "1e999", "nan", "inf", "true", "9" * 5000, "2026-02-30", "07:30:00"),
    *('""', '"\\ud800"', '"\\u0000"', '"\\n"', "[]", "{}", "[[1]]", "{ a = 1 }", "none"),
]
PIECE = re.compile(r"\w+|\W")


@st.composite
def mutated_text(draw, texts):
    """Pieces are replaced, added, dropped and repeated, mostly with the file's own words."""
    pieces = PIECE.findall(draw(st.sampled_from(texts)))
    random = draw(st.randoms(use_true_random=True))  # Hypothesis would favour the first line.
    for _ in range(draw(st.integers(1, 4))):
        at, other = random.randrange(len(pieces) + 1), random.randrange(len(pieces) + 1)
        own = pieces[other : other + random.choice((1, 1, 9))]
        new = random.choice([own, own, [random.choice(ODD)], [random.choice(ODD)], [], None])
        pieces[at : at + random.choice((0, 1, 1, 3))] = (
            [draw(st.text(max_size=4))] if new is None else new
        )
    return "".join(pieces)


@st.composite
def mutated_bytes(draw, contents):
    content, random = bytearray(draw(contents)), draw(st.randoms(use_true_random=True))
    at = random.randrange(len(content) + 1)
    content[at : at + random.choice((0, 1, 1, 50))] = draw(st.binary(max_size=3))
    return bytes(content)


@st.composite
def mutated_workbook(draw, workbook):
    """The damage is inside the archive, whose own checksums would catch any other."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as whole, zipfile.ZipFile(out, "w") as damaged:
        parts = ("xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml")
        chosen = draw(st.sampled_from(parts))
        for name in whole.namelist():
            text = whole.read(name).decode()
            text = draw(mutated_text([text])) if name == chosen else text
            damaged.writestr(name, text.encode(errors="replace"))
    return out.getvalue()


def files(texts, workbook=None):
    text = mutated_text(texts)
    encodings = st.sampled_from(["utf-8", "utf-16", "cp932"])
    saved = st.builds(lambda text, encoding: text.encode(encoding, "replace"), text, encodings)
    soup = st.lists(st.sampled_from([*PIECE.findall("".join(texts)), *ODD])).map("".join)
    kinds = [text, mutated_text(texts), saved, mutated_bytes(saved), soup, st.text() | st.binary()]
    if workbook:
        kinds += [mutated_workbook(workbook), mutated_bytes(st.just(workbook))]
    return st.one_of(kinds)


def use_sheets(content):
    for sheet in read_sheets(text_of(content)):
        match = transcribe(sheet).match
        yield write_sheet(match), ReplayView(match, "ja").json(may_judge=True)


def use_deck_list(content):
    yield deck_report(KDS, with_broken_rules(KDS, read_deck_list(KDS, content)), "ja")


def use_card_set(content):
    cards = read_card_set(KDS, content).cards.values()
    yield KDS.plus(list(cards)).digest, [(card.written, card.text("ja")) for card in cards]
    yield [len(write_card_set(KDS.spec, cards, form, "ja")) for form in ("csv", "toml")]


def use_players(content):
    yield read_players(content)[0]


def use_pairs(content):
    yield [len(names) for _, names in read_pairs(content)]


def use_results(content):
    yield [standing.player for standing in standings(read_results(content)[0])]


READERS = {
    use_sheets: (SHEETS, None),
    use_deck_list: ([text_of(write_csv(DECK)), *DECK_TEXTS], write_xlsx(DECK)),
    use_card_set: ([*map(text_of, CARD_SETS[::2]), *CARD_TEXTS], CARD_SETS[1]),
    use_players: ([text_of(write_csv(PLAYERS)), "Aoi\n- Haru\n3. Mio\n"], write_xlsx(PLAYERS)),
    use_pairs: (PLAYER_TEXTS, write_xlsx([["A", "B"], ["Aoi", "Haru"]])),
    use_results: ([text_of(write_csv(RESULTS))], write_xlsx(RESULTS)),
}
for_each_reader = pytest.mark.parametrize("use", READERS, ids=lambda use: use.__name__)


@for_each_reader
def test_the_files_that_are_mutated_begin_as_good_ones(use):
    texts, workbook = READERS[use]
    for content in filter(None, [*texts, workbook]):
        assert all(use(content))


@for_each_reader
def test_any_content_is_read_or_refused(use):
    @examples(150)
    @given(files(*READERS[use]))
    def check(content):
        try:
            shown = list(use(content))
        except Refusal as refusal:
            shown = [word(each.message, name) for each in refusal.problems for name in LANGUAGES]
            assert all(shown)
        assert json.dumps(shown, ensure_ascii=False, allow_nan=False).encode()

    check()
