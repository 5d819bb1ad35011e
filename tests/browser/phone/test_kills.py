"""A few of the kills that tests/benchmarks/bench_phone_kills.py does many of."""

from tests.browser.phone.killing import Rounds


def test_nothing_acknowledged_is_lost_or_doubled(new_device, edition, tmp_path):
    counts = Rounds(new_device(has_downloaded=True), edition, tmp_path, seed=0).play(3)
    assert counts["tapped"] > 0
