import codecs
from itertools import permutations

import pytest

from replay import replay_sheets
from schemas import Refusal
from schemas.games import SPECS
from schemas.model.cards import shipped_cards
from schemas.text.decoding import decode
from tests.schemas.files.saved_files import saved

TEXT = "ゲーム: kds\nA: 髙橋①\nB: ﾊﾙ\n先攻: A\nA 登場 髙倉\nA 移動 ? → 山札 → 手札\n"


def refused(content):
    with pytest.raises(Refusal) as caught:
        list(replay_sheets(content))
    assert str(caught.value)
    return caught.value.code, caught.value.problems[0].line


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("cp932"),
        TEXT.encode("cp932") + b"\x1a",
    ],
    ids=["utf-8", "utf-8 bom", "utf-16 le", "utf-16 be", "cp932", "ctrl-z"],
)
def test_each_encoding_gives_the_same_text(content):
    assert decode(content) == TEXT
    assert list(replay_sheets(content)) == list(replay_sheets(TEXT))


def test_files_with_marks_may_be_joined_end_to_end():
    assert len(list(replay_sheets(TEXT.encode("utf-8-sig") * 2))) == 2


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", TEXT.encode("utf-16-le"), b"B: \x81 \n"],
)
def test_bytes_in_no_known_encoding_are_refused(content):
    assert refused(content) == ("unknown-encoding", 1)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b"PK\x03\x04\x14\0", 1),
        (b"game: kds\nA: \x1b[32mAoi", 2),
        ("game: kds".encode("utf-16-le"), 1),
    ],
)
def test_control_characters_are_not_text(content, line):
    assert refused(content) == ("not-text", line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16", "utf-32"])
def test_a_single_short_name_is_read_as_it_was_written(encoding):
    names = [name for card in shipped_cards(SPECS["kds"]) for name in (card.name, card.reading)]
    assert [decode(name.encode(encoding)) for name in names] == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
@pytest.mark.parametrize(
    "form", ["game: kds\nA: {}\nB: {}\nresult: A\n", "name\r\n{}\r\nBen\r\n{}\r\n"]
)
def test_two_japanese_names_among_english_words_are_read_as_written(form, encoding):
    names = [card.name for card in shipped_cards(SPECS["kds"]) if card.kind == "instructor"]
    texts = [form.format(*pair) for pair in permutations(names, 2)]
    assert [text for text in texts if decode(text.encode(encoding)) != text] == []


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, b" \r\n\r\n", b"# only a note"])
def test_an_empty_file_is_refused(content):
    assert refused(content) == ("no-match-in-file", 1)


def test_a_line_without_end_is_refused():
    assert refused(b"game: kds\n" + b"A end " * 2000) == ("line-too-long", 2)


@pytest.mark.parametrize("text", ["game: kds\nA: Иван\nB: Ben\n", "A: Ren♪", "A×B", "ﾚﾝ"])
def test_a_byte_order_mark_settles_a_text_too_short_to_tell(text):
    assert decode(text.encode("utf-8-sig")) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name\nRenée\nO’Brien\nÉmile\nJosé\n", "cp1252"),
        ("山田\n青木\nゆっきー\n", "euc_jp"),
        ("髙橋 蒼太\n山﨑 葵\nﾊﾙ\n", "cp932"),
        ("Анна\nОлег", "utf-8"),
        ("민준\n서연", "utf-8"),
    ],
)
def test_a_short_list_of_names_is_read_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Renée", "O’Brien", "Søren", "François"])
def test_an_accented_name_from_western_windows_is_found_anywhere_in_a_list(name):
    names = ["Ben", "Kim", "Alexandra", "Maria", "David", "Emma", "Noah", "Olivia"]
    texts = ["\r\n".join(["name", *names[:at], name, *names[at:], "Jürgen", ""]) for at in range(9)]
    assert [text for text in texts if decode(text.encode("cp1252")) != text] == []


def test_a_sheet_from_western_windows_keeps_its_names():
    assert decode(saved("sheet-cp1252.kifuda")).splitlines()[1:3] == ["A: Renée", "B: O’Brien"]


def test_a_downloaded_sheet_with_only_a_symbol_reads_back(organiser, kifuda):
    texts = [f"game: kds\nA: {name}\nB: Ben\nresult: A" for name in ("Ren♪", "山田")]
    symbol = organiser.get(f"/matches/{organiser.create(texts[0])}/sheet").data
    assert "A: Ren♪" in decode(symbol) and "A: Ren♪" in decode(kifuda("export").stdout_bytes)
    assert organiser.get(f"/matches/{organiser.create(texts[1])}/sheet").data.startswith(b"game:")
