"""A doubtful list of players is asked about, whether it enters them or invites them."""

import pytest

from tests.client import asked

LIST = "Winter Cup\n青木\n山田\n鈴木"


@pytest.fixture(params=["tournament", "invitations"])
def route(request, organiser):
    """Where a list is sent, and a function that gives the names that are stored there."""
    if request.param == "invitations":
        path, read, key = "/api/invitations/list", "/api/invitations", "invitations"
    else:
        cup = organiser.post("/api/tournaments", name="Cup", game="kds").json["id"]
        path, read, key = f"/api/tournaments/{cup}/players", f"/api/tournaments/{cup}", "players"
    return path, lambda: {each["name"] for each in organiser.get(read).json[key]}


def test_an_odd_line_is_stored_only_once_it_is_confirmed(organiser, route):
    path, stored = route
    warned, go_ahead = asked(organiser.post, path, text=LIST)
    assert "“Winter Cup” is unlike the other names" in warned
    assert stored() == set()
    go_ahead()
    assert stored() == {"Winter Cup", "青木", "山田", "鈴木"}


def test_lines_that_are_left_out_need_no_confirming(organiser, route):
    path, stored = route
    organiser.post(path, text=LIST, leave_out=["Winter Cup", "山田"], confirm="")
    assert stored() == {"青木", "鈴木"}


def test_a_forms_addresses_are_never_stored_as_names(organiser, route):
    path, stored = route
    text = "Username,What is your name?\nnagi@example.com,Nagi\nsora@example.com,Sora"
    warned, go_ahead = asked(organiser.post, path, text=text)
    assert "“What is your name?”, which begins: Nagi, Sora" in warned
    go_ahead()
    assert stored() == {"Nagi", "Sora"}
