"""How one version of a card differs from another, in words."""

from collections.abc import Iterator

from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term


def card_change(old: Card, new: Card) -> Message:
    """Describe how two versions of a card differ, as in “マグロ: power 2 → 3”."""
    return say("change.card", card=old.name, changes=list(_changes(old, new)))


def _changes(old: Card, new: Card) -> Iterator[Message]:
    if old.name != new.name:
        yield say("change.value", what=say("change.name"), old=old.name, new=new.name)
    for stat, value in old.stats.items():
        if new.stats[stat] != value:
            yield say("change.value", what=term(stat), old=value, new=new.stats[stat])
    yield from (say("change.loses", what=term(k)) for k in old.keywords if k not in new.keywords)
    yield from (say("change.gains", what=term(k)) for k in new.keywords if k not in old.keywords)
    if old.script != new.script:
        yield say("change.effect" if new.script else "change.no-effect")
    rest = {*old.written, *new.written} - {"name", "keywords", *old.stats, *old.script, *new.script}
    if any(old.written.get(key) != new.written.get(key) for key in rest):
        yield say("change.text")
