import codecs

import pytest

from replay import replay_sheets
from schemas import Refusal
from schemas.text.decoding import decode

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
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", TEXT.encode("utf-16-le")]
)
def test_what_is_not_text_is_refused(content):
    assert refused(content) == ("not-text", 1)


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_undecodable_bytes_are_refused_with_their_line(end):
    assert refused(end.join([b"game: kds", b"A: Aoi", b"B: \x81 ", b""])) == ("unknown-encoding", 3)


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, b" \r\n\r\n", b"# only a note"])
def test_an_empty_file_is_refused(content):
    assert refused(content) == ("no-match-in-file", 1)


def test_a_line_without_end_is_refused():
    assert refused(b"game: kds\n" + b"A end " * 2000) == ("line-too-long", 2)
