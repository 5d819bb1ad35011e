"""A photo of any size is shrunk in the browser, and stored upright and as it looks."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.schemas.files.saved_files import saved
from tests.web.pages.test_photos import picture

FETCH_BYTES = "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"


def open_card(visit, size="phone", language="en"):
    page = visit("/cards/kds", size, language, signed_in=True)
    page.locator("[data-card='金野/instructor'] button").click()
    return page


def choose(page, content):
    file = {"name": "photo", "mimeType": "image/jpeg", "buffer": content}
    page.locator("dialog [type=file]").set_input_files(file)


def stored(page, content):
    """The picture that the site serves once the file has been chosen."""
    with page.expect_response("**/photo?*") as answer:
        choose(page, content)
    assert answer.value.ok, answer.value.text()
    (address,) = answer.value.json().values()
    return Image.open(BytesIO(bytes(page.evaluate(FETCH_BYTES, address))))


@pytest.mark.parametrize(("size", "language"), [("phone", "ja"), ("desktop", "en")])
def test_a_photo_is_stored_upright_and_as_it_looks(visit, photograph, size, language):
    page = open_card(visit, size, language)
    grey = stored(page, saved("photo-16-bit.png")).convert("L")
    assert grey.getpixel((240, 320)) == pytest.approx(128, abs=8)
    clear = stored(page, picture(form="PNG", mode="RGBA", colour=(0, 0, 0, 0)))
    assert clear.getpixel((30, 40)) == (255, 255, 255)
    turned = stored(page, saved("photo-odd-exif.jpg"))
    assert turned.size == (480, 640)
    assert turned.getpixel((475, 5)) == pytest.approx((255, 0, 0), abs=8)
    choose(page, b"This is no picture.")
    expect(page.locator("dialog .problem")).to_contain_text("JPEG")
    page.locator("dialog .problem").scroll_into_view_if_needed()
    check_page(page)
    photograph(page, f"photo-{size}-{language}")


def test_a_photo_far_past_the_servers_limit_is_shrunk_before_it_is_sent(visit):
    page = open_card(visit)
    assert stored(page, saved("photo-48-megapixels.webp")).size == (480, 360)
    assert stored(page, picture((9248, 6936), mode="L", colour=90)).size == (480, 360)
