"""Numbers for steps that stay the same for every reader, and through corrections."""

from replay.match.replayed import ReplayedMatch


def anchors(match: ReplayedMatch) -> list[int]:
    """Number the set-up and each step alike for every reader, and through corrections.

    A step's anchor is its place among the public steps ever stored, since its identity would reveal
    how many hidden events came before it. A `holds` shares the anchor of the step before.
    """
    places: dict[int, int] = {}
    for event in match.events:
        if event.payload.get("verb", "holds") != "holds":
            places.setdefault(event.payload.get("step", event.number), len(places) + 1)
    found = [0]
    for step in match.record.steps:
        found.append(found[-1] if step.action.verb == "holds" else places[step.id])
    return found
