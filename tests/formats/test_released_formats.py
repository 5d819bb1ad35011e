"""Each numbered folder holds what a release stored, and the answers that it must always give.

If a test here fails, mend the code or add a migration. The folders are never edited.
"""

import json
import shutil
from pathlib import Path

import pytest

from recorder.exchange.event_files import FORMAT
from recorder.store import Store
from schemas.games import SPECS
from schemas.validation.events import payload_schemas
from tests.client import Client
from tests.formats.answers import answer_to, within
from tests.recorder.logs import events_in, outside

FOLDERS = [Path(__file__).with_name(str(number)) for number in range(1, FORMAT + 1)]


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"format {folder.name}")
def folder(request):
    return request.param


@pytest.fixture
def answers(folder):
    return json.loads((folder / "answers.json").read_bytes())


@pytest.fixture
def old_log(folder, log_path):
    """Ask for this before the site, which then opens it."""
    return shutil.copy(folder / "log.db", log_path)


def assert_gives(app, answers):
    assert answers
    for question, frozen in answers.items():
        assert within(frozen, answer_to(app, question)) == frozen, question


def replays_in(answers):
    """As sheets keep them: with the corrections made, and so with fewer events."""
    lost = ("head", "unconfirmed")
    return {
        question: {key: value for key, value in answer.items() if key not in lost}
        for question, answer in answers.items()
        if question.startswith("organiser") and "turns" in answer
    }


def test_the_log_opens_whole(old_log, app, answers, kifuda):
    assert kifuda("verify").exit_code == 0
    assert_gives(app, answers)


def test_the_log_gives_the_same_after_a_rebuild(old_log, kifuda, answers, request):
    assert kifuda("rebuild").exit_code == 0
    assert_gives(request.getfixturevalue("app"), answers)


@pytest.mark.parametrize("command", ["import log.db", "import events.jsonl", "restore log.db"])
def test_a_new_log_takes_all_of_it(command, folder, kifuda, answers, request, tmp_path):
    verb, name = command.split()
    (tmp_path / "given").mkdir()
    assert kifuda(verb, shutil.copy(folder / name, tmp_path / "given")).exit_code == 0
    assert_gives(request.getfixturevalue("app"), answers)


def test_exported_sheets_give_the_same_replays(folder, app, kifuda, answers):
    assert kifuda("import", folder / "exported.kifuda").exit_code == 0
    assert_gives(app, replays_in(answers))


def test_typed_sheets_get_the_same_ids_and_replays(folder, app, kifuda, answers):
    assert kifuda("import", folder / "typed.kifuda").exit_code == 0
    ids = [match.header.id for match in app.extensions["kifuda"].store.matches]
    questions, replays = [f"organiser /api/matches/{each}" for each in ids], replays_in(answers)
    for question in questions:
        del replays[question]["players"]  # Some were renamed afterwards.
    assert_gives(app, {question: replays[question] for question in questions})


@pytest.mark.parametrize("name", ["typed.kifuda", "exported.kifuda", "events.jsonl"])
def test_nothing_is_stored_twice(old_log, folder, kifuda, name):
    with Store(old_log):  # Any migration is done first.
        before = events_in(old_log)
    assert kifuda("import", folder / name).exit_code == 0
    assert events_in(old_log) == before


def scorers_key(folder, log_path):
    """From format 3 on, the log has only its hash."""
    if (folder / "scorer.key").exists():
        return (folder / "scorer.key").read_text(encoding="ascii")
    with outside(log_path) as log:
        [(key,)] = log.execute("SELECT secret FROM access_keys WHERE scope = 'match:corrected'")
    return key


def test_a_scorer_can_retry_and_carry_on(old_log, folder, request):
    key = scorers_key(folder, old_log)
    scorer = Client(request.getfixturevalue("app"), key)
    assert scorer.send("corrected", line="A play 金野", key="frozen-key").status_code == 200
    scorer.enter("corrected", "B end")


def test_every_event_type_and_verb_is_frozen():
    lines = (FOLDERS[-1] / "events.jsonl").read_bytes().splitlines()
    types, verbs, game = set(), set(), ""
    for event in map(json.loads, lines):
        game = event["payload"].get("game", game)
        types.add(event["type"])
        verbs.add((game, event["payload"].get("verb")))
    for spec in SPECS.values():
        assert payload_schemas(spec).keys() <= types
        assert {(spec.name, verb) for verb in spec.verbs} <= verbs
