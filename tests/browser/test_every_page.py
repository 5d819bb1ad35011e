"""Every kind of page, on the narrowest phone that we allow for, with an empty log and in use."""

import pytest

from tests.browser.pages import check_page
from tests.sheets import sheet
from tests.tournament import Event

WHEN_EMPTY = [
    "/",
    "/tournaments",
    "/stats/kds",
    "/cards/umi",
    "/decks",
    "/new",
    "/import",
    "/sign-in",
    "/nowhere",
]


@pytest.mark.parametrize(("language", "dark"), [("en", True), ("ja", False)])
def test_at_360_pixels(organiser, visit, photograph, language, dark):
    page = visit("/sign-in", language=language, dark=dark, signed_in=True)
    page.set_viewport_size({"width": 360, "height": 640})

    def look(when, *paths):
        for number, path in enumerate(paths):
            page.goto(path)
            if path.endswith("/record"):
                page.wait_for_selector("body[data-settled=true]", state="attached")
            check_page(page)
            photograph(page, f"narrow-{language}-{when}-{number}")

    look("empty", *WHEN_EMPTY)
    event = Event(organiser)
    event.pair()
    event.do("clock", minutes=30)
    live = event.play("A play 金野")
    organiser.create(sheet("umi", "A start\nB concede"))
    of_event = (event.page + part for part in ("", "/run", "/tables/1", "?projector"))
    look("used", "/", f"/matches/{live}", f"/matches/{live}/record", "/stats/umi", *of_event)
