"""An address opens what it was made for: after a reload, a correction, or for someone else."""

from tests.studied import KDS


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_note_saved_with_a_double_tap_is_stored_once(organiser, visit):
    match = organiser.create(KDS)
    page = visit(f"/matches/{match}?step=1", signed_in=True)
    press(page, "Notes on this step")
    page.get_by_label("A new note").fill("once")
    held = []  # The refresh is slow to come.
    page.route("**/_ui/matches/*/replay*", lambda route: held.append(route))
    with page.expect_request("**/_ui/matches/*/replay*"):
        page.locator("dialog button.primary").dblclick()
    assert page.get_by_label("A new note").count() == 0
    for route in held:
        route.continue_()
    assert organiser.read(match)["steps"][0]["notes"] == ["once"]
