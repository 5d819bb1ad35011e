"""`kifuda replay`, `import`, `export` and `simulate`."""

import json

import pytest

from tests.sheets import sheet

MATCH = sheet("kds", "A play 金野\nA skill 金野\nB concede", "id: m1")
BAD_FILES = {
    "an unknown card": (sheet("kds", "A support 効果側定"), 6, "効果測定"),
    "a wrong turn": (sheet("kds", "A start\nB play 金野"), 7, "not B's"),
    "a breach": (sheet("kds", "A play 金野\nA play 徳光"), 7, "!"),
    "an unknown game": ("game: chess\n", 1, "kds"),
    "a binary file": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "not text in an encoding"),
    "an empty file": ("", 1, "empty"),
}


@pytest.mark.parametrize("command", ["replay", "import"])
@pytest.mark.parametrize("fault", BAD_FILES)
def test_bad_input_gives_the_file_the_line_and_the_cause(kifuda, write, command, fault):
    content, line, cause = BAD_FILES[fault]
    path = write(content)
    result = kifuda(command, path)
    place, _, message = result.stderr.splitlines()[0].partition(": ")
    assert (result.exit_code, result.stdout, place) == (1, "", f"{path}:{line}")
    assert cause in message


@pytest.mark.parametrize("command", ["replay", "import"])
@pytest.mark.parametrize("name", ["missing.kifuda", ""], ids=["missing", "a folder"])
def test_a_file_that_cannot_be_read(kifuda, tmp_path, command, name):
    result = kifuda(command, tmp_path / name)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{tmp_path / name}: The file cannot be read")


def test_replay_prints_an_object_a_line_and_stops_at_the_first_refusal(kifuda, write, log_path):
    result = kifuda("replay", write(MATCH * 2 + sheet("kds", "B start") + MATCH), "--json")
    winners = [json.loads(line)["result"]["winner"] for line in result.stdout.splitlines()]
    assert (result.exit_code, winners) == (1, ["A", "A"])
    assert not log_path.exists()


def test_replay_tells_the_match_from_standard_input(kifuda):
    lines = kifuda("replay", "-", input=MATCH.encode("utf-16")).stdout.strip().splitlines()
    assert (lines[0], len(lines), lines[-1]) == ("Aoi – Haru", 6, "Aoi wins (concession).")


def test_warnings_stay_out_of_the_results(kifuda, write):
    path = write(sheet("kds", "A play 武田"))
    result = kifuda("replay", path, "--json")
    assert (result.exit_code, json.loads(result.stdout)["result"]) == (0, None)
    assert result.stderr.startswith(f"{path}:6: ")


def test_a_bad_file_does_not_keep_the_others_out(kifuda, write):
    bad = write(sheet("kds", header="id: m2") + "game: chess", "bad")
    result = kifuda("import", bad, write(MATCH))
    assert result.exit_code == 1
    assert f"{bad}: Nothing from this file was stored." in result.stderr
    assert kifuda("export").stdout.count("game: kds") == 1


def test_a_known_match_is_listed_and_a_changed_one_needs_correct(kifuda, write):
    kifuda("import", write(MATCH))
    assert "already stored: m1" in kifuda("import", write(MATCH)).stdout
    changed = write(MATCH.replace("B concede", "A concede"))
    assert "--correct" in kifuda("import", changed).stderr
    assert kifuda("export").stdout.endswith("B concede\n")
    assert "1 corrected" in kifuda("import", "--correct", changed).stdout
    assert kifuda("export").stdout.endswith("A concede\n")


def test_simulated_sheets_come_out_of_a_log_as_they_went_in(kifuda):
    sheets = kifuda("simulate", "kds", "--matches", 3, "--seed", 5).stdout
    assert sheets != kifuda("simulate", "kds", "--matches", 3, "--seed", 6).stdout
    assert "3 matches stored" in kifuda("import", "-", input=sheets).stdout
    assert kifuda("export").stdout == sheets


def test_the_engine_can_play_a_simulated_match(kifuda, write):
    sheets = kifuda("simulate", "umi", "--seed", 1, "--engine").stdout
    assert " holds " in sheets and " holds " not in kifuda("simulate", "umi", "--seed", 1).stdout
    replayed = json.loads(kifuda("replay", "--json", write(sheets)).stdout)
    assert replayed["result"] and not replayed["breaches"]
