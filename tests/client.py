"""Talks to the site as a program would."""

from uuid import uuid4


class Client:
    KEY = "the-organisers-key"

    def __init__(self, app, key=None):
        self.http = app.test_client()
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def get(self, path, **headers):
        return self.http.get(path, headers=self.headers | headers)

    def post(self, path, **body):
        """Goes ahead when it is warned, unless the body has its own `confirm`."""
        sent = {"key": uuid4().hex} | body
        response = self.http.post(path, json=sent, headers=self.headers)
        if "confirm" not in body and response.status_code == 409 and "confirm" in response.json:
            sent["confirm"] = response.json["confirm"]
            response = self.http.post(path, json=sent, headers=self.headers)
        return response

    def create(self, sheet):
        response = self.post("/api/matches", sheet=sheet)
        assert response.status_code == 201, response.json
        return response.json["id"]

    def read(self, match_id):
        return self.get(f"/api/matches/{match_id}").json

    def send(self, match_id, route="events", **body):
        """A write to a match, at its present head unless another is given."""
        if "head" not in body:
            body["head"] = self.read(match_id)["head"]
        return self.post(f"/api/matches/{match_id}/{route}", **body)

    def enter(self, match_id, *lines):
        for line in lines:
            response = self.send(match_id, line=line)
            assert response.status_code == 201, response.json

    def final(self, match_id):
        """The match's table as it stands."""
        return self.read(match_id)["final"]

    def header(self, match_id):
        """The match's header lines by their keys, as its recorder has them."""
        return self.get(f"/_ui/matches/{match_id}/recorder").json["header"]

    def lines(self, match_id):
        return [step["line"] for step in self.read(match_id)["steps"]]


def asked(send, *args, **body):
    """Sends a write as a page does. Gives what it was warned of, and a way to go ahead."""
    response = send(*args, **body, confirm="")
    assert (response.status_code, response.json.get("code")) == (409, "needs-confirming"), (
        response.json
    )
    warned = " ".join(problem["message"] for problem in response.json["problems"][1:])
    return warned, lambda: send(*args, **body, confirm=response.json["confirm"])
