"""Statistics are the same whether a match's seats come from a block or from its rows."""

from random import Random

from recorder import seat_sets
from recorder.exchange.importing import import_sheets
from recorder.recording.commands import set_void
from recorder.storage.events import Request
from recorder.store import Store
from replay.editing.sheet_writer import write_sheets
from replay.engine.simulation import simulate


def sets_of(store):
    with store.indexer.current() as index:
        return dict(index.cards), dict(index.race)


def test_with_matches_that_changed_after_their_block_was_full(store, log_path, monkeypatch):
    monkeypatch.setattr(seat_sets, "BLOCK", 4)
    sheets = list(write_sheets(simulate("kds", 11, Random(0))))
    first = import_sheets(store, "".join(sheets[:6])).added[0]
    sets_of(store)
    set_void(store, first, True, Request())
    import_sheets(store, "".join(sheets[6:]))
    kept_up = sets_of(store)
    with Store(log_path) as again:
        assert sets_of(again) == kept_up
        assert again.database.rows("SELECT count(*) FROM seat_sets") == [(3,)]
        with again.database.transaction():
            again.database.rows("DELETE FROM seat_sets")
    with Store(log_path) as without:
        assert sets_of(without) == kept_up
