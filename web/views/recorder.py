"""What the recorder shows: the table, and what may be tapped on it."""

from collections.abc import Iterator
from functools import lru_cache

from replay.editing.additions import with_newcomers
from replay.editing.corrections import redoable
from replay.editing.kept_effects import keepable
from replay.editing.offers import Offer, offers, offers_after_end
from replay.editing.reversal import next_edits
from replay.editing.sheet_writer import header_values, write_sheet
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import result_message
from replay.narration.history import edit_in_words
from replay.rules.lawful import forced_step
from replay.rules.looking_ahead import tables_ahead
from replay.rules.naming import as_typed, exact
from replay.rules.pieces import Piece
from schemas.games.spec import SEATS, GameSpec, Slot
from schemas.model.actions import Action, CardRef, action_json
from schemas.model.cards import Card, Catalogue
from schemas.model.header import OUTCOMES, REASONS
from schemas.notation.action_lines import write_action, write_card_ref
from schemas.notation.header_lines import KEYS
from schemas.text.spelling import Spellings, spelt
from web.views.cards import editable_card_json
from web.views.hands import hand_json
from web.views.json_forms import (
    AfterUndoJson,
    CardJson,
    CauseJson,
    FinishingJson,
    HandOfferJson,
    KeepingJson,
    OfferJson,
    RecorderViewJson,
    VerbJson,
)
from web.views.match import MatchView
from web.views.script_outlines import script_outlines, under_way
from web.views.undoing import steps_undone


def verbs_json(spec: GameSpec) -> list[VerbJson]:
    """Enough of the notation to spell a line with no server."""
    return [
        {
            "name": verb.name,
            "adjusts": verb.adjusts,
            "params": [
                {"slot": p.slot.name, "kind": p.kind, "words": list(p.words), "unseen": p.unseen}
                for p in verb.params
            ],
        }
        for verb in spec.verbs.values()
    ]


def spellings_json(spec: GameSpec, language: str) -> dict[str, dict[str, str]]:
    """How that language spells each word of a line. A word's meaning depends on its place."""
    keywords = {w: each for kind in spec.kinds.values() for w, each in kind.keywords.items()}
    words = [param.words for verb in spec.verbs.values() for param in verb.params]
    places: dict[str, Spellings] = {
        "verbs": spec.verb_spellings,
        "words": {word: each for spellings in words for word, each in spellings.items()},
        "keys": KEYS,
        "cards": {**spec.kind_spellings, **keywords},
        "values": {**spec.options, **OUTCOMES, **REASONS, **spec.reasons},
    }
    return {
        place: {word: spelt(spellings, word, language) for word in spellings}
        for place, spellings in places.items()
    }


def recorder_cards(
    match: ReplayedMatch, catalogue: Catalogue, language: str
) -> dict[str, CardJson]:
    """Every card that could come up, each with the label by which a line names it."""
    cards = with_newcomers(match.cards, catalogue)

    def label(card: Card) -> str:
        kind = card.kind if cards.clashes(card) else ""
        return write_card_ref(cards.spec, CardRef(card.name, kind))

    return {
        card.id: editable_card_json(cards.spec, card, language)
        | {"label": label(card), "outlines": script_outlines(match.table.game, card)}
        for card in cards
    }


def lines_at(match: ReplayedMatch, catalogue: Catalogue, step: int) -> list[str]:
    """The lawful lines just before a step."""
    table = (match.frames[step - 2].table if step > 1 else match.start).copy()
    table.cards = with_newcomers(match.cards, catalogue)
    return [offer.line for offer in offers([table])]


@lru_cache(maxsize=32)
def _ids_of(cards: Catalogue, kind: str) -> list[str]:
    kinds = (kind,) if kind else cards.spec.deck_kinds
    return [card.id for card in cards if card.kind in kinds]


class RecorderView(MatchView):
    def __init__(self, match: ReplayedMatch, catalogue: Catalogue, language: str) -> None:
        super().__init__(match, language)
        self.table = match.table.copy()
        self.table.cards = with_newcomers(match.cards, catalogue)
        self.ahead = [] if match.result else tables_ahead(self.table)
        self.offers = list(offers(self.ahead))

    def json(self, whole: ReplayedMatch, author: str) -> RecorderViewJson:
        """`whole` is the match of which this is that author's view."""
        match, count = self.match, len(self.match.frames)
        undo, redo = next_edits(whole, author)
        last = self.ahead[-1] if self.ahead else self.table
        after_end = offers_after_end(last) if self.ahead else []
        return {
            **self.heading(),
            "header": match.cached(("header", "en"), lambda: header_values(match)),
            "options": match.header.options,
            "cardsVersion": self.table.cards.digest,
            "board": self.board(match.table),
            "before": self.board(match.frames[-1].before if count else match.start),
            "underWay": under_way(match.table, self.numbers),
            "last": self.step(count) if count else None,
            "repairs": sum(frame.needs_repair for frame in match.frames),
            "canUndo": bool(count or match.record.reported),
            "canRedo": bool(redoable(match)),
            "undo": undo and self.word(edit_in_words(whole, undo)),
            "afterUndo": self._after_undo(steps_undone(match, undo)),
            "redo": redo and self.word(edit_in_words(whole, redo)),
            "finishing": self._finishing(),
            "acting": last.active,
            "questions": [
                self.question(table, table.question) | {"forced": table is not last}
                for table in self.ahead
                if table.question
            ],
            "cause": self._cause(),
            "keeping": self._keeping(),
            "labels": {self.numbers[p.identity]: self._label(p) for p in self.table.pieces},
            "offers": [self._offer(offer) for offer in self.offers],
            "afterEnd": [self._offer(offer) for offer in after_end],
            "hands": self._hands(last.active) if self.ahead and last.active else [],
            "held": {seat: hand_json(match, seat, self.ahead) for seat in SEATS},
            "sheet": write_sheet(match, self.language),
        }

    def _after_undo(self, steps: int | None) -> AfterUndoJson | None:
        if steps is None:
            return None
        kept = len(self.match.frames) - steps
        table = self.match.frames[kept - 1].table if kept else self.match.start
        waiting = under_way(table, self.numbers)
        return {"steps": steps, "board": self.board(table), "underWay": waiting}

    def _finishing(self) -> FinishingJson | None:
        if not self.ahead or not (result := self.ahead[-1].result):
            return None
        forced = ((table, forced_step(table)) for table in self.ahead)
        lines = [write_action(t.spec, as_typed(t, action)) for t, action in forced if action]
        return {"lines": lines, "outcome": self.word(result_message(result))}

    def _offer(self, offer: Offer) -> OfferJson:
        shown: OfferJson = {
            "seat": offer.action.seat,
            "verb": offer.action.verb,
            "on": [self.named(v) for v in offer.values],
            "line": offer.line,
        }
        # A tap may wait in a queue while copies change places, so it names a copy by identity.
        return shown | {"action": action_json(offer.action)} if offer.is_on_a_piece else shown

    def _label(self, piece: Piece) -> str:
        (ref,) = exact(self.table, Action(piece.seat, "rest"), [piece]).cards
        return write_card_ref(self.table.spec, CardRef(ref.name, nth=ref.nth))

    def _keeping(self) -> KeepingJson | None:
        offer = keepable(self.match)
        return {"card": offer.card.id, "triggers": [*offer.effects.items()]} if offer else None

    def _cause(self) -> CauseJson | None:
        """The card that adjustments would be put down to, and whether to prompt for the first."""
        if not (cause := self.table.cause) or self.match.result:
            return None
        verbs = (frame.step.action.verb for frame in reversed(self.match.frames))
        latest = next(verb for verb in verbs if verb != "holds")
        is_known = bool(cause.card.script or cause.card.has_no_effect)
        is_due = not is_known and latest not in self.table.spec.adjustments
        return {"seat": cause.seat, "card": cause.card.id, "due": is_due}

    def _hands(self, active: str) -> list[HandOfferJson]:
        what = ("hand offers", active, self.table.cards.digest)
        return self.match.cached(what, lambda: list(self._hand_offers(active)))

    def _hand_offers(self, active: str) -> Iterator[HandOfferJson]:
        """For each verb that takes a card from a hand, the cards that the hand could hold."""
        for seat in sorted(SEATS, key=lambda seat: seat != active):
            listed = self.table.sides[seat].listed
            for verb in self.table.spec.verbs.values():
                if verb.params and (param := verb.params[0]).slot is Slot.IN_HAND:
                    ids = _ids_of(self.table.cards, param.kind)
                    could_be: list[str | None] = [
                        each for each in ids if not listed or each in listed
                    ]
                    cards = [None, *could_be] if param.unseen else could_be
                    yield {"seat": seat, "verb": verb.name, "listed": bool(listed), "cards": cards}
