"""The recorder asks a phone to keep its screen on, and to keep the steps that it has not sent."""

from playwright.sync_api import expect

from tests.sheets import sheet

# As in WebKit, a lock is granted only within a tap.
PHONE = """
  window.granted = [];
  const grant = async (what) => {
    if (!(window.event?.type === "click" && window.event.isTrusted)) throw new Error("NotAllowed");
    granted.push(what);
    return window.lock = {released: false};
  };
  Object.defineProperty(navigator, "wakeLock", {value: {request: grant}});
  const persist = async () => granted.push("storage");
  Object.defineProperty(navigator, "storage", {value: {persist}});
"""


def test_a_tap_takes_the_wake_lock_once_and_again_when_it_has_been_lost(organiser, visit):
    match = organiser.create(sheet("kds", "A start"))
    page = visit("/", signed_in=True)
    page.add_init_script(PHONE)
    page.goto(f"/matches/{match}/record")

    def tap(button, then):
        page.wait_for_selector("body[data-settled=true]", state="attached")
        page.locator(button).last.tap()
        expect(page.locator("#status")).to_contain_text(then)
        return page.evaluate("granted")

    assert tap("#onward button", "Turn 2") == ["screen", "storage"]
    assert tap("#undo", "Undid") == ["screen", "storage"]
    page.evaluate("lock.released = true")
    assert tap("#redo", "Brought back") == ["screen", "storage", "screen"]
