"""What is one player's: their tables, matches, decks and notes."""

import io
import json
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from werkzeug.http import generate_etag

from recorder.exchange.own_notes import NOTE_PLACES, note_places
from recorder.projections import MatchRow
from recorder.statistics.history import history_rows
from recorder.statistics.selection import Terms
from recorder.tournaments.entered_lists import entered_deck
from recorder.tournaments.signing_up import entry_of
from replay.editing.sheet_writer import write_sheet
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import result_message
from replay.tournaments.state import Pairing, Tournament
from replay.tournaments.wording import told
from schemas.files.deck_lists import write_deck_list
from schemas.games import SPECS
from schemas.model.decks import SavedDeck
from schemas.model.tournaments import Entry
from schemas.model.variations import Variation
from schemas.text.decoding import unmistakable
from schemas.wording.messages import Message
from schemas.wording.phrases import word
from web.http.heavy_work import heavy_work
from web.http.readers import audience_at, is_organiser, is_own, player
from web.http.site import language, site
from web.views.decks import deck_json
from web.views.invitations import own_keys
from web.views.lessons import shown_accuracy
from web.views.study import review_in
from web.views.variations import variation_json

_SHOWN, _MOST_WAITING = 8, 30


class OwnEvent(NamedTuple):
    tournament: Tournament
    entry: Entry | None  # None unless they are in it, and have not dropped.
    pairing: Pairing | None  # In its current round.
    is_open: bool  # Whether that pairing still needs a result.
    outcome: Message | None

    @property
    def entered(self) -> SavedDeck | None:
        """The version of a saved deck that they entered with."""
        return entered_deck(site().store, self.tournament, self.entry) if self.entry else None

    @property
    def is_removed(self) -> bool:
        """Whether the organiser dropped them, so that they cannot enter again by themselves."""
        entry = entry_of(self.tournament, player())
        return bool(entry and entry.id in self.tournament.removed) and not is_organiser()


class OwnMatch(NamedTuple):
    row: MatchRow
    match: ReplayedMatch
    seat: str

    @property
    def outcome(self) -> str:
        """As the match has it now, which is what a player is asked to confirm."""
        result = self.match.result
        return word(result_message(result), language(), self.match.header.players) if result else ""

    @property
    def is_theirs_to_confirm(self) -> bool:
        return self.seat in self.match.awaited

    @property
    def is_reopened(self) -> bool:
        return bool(self.row["contested"])

    @property
    def accuracy(self) -> int | None:
        """If its review has been made, and is open to this reader."""
        match, reader = self.match, audience_at(self.match)
        may_judge = match.start.game.engine_spec and match.may_be_judged_for(reader)
        if not (content := may_judge and site().reviews.ready(match.seen_by(reader))):
            return None
        return shown_accuracy(review_in(content)["seats"][self.seat])


def own_events() -> list[OwnEvent]:
    """Those that they play in, and those that they could still enter. Open tables come first."""
    return sorted(_events(), key=lambda event: (not event.is_open, bool(event.outcome)))


def _events() -> Iterator[OwnEvent]:
    tournaments = site().store.tournaments
    for each in (each for each in tournaments.newest() if not (each.finished or each.void)):
        entry = entry_of(each, player())
        pairings = each.current.pairings if each.current and entry else []
        pairing = next((p for p in pairings if entry and entry.id in p.players), None)
        entry = None if entry and entry.id in each.dropped else entry
        if entry or pairing or not each.rounds:
            outcomes = tournaments.progress(each.settings.id).outcomes
            is_open = bool(pairing and outcomes[pairing.id].kind == "open")
            outcome = told(each, pairing, outcomes[pairing.id]) if pairing and not is_open else None
            yield OwnEvent(each, entry, pairing, is_open, outcome)


def _rows(terms: Terms, most: int | None) -> list[MatchRow]:
    store = site().store
    with store.selecting((("player", player()), *terms)) as chosen:
        return list(
            history_rows(store.projections, chosen, islice(chosen.newest(chosen.seats), most))
        )


def _own_matches(terms: Terms, most: int) -> list[OwnMatch]:
    matches = ((row, site().store.matches.get(row["id"])) for row in _rows(terms, most))
    return [OwnMatch(row, match, match.seat_of(player())) for row, match in matches]


def own_matches() -> dict[str, list[OwnMatch]]:
    unconfirmed = _own_matches((("is", "unconfirmed"),), _MOST_WAITING)
    latest = _own_matches((), 3 * _SHOWN)
    to_confirm = [each for each in unconfirmed if each.is_theirs_to_confirm]
    return {
        "to_confirm": to_confirm,
        "playing": [each for each in latest if not (each.match.result or each.match.tournament)],
        "latest": [each for each in latest if each.match.result and each not in to_confirm][
            :_SHOWN
        ],
    }


def due_mark() -> str:
    """Changes when the top of their page would: a pairing, a device, or one of their matches."""
    events = [
        (e.tournament.settings.id, e.entry, e.is_removed, e.pairing and e.pairing.id, e.outcome)
        for e in own_events()
    ]
    matches = [
        (each.row["id"], each.match.result, each.match.awaited, each.row["contested"])
        for each in _own_matches((), _SHOWN)
    ]
    return generate_etag(repr([events, matches, [key.id for key in own_keys()]]).encode())


def own_decks() -> list[SavedDeck]:
    return [deck for deck in site().store.decks.newest() if is_own(deck.player)]


def own_variations() -> list[Variation]:
    """Newest first."""
    return [each for each in reversed(site().store.variations.every()) if is_own(each.owner)]


def _files() -> Iterator[tuple[str, object]]:
    store = site().store
    sheets = []
    for row in reversed([*_rows((), None), *_rows((("is", "void"),), None)]):
        with heavy_work():
            match = store.matches.get(row["id"], remember=False)
            sheets.append(write_sheet(match.seen_by(audience_at(match)), language()))
    yield "matches.kifuda", "\n".join(sheets)
    versions = [each for deck in own_decks() for each in store.decks.versions(deck.id)]
    yield "decks.json", list(map(deck_json, versions))
    for deck in own_decks():
        cards = store.catalogue(SPECS[deck.game])
        yield f"decks/{deck.id}.txt", write_deck_list(cards, deck.cards, deck.leader, language())
    notes, views = [], {}
    own = [each for each in own_variations() if store.matches.has(each.match)]
    for saved in own:
        match = store.matches.get(saved.match, remember=False)
        view = views[saved.match] = match.seen_by(audience_at(match))
        notes.append({"match": saved.match, **variation_json(match, view, saved)})
    yield "notes.json", notes
    yield NOTE_PLACES, note_places(player(), own, views)
    entries = ((each, entry_of(each, player())) for each in store.tournaments.newest())
    yield "entries.json", [{"event": t.settings.name, **e._asdict()} for t, e in entries if e]


def everything_own() -> bytes:
    """As a zip file."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
        for name, content in _files():
            is_text = isinstance(content, str)
            files.writestr(
                name,
                unmistakable(str(content))
                if is_text
                else json.dumps(content, ensure_ascii=False, indent=1),
            )
    return packed.getvalue()
