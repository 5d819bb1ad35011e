"""`kifuda cards` and `kifuda deck`."""

import json

import pytest

from schemas.files.card_sets import FORMATS

SET = "name,power\n" + "".join(f"魚{letter},1\n" for letter in "ABCDEF")
DECK = "".join(f"魚{letter} x3\n" for letter in "ABCDE") + "魚F\n"


@pytest.fixture
def loaded(kifuda, write):
    return kifuda("cards", "umi", write(SET, "set.csv"))


def test_loading_a_set_again_changes_nothing(kifuda, write, loaded):
    assert "6 cards added, 0 corrected, 0 unchanged" in loaded.stdout
    assert "0 cards added, 0 corrected, 6 unchanged" in kifuda("cards", "umi", write(SET)).stdout
    assert kifuda("cards", "umi").stdout.splitlines()[0] == "card: 魚A, 1"


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_fills_another_log(kifuda, loaded, tmp_path, form):
    exported, other = kifuda("cards", "umi", "--export", form).stdout_bytes, tmp_path / "other.db"
    assert kifuda("cards", "umi", "-", "--db", other, input=exported).exit_code == 0
    assert kifuda("cards", "umi", "--db", other).stdout == kifuda("cards", "umi").stdout


def test_a_bad_set_is_reported_by_line_and_makes_no_log(kifuda, write, log_path):
    path = write("name,power\na,1\nb,x\n\nc,y")
    result = kifuda("cards", "umi", path)
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == [
        f"{path}:3",
        f"{path}:5",
    ]
    assert (result.exit_code, log_path.exists()) == (1, False)


@pytest.mark.parametrize("command", ["cards", "deck"])
@pytest.mark.parametrize("content", [None, b"", b"\xff\x00\x81", b"PK\x03\x04junk"], ids=ascii)
def test_a_file_that_cannot_be_read_is_named(kifuda, write, tmp_path, command, content):
    path = tmp_path / "missing" if content is None else write(content)
    result = kifuda(command, "umi", path)
    assert result.exit_code == 1 and result.stderr.startswith(f"{path}:")


def test_a_legal_deck_as_json(kifuda, write, loaded):
    result = kifuda("deck", "umi", write(DECK), "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["tantou"], report["problems"]) == (0, None, [])
    assert report["cards"][0] == {"name": "魚A", "kind": "creature", "count": 3}


def test_every_problem_of_a_deck_is_given_and_no_log_is_made(kifuda, write, log_path):
    path = write("担当: 久慈\n佐藤\nクランケ\n金野 x2")
    result = kifuda("deck", "kds", path, "--json", "--save", "mine")
    codes = [problem["code"] for problem in json.loads(result.stdout)["problems"]]
    assert codes == ["ambiguous-kind", "unknown-card", "deck-too-small", "name-twice"]
    assert result.stderr.startswith(f"{path}:2: ")
    assert (result.exit_code, log_path.exists()) == (1, False)


def test_a_deck_is_saved_closed_with_its_owner(kifuda, write, loaded, store):
    assert kifuda("deck", "umi", write("owner: Aoi\n" + DECK), "--save", "群れ").exit_code == 0
    deck = store.decks.newest()[0]
    assert (deck.name, deck.owner, deck.size, deck.open) == ("群れ", "Aoi", 16, False)


@pytest.mark.parametrize("name", ["x" * 101, "", " ", "\udc80"], ids=range(4))
def test_a_name_that_cannot_be_saved_blames_the_option(kifuda, write, loaded, name):
    result = kifuda("deck", "umi", write(DECK), "--save", name)
    assert result.exit_code == 1 and result.stderr.startswith("--save: ")
