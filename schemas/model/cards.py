"""Cards, and the catalogue in which a match looks names up."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from schemas.games.spec import GameSpec
from schemas.model.effects import ByHand, Effect, compile_effects
from schemas.text.punctuation import write_name
from schemas.text.spelling import fold, spelt, suggestion
from schemas.text.typed import excerpt
from schemas.wording.messages import in_both, term
from schemas.wording.refusals import Refusal

_canonical = json.JSONEncoder(sort_keys=True, ensure_ascii=False).encode


class Card(Struct, frozen=True, gc=False):
    """A card's definition. `written` is the form in which files and events hold it."""

    name: str
    kind: str
    id: str  # Equal for two definitions of the same card.
    stats: Mapping[str, int]
    keywords: tuple[str, ...]
    script: Mapping[str, tuple[Effect, ...]]
    written: Mapping[str, Any]

    @property
    def reading(self) -> str:
        return str(self.written.get("reading", ""))

    @property
    def aliases(self) -> Sequence[str]:
        """Other spellings, such as those that were merged into this card."""
        return tuple(self.written.get("aliases", ()))

    @property
    def invented(self) -> bool:
        return bool(self.written.get("invented"))

    @property
    def has_no_effect(self) -> bool:
        """Whether someone has said that the card has no effect to enter."""
        return bool(self.written.get("no_effect"))

    @property
    def was_played_by_hand(self) -> bool:
        """Whether this is a match's own version, with an effect that was added along the way."""
        return "by_hand" in self.written

    @property
    def plain(self) -> "Card":
        """The card as any other match would have it, where all of its effects always run."""
        if not self.was_played_by_hand:
            return self
        script = {
            when: tuple(replace(effect, by_hand=None) for effect in effects)
            for when, effects in self.script.items()
        }
        written = {key: value for key, value in self.written.items() if key != "by_hand"}
        return replace(self, script=script, written=written)

    def text(self, language: str) -> str:
        """The card's text as entered, or its English version for those who read English."""
        english = self.written.get("text_en") if language == "en" else None
        return str(english or self.written.get("text") or self.written.get("text_en", ""))


def card_id(name: str, kind: str) -> str:
    return f"{fold(name)}/{kind}"


def card_from(spec: GameSpec, written: Mapping[str, Any]) -> Card:
    """A card from a definition that is trusted: shipped, stored or already checked."""
    name, kind = written["name"], spec.kinds[written["kind"]]
    script = {w: compile_effects(spec, written[w]) for w in kind.triggers if w in written}
    for mark in (ByHand(**each) for each in written.get("by_hand", ())):
        script[mark.when] = tuple(
            replace(effect, by_hand=mark) if place == mark.effect else effect
            for place, effect in enumerate(script[mark.when], 1)
        )
    return Card(
        name,
        written["kind"],
        card_id(name, written["kind"]),
        {stat: written[stat] for stat in kind.stats},
        tuple(written.get("keywords", ())),
        script,
        written,
    )


class Catalogue:
    """The cards of one game, found by any spelling of their names. Never changed once made."""

    def __init__(self, spec: GameSpec, cards: Iterable[Card] = ()) -> None:
        self.spec = spec
        self.by_id: dict[str, Card] = {}
        self._found: dict[tuple[str, str], Card] = {}
        self._texts: dict[str, str] = {}  # Each card's part of the digest, once worked out.
        for card in cards:  # A card replaces any earlier one of its name, or of one of its aliases.
            for alias in card.aliases:
                self.by_id.pop(card_id(alias, card.kind), None)
            self.by_id[card.id] = card
        self._by_name: dict[str, list[Card]] = {}
        for card in self:
            self._by_name.setdefault(fold(card.name), []).append(card)
        aliases = {card_id(a, card.kind): (a, card) for card in self for a in card.aliases}
        for key, (alias, card) in aliases.items():
            if key not in self.by_id:
                self._by_name.setdefault(fold(alias), []).append(card)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Catalogue) and self.digest == other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def plus(self, cards: Sequence[Card]) -> "Catalogue":
        """This catalogue with more cards, which replace their earlier definitions."""
        if not any(card.aliases or card != self.by_id.get(card.id) for card in cards):
            return self
        more = Catalogue(self.spec, cards)
        if any(card.aliases for card in cards) or self._by_name.keys() & more._by_name.keys():
            return Catalogue(self.spec, [*self, *cards])
        # Only new names, as when each match of a file meets a card: nothing is worked out again.
        more.by_id, more._by_name = self.by_id | more.by_id, self._by_name | more._by_name
        more._texts = dict(self._texts)
        return more

    @cached_property
    def digest(self) -> str:
        """A hash of the cards. A log stores each catalogue once, under its digest."""
        for key in self.by_id.keys() - self._texts.keys():
            self._texts[key] = _canonical(self.by_id[key].written)
        written = ", ".join(map(self._texts.__getitem__, sorted(self.by_id)))
        content = f"[{_canonical(self.spec.name)}, [{written}]]"
        return hashlib.blake2b(content.encode(), digest_size=10).hexdigest()

    def named(self, name: str, kinds: Sequence[str] = ()) -> list[Card]:
        """Every card of that name among `kinds`, which default to those that go in a deck."""
        kinds = kinds or self.spec.deck_kinds
        return [card for card in self._by_name.get(fold(name), ()) if card.kind in kinds]

    def knows(self, name: str) -> bool:
        """Whether a card of any kind has that name."""
        return fold(name) in self._by_name

    def present_name(self, name: str, kind: str) -> str:
        return next((card.name for card in self.named(name, (kind,))), name)

    def fighter_named(self, name: str) -> Card | None:
        """The card of that name that can be in play."""
        if card := self._found.get((name, self.spec.fighter)):
            return card
        return (
            self.find(name, self.spec.fighter) if self.named(name, (self.spec.fighter,)) else None
        )

    def find(self, name: str, kind: str = "") -> Card:
        """The one card that a name means. Raises a `Refusal` that offers near or rival names."""
        if card := self._found.get((name, kind)):
            return card
        kinds = (kind,) if kind else self.spec.deck_kinds
        found = self.named(name, kinds)
        if len(found) == 1:
            if name == found[0].name:  # Only this spelling is cached: typed ones are endless.
                self._found[name, kind] = found[0]
            return found[0]
        if found:
            choices = [in_both(self.label(card), self.label(card, "ja")) for card in found]
            raise Refusal("ambiguous-kind", name=found[0].name, choices=choices)
        if others := self._by_name.get(fold(name)):
            raise Refusal(
                "wrong-kind",
                name=others[0].name,
                kind=term(others[0].kind),
                wanted=[term(each) for each in kinds],
            )
        spellings = {
            fold(spelling): card.name
            for card in self
            for spelling in (card.reading, card.name)
            if spelling and card.kind in kinds
        }
        raise Refusal("unknown-card", name=excerpt(name), hint=suggestion(name, spellings))

    def clashes(self, card: Card) -> bool:
        """Whether a deck card of another kind has the same name."""
        return card.kind in self.spec.deck_kinds and len(self.named(card.name)) > 1

    def label(self, card: Card, language: str = "en") -> str:
        """The card as a sheet names it where nothing else settles its kind."""
        name = write_name(card.name)
        kind = spelt(self.spec.kind_spellings, card.kind, language)
        return f"{name}/{kind}" if self.clashes(card) else name


def shipped_cards(spec: GameSpec) -> Catalogue:
    """The cards that every catalogue begins with."""
    return packaged_cards(spec, "cards")


def lacks_effect(spec: GameSpec, card: Card) -> bool:
    """Whether nobody has yet entered the card's effect, or said that it has none."""
    shipped = shipped_cards(spec).by_id.get(card.id)
    return not (card.script or card.has_no_effect or (shipped and not shipped.script))


@cache
def packaged_cards(spec: GameSpec, set_name: str) -> Catalogue:
    file = files("schemas.games") / spec.name / f"{set_name}.toml"
    sets = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    cards = [{"kind": kind, **card} for kind, cards in sets.items() for card in cards]
    return Catalogue(spec, [card_from(spec, card) for card in cards])
