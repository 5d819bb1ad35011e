"""Statistics are the same whether a match's seats come from a block or from its rows."""

from random import Random

from recorder import seat_sets
from recorder.archive import Archive
from recorder.exchange.importing import import_sheets
from recorder.recording.commands import set_void
from recorder.storage.events import Request
from replay.editing.sheet_writer import write_sheets
from replay.engine.simulation import simulate


def sets_of(archive):
    with archive.indexer.current() as index:
        return dict(index.cards), dict(index.race)


def test_with_matches_that_changed_after_their_block_was_full(archive, log_path, monkeypatch):
    monkeypatch.setattr(seat_sets, "BLOCK", 4)
    sheets = list(write_sheets(simulate("kds", 11, Random(0))))
    first = import_sheets(archive, "".join(sheets[:6])).added[0]
    sets_of(archive)
    set_void(archive, first, True, Request())
    import_sheets(archive, "".join(sheets[6:]))
    kept_up = sets_of(archive)
    with Archive(log_path) as again:
        assert sets_of(again) == kept_up
        assert again.database.rows("SELECT count(*) FROM seat_sets") == [(3,)]
        with again.database.transaction():
            again.database.rows("DELETE FROM seat_sets")
    with Archive(log_path) as without:
        assert sets_of(without) == kept_up
