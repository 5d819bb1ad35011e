"""The file that takes a match home."""

import json
import re

import pytest

from recorder.demo.matches import fill_demo
from tests.server import wait_until
from tests.studied import KDS, awaited
from tests.tournament import Event, refusal, stored


def copy_of(client, match, copy):
    awaited(client, f"/_ui/matches/{match}/copy?copy={copy}")
    return client.get(f"/matches/{match}/html?copy={copy}")


def story_in(answer):
    return json.loads(re.search('id="story">(.*?)</script>', answer.text)[1])


def with_secrets(a, b):
    lines = f"A holds 金野, {a}  # {a}!\nB holds {b}"
    lists = f"id: same\ndeck A: 金野, {a} x19\ndeck B: 長尾, {b} x19\nfirst:"
    return KDS.replace("A holds 金野, 長尾", lines).replace("first:", lists)


def test_each_copy_has_only_its_own_secrets_and_says_so(organiser, spectator):
    match = organiser.create(with_secrets("寺島", "浜田"))
    stored(organiser.post(f"/api/matches/{match}/variations", step=1, lines=["A play 寺島"]))
    copies = {copy: copy_of(spectator, match, copy) for copy in ("A", "B", "share")}
    named = {k: {*re.findall("寺島|浜田", str(story_in(each)))} for k, each in copies.items()}
    assert named == {"A": {"寺島"}, "B": {"浜田"}, "share": set()}
    assert all(story_in(each)["study"]["errors"] for each in copies.values())
    assert "Aoi&#39;s own copy" in copies["A"].text and "A copy to share." in copies["share"].text
    assert "private-A" in copies["A"].headers["Content-Disposition"]
    assert spectator.get(f"/matches/{match}/html").text == copies["share"].text
    assert refusal(spectator.get(f"/_ui/matches/{match}/copy?copy=C")) == (422, "unknown-copy")


def test_a_download_does_not_wait_for_its_review_but_starts_it(organiser):
    path = f"/matches/{organiser.create(KDS)}/html"
    early = organiser.get(path)
    assert story_in(early)["study"] is None and "Its review was not ready" in early.text
    wait_until(lambda: story_in(organiser.get(path))["study"], "the review")


def test_a_copy_has_its_makers_lines_within_its_size_and_counts_the_rest(organiser, spectator):
    match = organiser.create(with_secrets("寺島", "浜田"))
    for _ in range(6):
        lines = ["A set skill > 1"] * 400
        stored(organiser.post(f"/api/matches/{match}/variations", step=1, lines=lines))
    own = copy_of(organiser, match, "A")
    assert {bool(each["line"]) for each in story_in(own)["branches"]} == {True, False}
    assert len(own.data) < 500_000
    assert "6 saved lines" in copy_of(spectator, match, "A").text


def test_no_chance_or_advice_in_a_copy_rests_on_a_secret_that_it_lacks(organiser):
    ids = [organiser.create(with_secrets(*pair)) for pair in (("寺島", "浜田"), ("寺島", "奥村"))]

    def stories(copy):
        return [story_in(copy_of(organiser, each, copy)) | {"id": ""} for each in ids]

    assert [one == other for one, other in map(stories, ("share", "A", "B"))] == [True, True, False]


def test_a_closed_match_gives_a_spectator_no_secret_under_any_name(organiser, spectator):
    event = Event(organiser, 2)
    event.pair()
    match = event.play("A holds 寺島", "A play 金野", "B concede")
    for copy in ("A", "B", "share"):
        story = story_in(copy_of(spectator, match, copy))
        assert ("寺島" in str(story), story["study"], story["chances"]) == (False, None, None)
    assert "寺島" in str(story_in(copy_of(organiser, match, "A")))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_longest_matches_of_the_demo_are_under_500_kb(store, organiser, monkeypatch, language):
    """With the whole match's review, which is ready, and at least as long as any copy's."""
    fill_demo(store)
    monkeypatch.setattr("replay.match.replayed.ReplayedMatch.copy_for", lambda match, *_: match)
    for game in ("kds", "umi"):
        over = (each for each in store.matches if each.result and not each.is_sealed)
        matches = [each for each in over if each.header.game == game]
        longest = max(matches, key=lambda each: len(each.frames))
        page = organiser.get(f"/matches/{longest.header.id}/html?lang={language}")
        assert story_in(page)["study"] and len(page.data) < 500_000
