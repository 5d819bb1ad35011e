"""Naming a log, and `kifuda verify`, `rebuild` and `backup`."""

import pytest

from tests.recorder.logs import outside, tamper
from tests.sheets import sheet

MATCH = sheet("kds", "A play 金野\nB concede", "id: m1")


@pytest.fixture
def filled(kifuda, write):
    kifuda("import", write(MATCH))


def test_db_outranks_the_environment_before_or_after_the_command(kifuda, write, tmp_path, log_path):
    kifuda("--db", tmp_path / "named.db", "import", write(MATCH))
    assert "1 match" in kifuda("verify", "--db", tmp_path / "named.db").stdout
    assert not log_path.exists()


@pytest.mark.parametrize("command", ["import -", "export", "verify", "rebuild", "backup copy.db"])
def test_a_file_that_is_not_a_log_is_named_and_left_alone(kifuda, write, command):
    path = write(MATCH)
    result = kifuda(*command.split(), "--db", path, input=MATCH)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{path}: This is not a Kifuda log")
    assert path.read_bytes() == MATCH.encode()


@pytest.mark.parametrize("command", ["import -", "verify", "serve --demo"])
def test_a_folder_is_not_a_log(kifuda, tmp_path, command):
    result = kifuda(*command.split(), "--db", tmp_path, input=MATCH)
    assert result.exit_code == 1
    assert str(tmp_path / "kifuda.db") in result.stderr


@pytest.mark.parametrize("command", ["import -", "verify"])
def test_a_name_that_no_file_can_have(kifuda, tmp_path, command):
    result = kifuda(*command.split(), "--db", tmp_path / ("x" * 300), input=MATCH)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    "command", ["verify", "rebuild", "backup copy.db", "export", "export --events"]
)
def test_a_missing_or_empty_file_is_never_called_a_sound_log(kifuda, log_path, command):
    assert kifuda(*command.split()).exit_code == 1
    assert not log_path.exists()
    log_path.touch()
    assert kifuda(*command.split()).exit_code == 1
    assert log_path.read_bytes() == b""


def test_rebuild_mends_what_verify_finds_in_the_tables(kifuda, filled, log_path):
    with outside(log_path) as other:
        other.execute("UPDATE matches SET winner = 'B'")
    result = kifuda("verify")
    assert result.exit_code == 1 and "kifuda rebuild" in result.stderr
    assert kifuda("rebuild").exit_code == kifuda("verify").exit_code == 0


@pytest.mark.parametrize("command", ["verify", "rebuild", "export"])
@pytest.mark.parametrize("damage", [("金野", "金田"), ("seat", "seal"), ('"A"', '"B"')], ids=str)
def test_a_damaged_event_is_reported_not_replayed(kifuda, filled, log_path, command, damage):
    tamper(log_path, f"UPDATE events SET payload = replace(payload, '{damage[0]}', '{damage[1]}')")
    result = kifuda(command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{log_path}: ") and "backup" in result.stderr


@pytest.mark.parametrize(
    "damage", [b"CREATE \xffABLE events", b"CREATE TABLE evemts"], ids=["bytes", "name"]
)
def test_a_damaged_schema_is_reported(kifuda, filled, log_path, damage):
    log_path.write_bytes(log_path.read_bytes().replace(b"CREATE TABLE events", damage))
    assert "damaged" in kifuda("verify").stderr


def test_a_backup_restores(kifuda, filled, tmp_path):
    copy = tmp_path / "copy.db"
    assert kifuda("backup", copy).exit_code == 0
    assert kifuda("verify", "--db", copy).stdout == "The log is sound: 1 match.\n"
    assert kifuda("export", "--db", copy).stdout == kifuda("export").stdout
    assert kifuda("backup", copy).stderr.startswith(f"{copy}: A file is already there")
