"""Short ways to be a table's scorer."""

from tests.client import Client


def new_link(organiser, match_id):
    response = organiser.http.post(
        f"/api/matches/{match_id}/links", json={}, headers=organiser.headers
    )
    assert response.status_code == 201, response.json
    return response.json


def scorer_of(organiser, match_id):
    return Client(organiser.http.application, new_link(organiser, match_id)["key"])


def write(client, match_id, route, **body):
    """A write that must be stored."""
    response = client.send(match_id, route, **body)
    assert response.status_code == 201, response.json


def correct(client, match_id, *changes):
    write(client, match_id, "corrections", changes=changes)


def preview(client, match_id, *changes, head=None):
    body = {"head": head or client.read(match_id)["head"], "changes": changes}
    path = f"/api/matches/{match_id}/corrections/check"
    return client.http.post(path, json=body, headers=client.headers)


def history(client, match_id):
    entries = client.get(f"/api/matches/{match_id}/corrections").json["corrections"]
    return [entry["text"] for entry in entries]


def replay(client, match_id):
    """What two copies of one match share, however each came to be so."""
    read = client.read(match_id)
    steps = [step | {"corrected": False} for step in read["steps"]]
    return read | {"steps": steps, "id": None, "head": None}
