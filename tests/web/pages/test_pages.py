"""The list of matches and the replay page, as the server sends them."""

import re

import pytest

from tests.sheets import sheet


def test_an_empty_list_says_what_to_do_next(spectator):
    assert "kifuda import" in spectator.get("/").text


def test_the_pages_of_the_list_hold_every_match_newest_first(spectator, kifuda, write):
    ids = [f"m{number}" for number in range(35)]
    kifuda("import", write("".join(sheet("kds", header=f"id: {each}") for each in ids)))
    pages = "".join(spectator.get(f"/?page={page}").text for page in (1, 2))
    assert re.findall(r'href="/matches/(m\d+)"', pages) == ids[::-1]


@pytest.mark.parametrize("path", ["/?page=0", "/?page=x", f"/?page={10**30}", "/matches/m1?step=x"])
def test_a_mistyped_query_still_gives_the_page(organiser, path):
    organiser.create(sheet("kds", header="id: m1"))
    assert organiser.get(path).status_code == 200


@pytest.mark.parametrize("path", ["/matches/none", "/matches/none/sheet", "/nowhere"])
def test_a_missing_page_is_a_page_with_a_way_back(spectator, path):
    response = spectator.get(path)
    assert (response.status_code, response.mimetype) == (404, "text/html")
    assert 'href="/"' in response.text


def test_the_downloaded_sheet_is_the_export(organiser, kifuda):
    organiser.create(sheet("kds", "A holds 金野\nA play 金野", "id: m1"))
    response = organiser.get("/matches/m1/sheet")
    assert response.text == kifuda("export").stdout
    assert "m1.kifuda" in response.headers["Content-Disposition"]
