"""The scorer of the browser's tests, at a recorder that runs in Node."""

from tests import scorer


def sit_down(organiser, visit, sheet, **how):
    """Creates the match and opens its recorder. Gives the match's id and the scorer."""
    match_id = organiser.create(sheet)
    return match_id, Scorer(visit(f"/matches/{match_id}/record", signed_in=True, **how))


class Scorer(scorer.Scorer):
    def tap(self, target, least_size=None):
        (self.page.locator(target).first if isinstance(target, str) else target).click()
        self.taps += 1

    def type(self, text):
        self.page.locator("input:focus").fill(text)

    def fetch(self, path):
        return self.page.http.get(path).json

    def set_offline(self, is_offline):
        self.page.is_offline = is_offline

    def saved_sheet(self):
        """The match with its unsent steps, as the recorder shows it beside the download."""
        self.tap("#alerts button")
        self.press("Save as a sheet")
        text = self.page.locator("#sheet-text textarea").text_content()
        self.press("Close")
        return text
