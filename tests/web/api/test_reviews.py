import json
import os
import sys

import pytest

from recorder.demo.matches import fill_demo
from recorder.reviews import processes, reviews
from replay import read_matches, review
from tests.client import Client
from tests.server import wait_until
from tests.sheets import sheet
from tests.tournament import Event, refusal
from tests.web.scoring import correct
from web import create_app

MISSED = """
A start
A set academic > 10
A set skill > 15
B set skill > 18
B set academic > 10
A play 金野
A academic 金野
A end
B play 長尾
"""


@pytest.fixture
def runner():
    return processes.ProcessRunner()


def ask(client, match):
    return client.get(f"/api/matches/{match}/review")


def finished(client, match):
    wait_until(lambda: ask(client, match).status_code != 202, "the review")
    return ask(client, match)


SEAT = {
    **dict.fromkeys(("errors", "choices", "judged", "coverage"), 0),
    **dict.fromkeys(("luck", "accuracy", "lesson", "lesson_step", "went_well", "went_well_step")),
    "accuracy_needs": "choices",
    "habits": [],
    "avoided": [],
}
EMPTY = {"chances": [0.5], "decisions": [], "seats": {"A": SEAT, "B": SEAT}, "not_judged": []}
PRINT_EMPTY = f"print({json.dumps(EMPTY)!r})"


def worker(monkeypatch, code):
    monkeypatch.setattr(
        processes, "WORKER", (sys.executable, "-c", f"import os, sys, time\n{code}")
    )


def test_the_route_the_command_and_the_library_agree(organiser, spectator, kifuda, write, log_path):
    match = organiser.create(sheet("kds", MISSED))
    waiting = ask(spectator, match)
    assert (waiting.status_code, waiting.json) == (202, {"progress": 0, "ahead": 0})
    found, text = finished(spectator, match).json, spectator.get(f"/matches/{match}/sheet").text
    assert "blunder" in [each["grade"] for each in found["decisions"]]
    assert found == json.loads(kifuda("review", "--json", write(text)).stdout)
    assert found == review(next(read_matches(text))).json()
    assert found["chances"] == spectator.get(f"/_ui/matches/{match}/replay").json["chances"]
    assert "from 100% to" in kifuda("review", write(text)).stdout

    correct(organiser, match, {"amend": "A: Sora"})
    restarted = create_app(log_path)
    with restarted.extensions["kifuda"].store:
        assert ask(Client(restarted), match).json == found
    correct(organiser, match, {"replace": 7, "line": "A wait 金野"})
    assert "A wait 金野" in [each["line"] for each in finished(spectator, match).json["decisions"]]


def test_the_engine_says_nothing_until_a_match_is_open_to_the_reader(
    organiser, spectator, monkeypatch
):
    worker(monkeypatch, PRINT_EMPTY)
    event = Event(organiser, 2)
    event.pair()
    match, readers = event.play("A play 金野"), (organiser, event.scorer(), spectator)

    def answers():
        stories = [reader.get(f"/_ui/matches/{match}/replay").json for reader in readers]
        statuses = [finished(reader, match).status_code for reader in readers]
        assert [bool(story["chances"]) for story in stories] == [each == 200 for each in statuses]
        if statuses[2] != 200:  # The copy to share is a spectator's, whoever asks for it.
            assert '"chances":null' in organiser.get(f"/matches/{match}/html").text
        return statuses

    assert answers() == [409, 409, 409]
    organiser.enter(match, "B concede")
    assert answers() == [200, 403, 403]
    event.do("finish")
    assert answers() == [200, 200, 200]


@pytest.mark.parametrize(
    "crash", ["os._exit(1)", "print('{}')", "print('{\"chances\": [0.', end='')"]
)
def test_a_crash_is_told_and_loses_nothing(organiser, monkeypatch, crash):
    worker(monkeypatch, crash)
    match = organiser.create(sheet("kds", MISSED))
    failed = finished(organiser, match)
    assert (refusal(failed), failed.headers["Retry-After"]) == ((503, "review-failed"), "60")
    worker(monkeypatch, PRINT_EMPTY)
    monkeypatch.setattr(reviews, "RETRY_SECONDS", 0)
    assert finished(organiser, match).json == EMPTY


@pytest.mark.skipif(sys.platform == "win32", reason="it reads a POSIX priority")
def test_the_queue_is_bounded_and_of_low_priority_and_shows_progress(
    organiser, monkeypatch, tmp_path
):
    gate = tmp_path / "gate"
    worker(
        monkeypatch,
        f"""sys.stdin.read(); print(0.25, flush=True)
while not os.path.exists({str(gate)!r}): time.sleep(0.01)
import json; print(json.dumps({EMPTY!r} | {{"nice": os.nice(0), "pid": os.getpid()}}))""",
    )
    monkeypatch.setattr("schemas.limits.REVIEWS_WAITING", 2)
    first, second, third = (
        organiser.create(sheet("kds", f"A play {card}\nA concede"))
        for card in ("金野", "長尾", "奥村")
    )
    try:
        wait_until(lambda: ask(organiser, first).json["progress"] == 0.25, "progress")
        assert ask(organiser, second).json == {"progress": 0, "ahead": 1}
        assert refusal(ask(organiser, third)) == (503, "reviews-waiting")
    finally:
        gate.touch()
    done = finished(organiser, second).json
    assert done["nice"] >= 10 and done["pid"] != os.getpid()


def test_a_kept_review_that_is_damaged_or_cannot_be_written_is_made_again(
    organiser, monkeypatch, tmp_path
):
    worker(monkeypatch, PRINT_EMPTY)
    match = organiser.create(sheet("kds", MISSED))
    finished(organiser, match)
    (kept,) = (tmp_path / "kifuda-reviews").iterdir()
    kept.write_text('{"chances": [0.')
    assert finished(organiser, match).json == EMPTY
    kept.unlink()
    kept.mkdir()
    assert finished(organiser, match).json == EMPTY


def test_the_demos_reviews_are_ready_and_this_engines(store, organiser):
    """If this fails after a change to the engine, run `python -m tests.training.demo`."""
    fill_demo(store)
    matches = [match.header.id for match in store.matches if match.result]
    assert {ask(organiser, match).status_code for match in matches} == {200}
    found = {match: ask(organiser, match).json for match in matches}
    grades = {each["grade"] for one in found.values() for each in one["decisions"]}
    assert grades == {None, "inaccuracy", "mistake", "blunder"}
    shortest = min(matches, key=lambda match: len(found[match]["decisions"]))
    fresh = review(next(read_matches(organiser.get(f"/matches/{shortest}/sheet").text))).json()
    # Another processor may round otherwise, and so search a little differently.
    assert fresh["chances"] == pytest.approx(found[shortest]["chances"], abs=1e-3)
    for figure in ("errors", "luck", "accuracy", "judged", "coverage"):
        shipped = found[shortest]["seats"]["A"][figure]
        assert fresh["seats"]["A"][figure] == pytest.approx(shipped, abs=0.05, rel=0.05)
