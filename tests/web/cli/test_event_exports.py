"""`kifuda export --events`, and importing what it prints, as it is saved or spoilt."""

import codecs
import json

import pytest

from recorder.storage.events import encode
from recorder.storage.rows import EventRow
from tests.recorder.logs import OPENING, events_in, stored, tamper


@pytest.fixture
def export(store, kifuda):
    stored(store, f"{OPENING} # 良い手", "id: m1")
    stored(store, header="id: m2")
    return kifuda("export", "--events").stdout


@pytest.fixture
def into_other(kifuda, write, tmp_path):
    return lambda content: kifuda("import", write(content, "log.jsonl"), "--db", tmp_path / "b.db")


def lines_of(text):
    return text.splitlines(keepends=True)


def test_each_line_is_one_event(export, log_path):
    lines = list(map(json.loads, export.splitlines()))
    assert len(lines) == lines[0]["total"] == len(events_in(log_path))
    assert [line["payload"]["id"] for line in lines if line["type"] == "opened"] == ["m1", "m2"]


def test_it_holds_no_access_key(store, kifuda, export):
    assert store.access.organiser_key() not in kifuda("export", "--events").stdout


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
        lambda text: (text + text).encode(),
        lambda text: "\n".join(json.dumps(json.loads(line)) for line in text.splitlines()).encode(),
    ],
    ids=[
        "plain",
        "BOM",
        "PowerShell",
        "no last newline",
        "blank lines",
        "twice",
        "re-spaced",
    ],
)
def test_however_it_was_saved_it_gives_the_same_log(export, into_other, kifuda, tmp_path, saved):
    assert "2 new matches" in into_other(saved(export)).stdout
    assert kifuda("export", "--events", "--db", tmp_path / "b.db").stdout == export
    assert "0 events stored" in into_other(export).stdout


def test_it_can_be_piped(export, kifuda, tmp_path):
    result = kifuda("import", "-", "--db", tmp_path / "b.db", input=export.encode())
    assert "2 new matches" in result.stdout


def resealed(text, change):
    """The export with some events changed, and checksums that agree with the change."""
    lines, previous = [], b""
    for line in map(json.loads, text.splitlines()):
        change(line)
        binary = {
            k: bytes.fromhex(line[k]) if k in line else None for k in ("stream", "key", "request")
        }
        columns = line | binary | {"payload": encode(line["payload"])}
        row = EventRow._make(columns[name] for name in EventRow._fields)
        previous = row.checksum(previous if row.number > 1 else b"")
        lines.append(json.dumps(line | {"checksum": previous.hex()}))
    return "\n".join(lines)


def changing(kind, **changes):
    return lambda text: resealed(text, lambda line: line["type"] == kind and line.update(changes))


@pytest.mark.parametrize(
    ("spoil", "line", "cause"),
    [
        (lambda text: text.replace("良い手", "悪い手"), 7, "checksum"),
        (lambda text: "".join(lines_of(text)[:-2]), 10, "lacks 2 lines"),
        (lambda text: text[:-30], 12, "cut short"),
        (lambda text: "".join(lines_of(text)[:3] + lines_of(text)[4:]), 4, "is missing"),
        (lambda text: text.encode("cp932", "replace"), 1, "another encoding"),
        (lambda text: text.replace('"format":3', '"format":4'), 1, "newer Kifuda"),
        (lambda text: text + "[" * 100_000, 13, "not an exported event"),
        (lambda text: '{"game": "kds"}', 1, "not an exported event"),
        (lambda text: "".join(lines_of(text)[1:]), 1, "in neither log"),
        (changing("noted", version=2), 2, "newer Kifuda"),
        (changing("noted", type="sung"), 2, "sung"),
        (changing("noted", payload={"text": 5}), 2, "text"),
        (changing("noted", type="amended", payload={"A": {"name": ""}}), 2, "name"),
        (
            changing("acted", payload={"seat": "A", "verb": "play", "args": [{"name": ""}]}),
            2,
            "args",
        ),
        (
            changing("noted", type="replaced", payload={"step": 99, "seat": "A", "verb": "end"}),
            2,
            "in neither log",
        ),
        (
            changing("noted", type="renamed", payload={"player": "a", "name": "b"}),
            2,
            "in neither log",
        ),
    ],
)
def test_a_spoilt_export_is_refused_whole_at_its_line(
    export, into_other, tmp_path, spoil, line, cause
):
    result = into_other(spoil(export))
    assert result.exit_code == 1
    assert f"log.jsonl:{line}: " in result.stderr and cause in result.stderr
    assert events_in(tmp_path / "b.db") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_cut_at_any_byte_is_called_cut_short(export, into_other, encoding):
    content = export.encode(encoding)
    in_a_character = content.index("良".encode(encoding).removeprefix(codecs.BOM_UTF16)) + 1
    for end in (8, 41, 900, in_a_character, len(content) - 7):
        assert "cut short" in into_other(content[:end]).stderr, end


def test_a_log_itself_can_be_imported_and_is_left_as_it_was(
    export, store, kifuda, log_path, tmp_path
):
    kifuda("backup", backup := tmp_path / "backup.db")
    before = backup.read_bytes()
    for number, source in enumerate((backup, log_path)):
        assert "2 new matches" in kifuda("import", source, "--db", tmp_path / f"{number}.db").stdout
        assert kifuda("export", "--events", "--db", tmp_path / f"{number}.db").stdout == export
    assert backup.read_bytes() == before
    assert not list(tmp_path.glob("*.partial*"))


def test_what_is_sound_of_a_damaged_log_is_saved(export, kifuda, log_path, tmp_path):
    tamper(log_path, "UPDATE events SET payload = '{}' WHERE type = 'noted'")
    result = kifuda("import", log_path, "--db", tmp_path / "b.db")
    assert "damaged at event 6" in result.stderr
    assert len(events_in(tmp_path / "b.db")) == len(events_in(log_path)) - 1


def test_a_conflict_is_reported_shown_and_settled(kifuda, write, tmp_path):
    other = ("--db", tmp_path / "b.db")
    header = "game: kds\nid: m1\nA: East\nB: West\nfirst: A\n"
    kifuda("import", write(f"{header}A play 金野"))
    kifuda("import", write(f"{header}A play 徳光"), *other)
    assert kifuda("conflicts").stdout == "There are no conflicts.\n"

    result = kifuda("import", write(kifuda("export", "--events", *other).stdout))
    assert (result.exit_code, "Match East – West (m1)" in result.stderr) == (0, True)
    listed = kifuda("conflicts").stdout
    assert listed.endswith("Not settled.\n  < A play 金野\n  > A play 徳光\n")
    conflict = listed.split()[0]
    assert kifuda("conflicts", conflict).stdout == kifuda("export", *other).stdout
    assert kifuda("conflicts", "--keep", "theirs").exit_code == 2
    kifuda("conflicts", conflict, "--keep", "theirs")
    assert kifuda("export").stdout == kifuda("export", *other).stdout
    assert kifuda("conflicts", conflict).exit_code == 1
