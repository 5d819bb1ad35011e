"""Versions of a card: how two differ, and how a later one replaces an earlier."""

from collections.abc import Iterable, Iterator

from schemas.games.spec import GameSpec
from schemas.model.cards import Card, card_from, card_id
from schemas.wording.messages import Message, say, term


def card_change(old: Card, new: Card) -> Message:
    """Describe how two versions of a card differ, as in “マグロ: power 2 → 3”."""
    return say("change.card", card=old.name, changes=list(_changes(old.plain, new.plain)))


def _changes(old: Card, new: Card) -> Iterator[Message]:
    if old.name != new.name:
        yield say("change.value", what=say("change.name"), old=old.name, new=new.name)
    for stat, value in old.stats.items():
        if new.stats[stat] != value:
            yield say("change.value", what=term(stat), old=value, new=new.stats[stat])
    yield from (say("change.loses", what=term(k)) for k in old.keywords if k not in new.keywords)
    yield from (say("change.gains", what=term(k)) for k in new.keywords if k not in old.keywords)
    if new.script and not old.script:
        yield say("change.gains-effect")
    elif old.script != new.script:
        yield say("change.effect" if new.script else "change.no-effect")
    elif old.has_no_effect != new.has_no_effect:
        yield say("change.has-none" if new.has_no_effect else "change.may-have-one")
    told = {"name", "keywords", "no_effect", *old.stats, *old.script, *new.script}
    rest = {*old.written, *new.written} - told
    if any(old.written.get(key) != new.written.get(key) for key in rest):
        yield say("change.text")


def only_adds_to(old: Card, new: Card) -> bool:
    """Whether a version keeps all that was known of a card, and only says more of its effect."""
    old, new = old.plain, new.plain
    if old.has_no_effect and not new.has_no_effect:
        return False
    kept = (new.script.get(when, ())[: len(each)] == each for when, each in old.script.items())
    rest = old.written.keys() - {*old.script, "text"}
    return (
        all(kept)
        and old.keywords == new.keywords
        and all(old.written[key] == new.written.get(key) for key in rest)
        and str(old.written.get("text", "")) in str(new.written.get("text", ""))
    )


def changed_keys(old: Card, new: Card) -> set[str]:
    """The keys of a card file in which two versions differ."""
    keys = {*old.written, *new.written}
    return {key for key in keys if old.written.get(key) != new.written.get(key)}


def with_change(spec: GameSpec, card: Card, old: Card, new: Card) -> Card:
    """A card with the change from `old` to `new` made to it. All else stays as `card` has it."""
    keys = changed_keys(old, new) - {"name", "aliases"}  # Those decide which card it is.
    written = {key: value for key, value in card.written.items() if key not in keys}
    written |= {key: value for key, value in new.written.items() if key in keys}
    if written.keys() & spec.kinds[card.kind].triggers.keys():
        written.pop("no_effect", None)
    return card_from(spec, written)


def _ids(card: Card) -> list[str]:
    return [card_id(name, card.kind) for name in (card.name, *card.aliases)]


class Lineage:
    """A catalogue built up from versions of cards, which two logs may have named differently."""

    def __init__(self, spec: GameSpec, cards: Iterable[Card]) -> None:
        self._spec = spec
        self.cards: dict[str, Card] = {}
        self.void: dict[str, Card] = {}
        self._bearers: dict[str, Card] = {}  # The latest card to have each spelling.
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        """Add a card. It replaces any that shares a spelling, and takes its names as aliases."""
        own, aliases = _ids(card), list(card.aliases)
        for other in [self._bearers[each] for each in own if each in self._bearers]:
            if other.id != card.id and self.cards.get(other.id) is other:
                del self.cards[other.id]
                if other.id not in own:  # Neither was made with the other in sight.
                    names = (other.name, *other.aliases)
                    aliases += [name for name in names if card_id(name, card.kind) not in own]
        if aliases != list(card.aliases):
            card = card_from(self._spec, {**card.written, "aliases": aliases})
        self.cards[card.id] = card
        self.void.pop(card.id, None)
        self._bearers |= dict.fromkeys(_ids(card), card)

    def set_void(self, card: str, void: bool) -> None:
        if void and card in self.cards:
            self.void[card] = self.cards.pop(card)
        elif not void and card in self.void:
            self.add(self.void[card])
