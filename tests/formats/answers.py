"""What a log says through the public API: the part that no release may change."""

from tests.client import Client


def answer_to(app, question):
    """A question is a reader and a path, as in `anyone /api/decks`."""
    reader, path = question.split()
    response = Client(app, Client.KEY if reader == "organiser" else None).get(path)
    assert response.status_code == 200, question
    if path.startswith("/api/cards/"):  # A release can ship more cards.
        return [card for card in response.json["cards"] if card["name"].startswith("架空")]
    return lasting(response.json) if response.is_json else response.text.splitlines()


def lasting(answer):
    """Without captions, which can be reworded, and the chance to win, which can be refitted."""
    for turn in answer.get("turns", ()):
        turn.pop("win_chance", None)
    if "steps" in answer:
        answer["steps"] = [[step["line"], *step["notes"]] for step in answer["steps"]]
    for correction in answer.get("corrections", ()):
        del correction["text"]
    return answer


def within(frozen, given):
    """`given`, without the keys that a later release has added, and to 9 decimal places."""
    if isinstance(frozen, dict) and isinstance(given, dict):
        return {key: within(frozen[key], given[key]) for key in frozen if key in given}
    if isinstance(frozen, list) and isinstance(given, list) and len(frozen) == len(given):
        return [within(*pair) for pair in zip(frozen, given, strict=True)]
    return frozen if isinstance(given, float) and abs(given - frozen) < 1e-9 else given
