"""Matches that each bring a new card cost the log in proportion. The cards are invented."""

from contextlib import suppress

from recorder.archive import Archive
from recorder.exchange.importing import import_sheets
from recorder.upkeep.verifying import verify
from schemas.games import SHAPES
from tests.recorder.logs import carry
from tests.sheets import sheet


def sheets(numbers):
    """Each also plays the card of the one before."""
    lines = "A friend 貝{}\nA concede"
    return "\n".join(sheet("umi", lines.format(max(n - 1, 0)), f"card: 貝{n}, 1") for n in numbers)


def size(archive):
    return archive.database.rows("SELECT sum(length(payload)) FROM events")[0][0]


def test_twice_the_matches_take_about_twice_the_log(archive):
    import_sheets(archive, sheets(range(150)))
    half = size(archive)
    import_sheets(archive, sheets(range(150, 300)))
    assert size(archive) < 2.3 * half


def test_another_process_and_another_log_read_every_catalogue(archive, log_path, tmp_path):
    import_sheets(archive, sheets(range(100)))
    with Archive(log_path) as again, Archive(tmp_path / "other.db") as other:
        assert len(again.matches.get(list(archive.matches)[-1].header.id).pinned) == 99
        carry(archive, other)
        assert [len(match.pinned) for match in other.matches] == list(range(100))
        assert not list(verify(other))


def test_what_was_rolled_back_is_neither_a_base_nor_in_the_catalogue(archive):
    import_sheets(archive, sheets(range(30)))
    with suppress(InterruptedError), archive.database.transaction():
        import_sheets(archive, sheets(range(30, 33)))
        raise InterruptedError
    import_sheets(archive, sheets(range(30, 34)).replace("貝31", "蟹"))
    assert not archive.catalogue(SHAPES["umi"]).named("貝31")
    assert len(archive.catalogue(SHAPES["umi"])) == 34 and not list(verify(archive))
