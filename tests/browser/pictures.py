"""Reads what a page has put into the pictures that it makes."""

import io

from PIL import Image

# A poster is never on the page, so its text is noted as it is turned into an image.
NOTE_POSTERS = """() => {
  const write = XMLSerializer.prototype.serializeToString;
  XMLSerializer.prototype.serializeToString = function (node) {
    if (node.className === "poster") (window.posters ??= []).push(node.textContent);
    return write.call(this, node);
  };
}"""


def check_picture(content):
    """It is a PNG of the size for posting, and is not blank."""
    picture = Image.open(io.BytesIO(content))
    assert (picture.format, picture.size) == ("PNG", (1600, 900))
    assert len(picture.convert("RGB").getcolors(1600 * 900)) > 500


class Studio:
    def __init__(self, page):
        self.page = page
        page.evaluate(NOTE_POSTERS)

    def make(self, control):
        """Presses a control, and gives the file that is then offered, and its posters' text."""
        self.page.evaluate("window.posters = []")
        self.page.locator(control).click()
        with self.page.expect_download() as begun:
            self.page.locator("dialog a[download]").click()
        return begun.value.path().read_bytes(), self.page.evaluate("window.posters")

    def picture(self, control):
        content, (text,) = self.make(control)
        check_picture(content)
        return text
