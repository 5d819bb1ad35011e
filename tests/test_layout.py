"""What docs/architecture.md says of the layout, where import-linter cannot check it."""

import ast
import re
from collections import Counter
from pathlib import Path

from schemas.games import SPECS

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("schemas", "replay", "recorder", "web")
# Words that mean nothing outside one game. A review has a lesson, as KDS has.
GAME_WORDS = re.compile(
    r"tantou|instructor|academic|graduat|\bkds\b|\bumi\b|friend|deploy|creature", re.I
)


def source(*patterns):
    return [file for name in PACKAGES for each in patterns for file in (ROOT / name).rglob(each)]


def test_shared_code_has_no_word_of_any_game():
    shared = [f for f in source("*.py", "*.html") if not SPECS.keys() & f.relative_to(ROOT).parts]
    assert len(shared) > 100
    assert [
        (str(file.relative_to(ROOT)), word)
        for file in shared
        for word in GAME_WORDS.findall(file.read_text(encoding="utf-8"))
    ] == []


def test_no_two_classes_have_one_name():
    trees = [ast.parse(file.read_text(encoding="utf-8")) for file in source("*.py")]
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_tests_lie_in_the_folders_that_the_source_has():
    folders = {file.parent for name in PACKAGES for file in (ROOT / "tests" / name).rglob("*.py")}
    mirrored = [ROOT / folder.relative_to(ROOT / "tests") for folder in folders]
    assert [p for p in mirrored if not (p.is_dir() or p.with_suffix(".py").is_file())] == []
