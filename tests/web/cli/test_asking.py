"""A command that would overwrite or double something asks, or takes --yes."""

import pytest

from schemas.games import SPECS
from tests.sheets import sheet

FIRST = sheet("kds", "A play 金野\nA skill 金野\nA end\nB concede")
EDITED = FIRST.replace("A skill", "A academic")
BARE = "card: 金野, instructor, 1, 4"
FISH = "name,power\n" + "".join(f"魚{letter},1\n" for letter in "ABCDEFG")
DECK = "".join(f"魚{letter} x3\n" for letter in "ABCDE") + "魚F\n"


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr("web.cli.terminal.can_ask", lambda: True)


def lessons(store):
    return [match.frames[2].step.action.verb for match in store.matches]


def test_with_no_terminal_an_edited_sheet_is_refused_with_both_options(kifuda, write, store):
    kifuda("import", write(FIRST))
    result = kifuda("import", write(EDITED), input="y\n")
    assert result.exit_code == 1
    assert "--yes" in result.stderr and "--correct" in result.stderr
    assert lessons(store) == ["skill"]


@pytest.mark.parametrize(
    ("option", "stored"), [("--correct", ["academic"]), ("--yes", ["skill", "academic"])]
)
def test_an_option_answers_for_an_edited_sheet(kifuda, write, store, option, stored):
    kifuda("import", write(FIRST))
    assert kifuda("import", "-", option, input=EDITED).exit_code == 0
    assert lessons(store) == stored


@pytest.mark.parametrize(
    ("typed", "code", "stored"),
    [("ｙ\n", 0, ["academic"]), ("n\nはい\n", 0, ["skill", "academic"]), ("\n\n", 1, ["skill"])],
)
@pytest.mark.usefixtures("at_a_terminal")
def test_a_terminal_is_asked_about_an_edited_sheet(kifuda, write, store, typed, code, stored):
    kifuda("import", write(FIRST))
    assert kifuda("import", write(EDITED), input=typed).exit_code == code
    assert lessons(store) == stored


def test_a_changed_sheet_with_an_id_is_told_of_the_option(kifuda, write):
    kifuda("import", write(sheet("kds", header="id: m1\nresult: A")))
    assert "--correct" in kifuda("import", write(sheet("kds", header="id: m1\nresult: B"))).stderr


def test_a_card_line_that_drops_an_effect_is_told_by_replay_and_import(kifuda, write, store):
    path = write(sheet("kds", "A play 金野", BARE))
    runs = [kifuda("replay", path), kifuda("import", path), kifuda("import", path, "--yes")]
    assert [run.exit_code for run in runs] == [0, 1, 0]
    assert all("金野 loses its effect" in run.stderr for run in runs)
    assert len(store.matches) == 1


def test_a_card_file_replaces_a_card_only_when_told_to(kifuda, write, store):
    def has_effect():
        return bool(store.catalogue(SPECS["kds"]).find("金野").script)

    refused = kifuda("cards", "kds", write(BARE))
    assert (refused.exit_code, has_effect()) == (1, True)
    assert "金野: loses its effect" in refused.stderr and "--yes" in refused.stderr
    assert (kifuda("cards", "kds", write(BARE), "--yes").exit_code, has_effect()) == (0, False)


def test_a_deck_saved_again_under_its_name_is_one_deck(kifuda, write, store):
    def save(text, *options):
        code = kifuda("deck", "umi", write(text), "--save", "群れ", *options).exit_code
        return code, [deck.version for deck in store.decks.newest() if deck.name == "群れ"]

    kifuda("cards", "umi", write(FISH))
    changed = DECK.replace("魚F", "魚G")
    assert [save(DECK), save(DECK), save(changed)] == [(0, [1]), (0, [1]), (1, [1])]
    assert save(changed, "--yes") == (0, [2])
    assert save("owner: Haru\n" + DECK) == (0, [1, 2])
