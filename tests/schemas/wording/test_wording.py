import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from schemas.games import SPECS
from schemas.model.header import REASONS
from schemas.wording.messages import say, term
from schemas.wording.phrases import LANGUAGES, phrases, read_wording, word, wording_files

ROOT = Path(__file__).resolve().parents[3]
ENTRIES = [entry for file in wording_files() for entry in read_wording(file)]
STYLE = re.compile(r"|player|or|sentences|\+|[^|]+\|[^|]+")


def blanks(phrase):
    return [part[1:] for part in Formatter().parse(phrase) if part[1] is not None]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def calls(package, *functions):
    """Each call that gives one of the functions a literal code: the place, code and call."""
    for path in sorted((ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions:
                for code in literals(node.args[0]) if node.args else ():
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", code, node


def test_no_code_is_worded_twice():
    assert [code for code, times in Counter(code for code, _ in ENTRIES).items() if times > 1] == []


def test_every_entry_has_both_languages_and_nothing_else():
    assert [code for code, entry in ENTRIES if set(entry) != set(LANGUAGES)] == []
    assert [code for code, entry in ENTRIES if not all(entry.values())] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_blank_is_well_formed(language):
    assert [
        (code, name)
        for code, phrase in phrases(language).items()
        for name, style, conversion in blanks(phrase)
        if not name.isidentifier() or not STYLE.fullmatch(style) or conversion
    ] == []


@pytest.mark.parametrize("package", ["schemas", "replay", "recorder", "web"])
def test_every_literal_code_is_worded(package):
    used = [(place, code) for place, code, _ in calls(package, "say", "Refusal")]
    used += [(place, f"word.{code}") for place, code, _ in calls(package, "term")]
    assert [(place, code) for place, code in used if code not in phrases("en")] == []


@pytest.mark.parametrize("package", ["schemas", "replay", "recorder", "web"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_blank_of_a_literal_code_is_given_a_value(package, language):
    unfilled = []
    for place, code, call in calls(package, "say", "Refusal"):
        given = {keyword.arg for keyword in call.keywords}
        wanted = {name for name, _, _ in blanks(phrases(language).get(code, ""))}
        if None not in given and wanted - given:
            unfilled.append((place, code, wanted - given))
    assert unfilled == []


@pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)
def test_every_word_of_a_games_notation_is_worded(spec):
    words = [*spec.zones, *spec.kinds, *spec.tracks, *spec.reasons, *REASONS, *spec.answers]
    words += [each for kind in spec.kinds.values() for each in (*kind.stats, *kind.keywords)]
    assert [each for each in words if term(each).code not in phrases("en")] == []


def test_a_blank_can_name_a_player_and_count_a_noun():
    def drew(count):
        return word(say("told.drew", seat="A", count=count), "en", {"A": "Aoi"})

    assert (drew(1), drew(2)) == ("Aoi draws 1 card.", "Aoi draws 2 cards.")


def test_a_list_is_joined_as_its_language_would():
    hint = say("did-you-mean", names=["a", "b", "c"])
    assert "a, b or c" in word(hint, "en")
    assert "a、b、c" in word(hint, "ja")
