"""Matches that each bring a new card cost the log in proportion. The cards are invented."""

from contextlib import suppress

from recorder.exchange.importing import import_sheets
from recorder.store import Store
from recorder.upkeep.verifying import verify
from schemas.games import SPECS
from tests.recorder.logs import carry
from tests.sheets import sheet


def sheets(numbers):
    """Each also plays the card of the one before."""
    lines = "A friend 貝{}\nA concede"
    return "\n".join(sheet("umi", lines.format(max(n - 1, 0)), f"card: 貝{n}, 1") for n in numbers)


def size(store):
    return store.database.rows("SELECT sum(length(payload)) FROM events")[0][0]


def test_twice_the_matches_take_about_twice_the_log(store):
    import_sheets(store, sheets(range(150)))
    half = size(store)
    import_sheets(store, sheets(range(150, 300)))
    assert size(store) < 2.3 * half


def test_another_process_and_another_log_read_every_catalogue(store, log_path, tmp_path):
    import_sheets(store, sheets(range(100)))
    with Store(log_path) as again, Store(tmp_path / "other.db") as other:
        assert len(again.matches.get(list(store.matches)[-1].header.id).pinned) == 99
        carry(store, other)
        assert [len(match.pinned) for match in other.matches] == list(range(100))
        assert not list(verify(other))


def test_what_was_rolled_back_is_neither_a_base_nor_in_the_catalogue(store):
    import_sheets(store, sheets(range(30)))
    with suppress(InterruptedError), store.database.transaction():
        import_sheets(store, sheets(range(30, 33)))
        raise InterruptedError
    import_sheets(store, sheets(range(30, 34)).replace("貝31", "蟹"))
    assert not store.catalogue(SPECS["umi"]).named("貝31")
    assert len(store.catalogue(SPECS["umi"])) == 34 and not list(verify(store))
