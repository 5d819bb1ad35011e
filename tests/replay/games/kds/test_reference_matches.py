import pytest

from replay import replay_sheets
from tests.references import KDS_FILES, kds_expected, kds_text, needs_references, unordered


@needs_references
@pytest.mark.parametrize(("name", "count"), KDS_FILES.items())
def test_every_turn_equals_the_other_engines(name, count):
    replays = list(replay_sheets(kds_text(name)))
    assert len(replays) == count
    for number, (ours, theirs) in enumerate(zip(replays, kds_expected(name), strict=True), 1):
        assert unordered({key: ours[key] for key in theirs}) == unordered(theirs), f"match {number}"
        assert ours["breaches"] == []
