"""A damaged log is named as damaged, with the remedy, by whichever command meets it."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from recorder.reviews.kept import KeptReviews
from replay.analysis.review import review_key
from tests.fuzzing import TIMES
from tests.recorder.logs import tamper
from tests.sheets import sheet

WORDS = (b"applied_at", b"migration_set", b"checksum", b"NEW.number", b"created", b"tournament")


def test_a_flipped_bit_in_the_schema_gives_no_traceback(kifuda, write, log_path):
    kifuda("import", write(sheet("kds", "A start")))
    sound, random, other = log_path.read_bytes(), Random(0), write(sheet("umi"))
    with closing(sqlite3.connect(log_path)) as log:
        texts = [sql.encode() for (sql,) in log.execute("SELECT sql FROM sqlite_master") if sql]
    places = [sound.find(text) + random.randrange(len(text)) for text in texts * TIMES]
    outcomes = set()
    for place in (*places, *(sound.find(word) + 1 for word in WORDS)):
        for command in (["verify"], ["import", other], ["key"]):
            flipped = bytes([sound[place] ^ 1 << random.randrange(8)])
            log_path.write_bytes(sound[:place] + flipped + sound[place + 1 :])
            done = kifuda(*command)
            assert isinstance(done.exception, SystemExit | None), (place, command)
            outcomes.add("Restore a backup" in done.output if done.exit_code else None)
    assert outcomes - {None} == {True}


def test_a_lost_last_event_is_named_as_lost(kifuda, write, log_path):
    kifuda("import", write(sheet("kds", "A play 金野\nA skill 金野")))
    tamper(log_path, "DELETE FROM events WHERE position = (SELECT max(position) FROM events)")
    assert "it has lost 1 event" in kifuda("verify").output


@pytest.mark.parametrize(
    "lost", ["position > 7", "position BETWEEN 4 AND 6"], ids=["end", "middle"]
)
def test_a_loss_is_reported_until_it_is_accepted(kifuda, write, log_path, tmp_path, lost):
    for match in ("id: m1", "id: m2"):
        kifuda("import", write(sheet("kds", "A play 金野\nA skill 金野\nA end", match)))
    tamper(log_path, f"DELETE FROM events WHERE {lost}")
    assert "accept the loss" in kifuda("rebuild").stderr
    assert kifuda("verify").exit_code == kifuda("backup", tmp_path / "copy.db").exit_code == 1
    for other in (write(kifuda("export", "--events").stdout), log_path):
        assert "has lost" in kifuda("import", other, "--db", tmp_path / "b.db").stderr
    assert kifuda("verify", "--accept-loss").exit_code == kifuda("verify").exit_code == 0
    tamper(log_path, "DELETE FROM events WHERE position = 3")
    assert kifuda("verify").exit_code == 1


def test_the_data_page_shows_a_loss_until_its_button_is_pressed(organiser, log_path):
    organiser.create(sheet("kds", "A play 金野\nA skill 金野", "id: m1"))
    assert len(organiser.lines("m1")) == 3
    tamper(log_path, "DELETE FROM events WHERE position = (SELECT max(position) FROM events)")
    assert organiser.post("/_ui/upkeep/verify").json["code"] == "event-lost-at-end"
    assert "Accept the loss" in organiser.get("/upkeep").text
    assert organiser.post("/_ui/upkeep/accept-loss").status_code == 200
    assert "Accept the loss" not in organiser.get("/upkeep").text
    organiser.enter("m1", "A academic 金野")
    assert "is sound" in organiser.post("/_ui/upkeep/verify").json["message"]


def test_a_changed_event_cannot_be_accepted_as_a_loss(kifuda, write, log_path):
    kifuda("import", write(sheet("kds", "A play 金野\nA skill 金野")))
    tamper(log_path, "DELETE FROM events WHERE position = 3")
    assert "lacks event 2" in kifuda("verify", "--accept-loss").stderr


@pytest.mark.parametrize("spoilt", [b"{}", b"", b"\xff", b'{"seats": {"A": null}}'])
def test_a_damaged_review_is_found_and_made_again(kifuda, write, log_path, store, spoilt):
    kifuda("import", write(sheet("kds", "A start\nB concede", "id: m1")))
    kept, key = KeptReviews(log_path), review_key(store.matches.get("m1"))
    kept.put(key, spoilt)
    assert kept.get(key) is None
    assert "1 damaged review" in kifuda("verify").stdout
    assert "review" not in kifuda("verify").stdout
