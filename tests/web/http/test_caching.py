"""ETags and compression, which keep a hall full of polling phones cheap."""

import gzip

import pytest

from tests.sheets import sheet

PATHS = ["/", "/matches/m1", "/matches/m1/sheet", "/api/matches/m1"]


@pytest.fixture(autouse=True)
def match(organiser):
    organiser.create(sheet("kds", "A play 金野\nA skill 金野", "id: m1"))


def poll(client, path, earlier):
    return client.get(path, **{"If-None-Match": earlier.headers["ETag"]})


@pytest.mark.parametrize("path", PATHS)
def test_an_etag_holds_until_the_match_changes(organiser, spectator, path):
    first = spectator.get(path)
    unchanged = poll(spectator, path, first)
    assert (unchanged.status_code, unchanged.data) == (304, b"")
    organiser.enter("m1", "A end")
    assert poll(spectator, path, first).status_code == 200


def test_a_correction_by_another_program_changes_the_etag(spectator, kifuda, write):
    first = spectator.get("/api/matches/m1")
    kifuda("import", "--correct", write(sheet("kds", "A play 金野\nA academic 金野", "id: m1")))
    assert poll(spectator, "/api/matches/m1", first).json["steps"][2]["line"] == "A academic 金野"


def test_one_audiences_answer_never_serves_another(organiser, spectator):
    response = organiser.get("/api/matches/m1")
    assert poll(spectator, "/api/matches/m1", response).status_code == 200
    assert response.cache_control.private and response.cache_control.no_cache
    assert {"Authorization", "Cookie", "Accept-Language"} <= set(response.vary)


def test_a_page_is_compressed_for_those_who_ask(spectator):
    plain = spectator.get("/matches/m1")
    packed = spectator.get("/matches/m1", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    # A strong ETag would promise that the two are the same bytes (RFC 9110, 8.8.3).
    assert packed.headers["ETag"] == plain.headers["ETag"]
    assert packed.headers["ETag"].startswith("W/")
