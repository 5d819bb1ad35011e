"""The manual and what it points to cover the product, its links work, and its examples load."""

import doctest
import re
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import click
import pytest

from replay.editing.transcribe import transcribe
from replay.games.deck_check import with_broken_rules
from schemas import limits
from schemas.files.card_sets import read_card_set
from schemas.files.deck_lists import read_deck_list
from schemas.games import SPECS
from schemas.model import events
from schemas.model.cards import shipped_cards
from schemas.model.effects import effect_forms
from schemas.notation.header_lines import FIELDS
from schemas.notation.sheets import read_sheets
from schemas.wording.phrases import phrases
from web.cli import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
ENGLISH = [page for page in PAGES if not page.endswith(".ja.md")]
BLOCK = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
COMMANDS = {"kifuda": main} | {f"kifuda {name}": each for name, each in main.commands.items()}
# Besides the site's phrases, the guides quote other programs' buttons, and things to type.
NOT_OURS = {"Kifuda", "Allow Launching", "Add to Home Screen", "起動を許可する", "ホーム画面に追加"}
NOT_OURS |= {"ターミナルで開く", "プライベート", "あおい vs はる", "プレイヤー2", "？", "＋"}

every_game = pytest.mark.parametrize("spec", SPECS.values(), ids=list(SPECS))


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose_of(page):
    return BLOCK.sub("", text_of(page))


def code_in(text):
    return re.findall("`([^`]+)`", text)


def rows_of(*pages, under):
    """The rows of the tables that have a heading, as their cells from that column on."""
    for page in pages:
        for table in re.findall(r"(?:^\|.*\n)+", prose_of(page), re.MULTILINE):
            headings, _, *rows = (line[2:-2].split(" | ") for line in table.splitlines())
            if under in headings:
                yield from (row[headings.index(under) :] for row in rows)


def entries(*pages, under):
    """What the column under a heading lists, each with the rest of its row."""
    return {name: " ".join(row) for row in rows_of(*pages, under=under) for name in code_in(row[0])}


def examples(kind):
    """The code blocks opened with `kifuda`, `FORMAT cards GAME` or `FORMAT deck GAME`."""
    return [
        pytest.param(block[1].split()[-1], block[2], id=f"{page}#{number}")
        for page in PAGES
        for number, block in enumerate(BLOCK.finditer(text_of(page)), 1)
        if kind in block[1].split()
    ]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_each_of_its_options_has_help(name):
    options = [each for each in COMMANDS[name].params if isinstance(each, click.Option)]
    assert COMMANDS[name].help and [each.name for each in options if not each.help] == []


def test_every_environment_variable_is_listed():
    sources = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "web").rglob("*.py"))
    listed = entries("docs/programmer.md", under="Variable")
    assert set(re.findall("KIFUDA_[A-Z]+", sources)) == set(listed)


def test_the_pages_are_those_listed_and_the_routes_those_described(app, spectator):
    served = {
        f"{method} {re.sub('<[^>]+>', '*', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith("/_ui/")
    }
    pages = {f"GET {each}" for each in (*entries(*ENGLISH, under="Address"), "/api/openapi.json")}
    routes = {
        f"{method.upper()} {re.sub('{[^}]+}', '*', path)}"
        for path, operations in spectator.get("/api/openapi.json").json["paths"].items()
        for method, operation in operations.items()
        if method in ("get", "post") and operation.get("summary")
    }
    assert served == routes | {re.sub("(?<=[/.])[A-Z]+", "*", each) for each in pages}


def test_every_header_key_is_listed():
    assert set(FIELDS.values()) <= set(entries("docs/sheets.md", under="Key"))


@every_game
def test_every_verb_is_listed_with_its_japanese(spec):
    listed = entries("docs/sheets.md", f"docs/{spec.name}.md", under="Verb")
    verbs = spec.verbs.values()
    assert [v.name for v in verbs if v.japanese not in code_in(listed.get(v.name, ""))] == []


@every_game
def test_every_rule_option_and_way_to_win_is_listed(spec):
    page = f"docs/{spec.name}.md"
    assert set(entries(page, under="Option")) == set(spec.options)
    assert set(entries(page, under="Reason")) >= set(spec.reasons)


@every_game
def test_every_effect_is_listed_with_its_settings(spec):
    listed = {row[0].strip("`"): row[1] for row in rows_of("docs/cards.md", under="Effect")}
    explained = entries("docs/cards.md", under="Setting")
    for name, form in effect_forms(spec).items():
        assert set(code_in(listed.get(name, ""))) == set(form.settings), name
        assert set(form.settings) <= set(explained), name


@every_game
@pytest.mark.parametrize(("part", "heading"), [("triggers", "Trigger"), ("keywords", "Keyword")])
def test_every_trigger_and_keyword_is_listed(spec, part, heading):
    names = {name for kind in spec.kinds.values() for name in getattr(kind, part)}
    assert names <= set(entries("docs/cards.md", under=heading))


@pytest.mark.parametrize("module", [events, limits], ids=["event types", "limits"])
def test_each_constant_that_the_manual_points_to_has_a_comment(module):
    lines = Path(module.__file__).read_text(encoding="utf-8").splitlines()
    constants = [pair for pair in pairwise(lines) if re.match(r'[A-Z_]+ = ["\d]', pair[1])]
    assert len(constants) > 30
    assert [own for above, own in constants if "#" not in own and above[:1] != "#"] == []


def test_the_manual_is_short():
    prose = " ".join(map(prose_of, (*ENGLISH, "CHANGELOG.md")))
    assert sum(bool(re.search(r"\w", word)) for word in prose.split()) <= 22_000


@pytest.mark.parametrize("page", [page for page in PAGES if page.endswith(".ja.md")])
def test_a_guide_and_its_translation_quote_buttons_as_the_site_words_them(page):
    english = re.findall(r"\*\*([A-Z].*?)\*\*", prose_of(page.replace(".ja", "")))
    for language, quoted in (("en", english), ("ja", re.findall("「(.+?)」", prose_of(page)))):
        labels = {re.sub("{.*?}", "1", each).strip("…▾ ") for each in phrases(language).values()}
        assert {each.strip("…") for each in quoted} - labels - NOT_OURS == set()


def anchors_of(page):
    headings = re.findall("^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES[1:] if f"]({page})" not in text_of("README.md")] == []


def test_there_are_examples_of_each_kind():
    """A change to how blocks are opened must not leave the tests below with nothing to load."""
    assert all(examples(kind) for kind in ("kifuda", "cards", "deck"))


@pytest.mark.parametrize(("_", "text"), examples("kifuda"))
def test_a_sheet_example_replays(_, text):
    for sheet in read_sheets(text):
        warnings = [warning.message.code for warning in transcribe(sheet).warnings]
        assert warnings == (["sheet-needs-repair"] if "\n~" in text else [])


@pytest.mark.parametrize(("game", "text"), examples("cards"))
def test_a_card_file_example_loads(game, text):
    assert read_card_set(shipped_cards(SPECS[game]), text).warnings == []


@pytest.mark.parametrize(("game", "text"), examples("deck"))
def test_a_deck_list_example_is_legal(game, text):
    cards = shipped_cards(SPECS[game])
    deck = with_broken_rules(cards, read_deck_list(cards, text))
    assert (deck.problems, deck.warnings) == ([], [])


def test_the_librarys_examples_give_what_they_show(kifuda, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (command, file), *_ = re.findall("`kifuda (simulate .*) > (.*?)`", text_of("docs/library.md"))
    write(kifuda(*command.split()).stdout, file)
    flags = doctest.NORMALIZE_WHITESPACE
    tried = doctest.testfile(
        str(ROOT / "docs/library.md"), False, optionflags=flags, encoding="utf-8"
    )
    assert (tried.failed, tried.attempted > 10) == (0, True)


@pytest.mark.parametrize("package", ["schemas", "replay", "recorder", "web"])
def test_every_public_name_is_listed(package):
    listed = {name.partition("(")[0] for name in code_in(prose_of("docs/library.md"))}
    assert {f"{package}.{name}" for name in import_module(package).__all__} <= listed


@pytest.mark.parametrize("name", ["recorder.Log", "replay.Match", "replay.Step", "replay.Position"])
def test_the_librarys_members_are_those_listed(name):
    package, title = name.split(".")
    kind = getattr(import_module(package), title)
    members = {each for each in (*vars(kind), *kind.__annotations__) if each[0] != "_"}
    listed = {each.partition("(")[0] for each in entries("docs/library.md", under=f"`{title}`")}
    assert members == listed - {"==", "hash"}
