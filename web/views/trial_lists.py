"""The deck lists that this reader may put to a trial, and the local field that they meet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from recorder.reviews.trial_plans import TrialList, list_of
from recorder.statistics.figures import LISTED
from recorder.statistics.of_decks import KnownList, cards_of, known_lists, saved_lists
from recorder.statistics.selection import Selection
from replay.engine.card_worth import swapped
from replay.games.deck_check import broken_rules
from schemas.files.deck_lists import DeckList
from schemas.model.cards import Card, Catalogue
from schemas.model.decks import SavedDeck
from schemas.wording.messages import Message, say
from schemas.wording.phrases import LANGUAGES, word
from schemas.wording.refusals import Refusal
from web.http.readers import selecting
from web.views.decks import readable_decks, readable_versions

_FIELD = 6


def in_each_language(message: Message) -> dict[str, str]:
    return {language: word(message, language) for language in LANGUAGES}


class Choices(NamedTuple):
    """Lists by id. Only those that today's catalogue can play are here."""

    lists: Mapping[str, TrialList]
    field: Sequence[str]  # The most played, or else some that stand in.
    caution: Mapping[str, str]  # Why they stand in, by language.

    def chosen(self, ids: Iterable[str]) -> list[TrialList]:
        try:
            return [self.lists[each] for each in dict.fromkeys(ids)]
        except KeyError:
            raise Refusal("trial.list-gone") from None

    def opponents(self) -> list[TrialList]:
        if not self.field:
            raise Refusal("trial.no-opponents")
        return self.chosen(self.field)


def choices_of(cards: Catalogue) -> Choices:
    game = cards.spec.name
    decks = [deck for deck in readable_decks() if deck.game == game]
    versions = (version for deck in decks for version in reversed(readable_versions(deck.id)))
    saved = [version for version in versions if not version.void]
    with selecting((("game", game),)) as chosen:
        uses = chosen.index.lists.uses(chosen.narrowed(chosen.seats, LISTED))
        lists: dict[str, TrialList] = {}
        for known in known_lists(chosen, saved):
            listed = _listed(chosen, cards, known)
            if known.id not in lists and not broken_rules(cards, listed.cards, listed.leader):
                lists[known.id] = listed
    if met := sorted((key for key in lists if uses[key]), key=lambda key: (-uses[key], key)):
        return Choices(lists, met[:_FIELD], {})
    cause = "trial.played-unplayable" if any(uses.values()) else "trial.none-played"
    stand_ins = dict.fromkeys(each.id for each in saved_lists(decks) if each.id in lists)
    return Choices(lists, list(stand_ins)[:_FIELD], in_each_language(say(cause)))


def _listed(chosen: Selection, cards: Catalogue, known: KnownList) -> TrialList:
    listed = cards_of(chosen, known)
    leader = next((card.name for card in listed if card.kind == cards.spec.leader), "")
    deck = [card for card in listed if card.kind != cards.spec.leader]
    return TrialList(in_each_language(known.label), deck, leader)


def in_builder(cards: Catalogue, draft: DeckList, saved: SavedDeck | None) -> list[TrialList]:
    """The builder's list, after the saved version that it was changed from, if that is legal."""
    own = TrialList(in_each_language(say("trial.unsaved")), [*draft.cards.values()], draft.leader)
    if not saved or broken_rules(cards, saved.cards, saved.leader):
        return [own]
    first = TrialList(in_each_language(saved_lists([saved])[0].label), saved.cards, saved.leader)
    leaving, entering = first.without(own, cards), own.without(first, cards)
    return [first, _changed(first, own, leaving, entering)] if leaving or entering else [first]


def with_swap(cards: Catalogue, listed: TrialList, leaving: Card, entering: Card) -> TrialList:
    deck = listed.deck(cards)
    if leaving not in deck.cards or entering.kind not in cards.spec.deck_kinds:
        raise Refusal("trial.list-gone")
    changed = list_of({}, swapped(deck, leaving, entering))
    return _changed(listed, changed, [leaving.name], [entering.name])


def _changed(
    before: TrialList, after: TrialList, leaving: Sequence[str], entering: Sequence[str]
) -> TrialList:
    changes = " ".join([*(f"−{name}" for name in leaving), *(f"+{name}" for name in entering)])
    code = "trial.changed" if len(leaving) + len(entering) <= 4 else "trial.much-changed"
    names = {
        language: word(say(code, name=name, changes=changes), language)
        for language, name in before.names.items()
    }
    return after._replace(names=names)
