"""Numbers for steps that stay the same for every reader, and through corrections."""

from replay.match.replayed import ReplayedMatch


def anchors(match: ReplayedMatch) -> list[int]:
    """For the set-up and each step: its place among the steps ever stored that anyone may see.

    An identity would tell how many hidden events came before. A `holds` has the anchor before it.
    """
    places: dict[int, int] = {}
    for event in match.events:
        if event.payload.get("verb", "holds") != "holds":
            places.setdefault(event.payload.get("step", event.number), len(places) + 1)
    found = [0]
    for step in match.record.steps:
        found.append(found[-1] if step.action.verb == "holds" else places[step.id])
    return found
