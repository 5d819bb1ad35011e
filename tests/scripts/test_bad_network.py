"""Whole simulated matches, tapped over a network that fails by lot. No step is lost or doubled."""

from collections import Counter
from random import Random

import pytest

from tests.fuzzing import TIMES
from tests.newcomer import MATCHES
from tests.scorer import header_of, lines_of
from tests.scripts.scorer import sit_down


def unreliable(page, random, counts):
    """A network that loses some requests, loses some answers, and delivers some requests twice."""

    def network(request):
        fate = random.choice(["request lost", "answer lost", "sent twice", *["sound"] * 5])
        counts[fate] += request.method == "POST"
        if fate in ("answer lost", "sent twice"):
            page.send(request)
        return None if fate.endswith("lost") else page.send(request)

    return network


@pytest.mark.parametrize("game", MATCHES)
@pytest.mark.parametrize("seed", range(TIMES))
def test_the_stored_match_is_the_one_that_was_tapped(organiser, visit, game, seed):
    match, random, counts = MATCHES[game](seed), Random(seed), Counter()
    lines = lines_of(match)
    match_id, scorer = sit_down(organiser, visit, header_of(match))
    scorer.page.network = unreliable(scorer.page, random, counts)
    ends = [at + 1 for at, line in enumerate(lines[:-1]) if line.endswith(" end")]
    for start, end in zip([0, *ends], [*ends, len(lines)], strict=True):
        if is_cut := end < len(lines) and random.random() < 0.3:
            scorer.cut()
        scorer.record(match, range(start, end))
        if end < len(lines) and random.random() < 0.3:
            for control in ("#undo", "#redo"):
                scorer.tap(control)
                scorer.settle()
        scorer.restore()
        if is_cut and random.random() < 0.5:
            scorer.page.reload()
        scorer.settle()
        assert organiser.lines(match_id) == lines[:end]
    assert len(+counts) == 4
