"""Turns a parsed sheet into a match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.editing.event_writer import EventWriter, check_names, opened
from replay.games import game_for
from replay.games.deck_check import broken_rules
from replay.match.record import check_note_count
from replay.match.replayed import ReplayedMatch
from replay.match.surplus import surplus_in_hands
from schemas import limits
from schemas.games.spec import SEATS, GameSpec
from schemas.model.cards import Card, Catalogue, card_from, shipped_cards
from schemas.model.header import DeckCard, Entrant, Header, player_id
from schemas.notation.action_lines import Line
from schemas.notation.card_lines import write_card_line
from schemas.notation.counts import Counted, count_of
from schemas.notation.sheets import Sheet
from schemas.wording.messages import Message, in_both, say, term
from schemas.wording.refusals import Problem, Refusal, gathering


class Transcript(NamedTuple):
    match: ReplayedMatch
    warnings: list[Problem]
    losses: list[Problem]  # What its card lines take from known cards. Ask before storing those.


def transcribe(
    sheet: Sheet, catalogue: Catalogue | None = None, match_id: str = "", rules: str = ""
) -> Transcript:
    """Play a sheet through the rules, and return the match with any warnings.

    A `Refusal` lists every line that cannot be read, and the first that the rules refuse. `rules`
    is the version for a sheet that names none, in place of the latest.
    """
    pinned = _pinned_for(sheet, catalogue)
    cards = pinned.plus(list(sheet.cards.values()))
    problems = list(sheet.problems)
    header = _header(sheet, cards, match_id or sheet.id, rules or sheet.spec.rules, problems)
    lines = sheet.actions
    if sheet.replay_code and not problems:
        header, lines = _decoded(header, sheet.replay_code, sheet.line)
    if len(lines) > limits.STEPS:
        problems.append(Problem(say("too-many-steps", limit=limits.STEPS), sheet.line))

    played_in, unconfirmed = sheet.values.get("tournament", ""), sheet.values.get("unconfirmed", ())
    match = opened(header, pinned, sheet.cards.values(), played_in, unconfirmed)
    writer = EventWriter(match.table, match.head)
    writer.note(sheet.notes)
    # After a bad line the table is not to be trusted, so only names are checked from there on.
    trusted_until = min((problem.line for problem in problems), default=None)
    for line in lines:
        try:
            if trusted_until is None or line.number < trusted_until:
                writer.enter(line)
            else:
                check_names(cards, line.action)
        except Refusal as refusal:
            problems += refusal.at(line.number).problems
            trusted_until = line.number
    if problems:
        raise Refusal.of(problems)
    if "result" in sheet.values:
        try:
            writer.report(sheet.values["result"])
        except Refusal as refusal:
            raise refusal.at(sheet.lines_of["result"]) from None
    match = writer.onto(match)
    warnings, losses = list(_warnings(sheet, match)), list(card_losses(sheet, pinned))
    if sheet.is_exported:  # A match that was once stored is taken as it is, and nobody is asked.
        return Transcript(match, warnings + losses, [])
    try:
        check_note_count(match.record)
    except Refusal as refusal:
        raise refusal.at(sheet.line) from None
    return Transcript(match, warnings, losses)


def _decoded(header: Header, replay_code: bytes, number: int) -> tuple[Header, list[Line]]:
    """A header completed by the replay code on line `number`, and the lines that it stands for."""
    game = game_for(header)
    assert game.read_replay_code, "only a game that reads codes has a prefix"
    try:
        coded = game.read_replay_code(game, replay_code)
    except Refusal as refusal:
        raise refusal.at(number) from None
    seats = {
        seat: entrant._replace(deck=coded.decks[seat], leader=coded.leaders[seat])
        for seat, entrant in header.seats.items()
    }
    lines = [Line(action, number=number) for action in coded.actions]
    return header._replace(first=coded.first, seats=seats), lines


def _pinned_for(sheet: Sheet, catalogue: Catalogue | None) -> Catalogue:
    """The catalogue to pin. A sheet that names its rules gets the shipped cards, not errata."""
    shipped = shipped_cards(sheet.spec)
    if catalogue is None or catalogue == shipped:
        return shipped
    if "rules" not in sheet.values:
        return catalogue
    every_kind = tuple(sheet.spec.kinds)
    names = (name for card in sheet.cards.values() for name in (card.name, *card.aliases))
    rivals = {card.id for name in names for card in catalogue.named(name, every_kind)}
    has_errata = any(
        catalogue.named(card.name, every_kind) != shipped.named(card.name, every_kind)
        for card in shipped
    )
    if rivals <= sheet.cards.keys() and not has_errata:
        return catalogue
    spoken_for = shipped.plus(list(sheet.cards.values()))
    return shipped.plus([card for card in catalogue if not spoken_for.named(card.name, every_kind)])


def _header(
    sheet: Sheet, cards: Catalogue, match_id: str, rules: str, problems: list[Problem]
) -> Header:
    values = sheet.values
    plain = {
        key: values[key]
        for key in ("first", "date", "event", "round", "table", "void")
        if key in values
    }
    return Header(
        id=match_id,
        game=sheet.spec.name,
        rules=values.get("rules", rules),
        seats={seat: _entrant(sheet, seat, cards, problems) for seat in SEATS},
        options=tuple(sheet.options),
        **plain,
    )


def _entrant(sheet: Sheet, seat: str, cards: Catalogue, problems: list[Problem]) -> Entrant:
    values, leader = sheet.values, ""
    typed, line = values.get(f"deck {seat}", ()), sheet.lines_of.get(f"deck {seat}", 0)
    deck = listed_cards(cards, seat, typed, problems, line)
    if (field := f"{cards.spec.leader} {seat}") in values:
        with gathering(problems, sheet.lines_of[field]):
            leader = cards.find(values[field], cards.spec.leader).name
    name = values.get(seat) or seat  # A sheet that lacks it already has that among its problems.
    player = values.get(f"player {seat}", "")
    size = 0 if deck else values.get(f"size {seat}", 0)
    return Entrant(
        name,
        "" if player == player_id(name) else player,
        deck,
        0 if size == cards.spec.deck_size else size,
        leader,
        values.get(f"archetype {seat}", ""),
    )


def listed_cards(
    cards: Catalogue,
    seat: str,
    typed: Sequence[tuple[Counted, ...]],
    problems: list[Problem],
    line: int,
) -> tuple[DeckCard, ...]:
    """The cards of a `deck` line. Every entry that is not one is added to `problems`."""
    counts: dict[tuple[str, str], int] = {}
    noting = gathering(problems, line)
    for ways in typed:
        with noting:
            card, copies = count_of(cards, ways)
            if card.kind == cards.spec.leader:
                raise Refusal(f"{card.kind}-in-deck", name=card.name, seat=seat)
            counts[card.name, card.kind] = counts.get((card.name, card.kind), 0) + copies
    if (size := sum(counts.values())) > limits.DECK_SIZE:
        problems.append(Problem(say("bad-size", text=size, limit=limits.DECK_SIZE), line))
    return tuple([DeckCard(name, kind, copies) for (name, kind), copies in counts.items()])


def _warnings(sheet: Sheet, match: ReplayedMatch) -> Iterator[Problem]:
    for seat, entrant in match.header.seats.items():
        if not entrant.deck:
            continue
        for broken in broken_rules(match.cards, entrant.deck, entrant.leader, match.start.game):
            line = sheet.lines_of.get(f"deck {seat}", sheet.line)
            yield Problem(say("deck-warning", seat=seat, cause=broken), line)
        if sheet.values.get(f"size {seat}", entrant.deck_size) != entrant.deck_size:
            unused = say("size-ignored", seat=seat, size=entrant.deck_size)
            yield Problem(unused, sheet.lines_of[f"size {seat}"])
    for surplus in surplus_in_hands(match.frames):
        yield Problem(surplus, sheet.line)
    if match.table.question:
        yield Problem(say("ends-with-question"), sheet.actions[-1].number)
    elif match.table.fight:
        left_open = say(
            "ends-with-fight", seat=match.table.fight.seat, fight=term(sheet.spec.fight)
        )
        yield Problem(left_open, sheet.actions[-1].number)
    if match.needs_repair:
        yield Problem(say("sheet-needs-repair"), sheet.line)


LOSES_FROM_CARD = "will.lose-from-card"


def card_losses(sheet: Sheet, known: Catalogue) -> Iterator[Problem]:
    """One problem for each card line that leaves out an effect or a keyword of a known card."""
    for card in sheet.cards.values():
        for old in known.named(card.name, (card.kind,)):
            if loss := _loss(known.spec, old, card):
                yield Problem(loss, sheet.card_lines[card.id])


def _loss(spec: GameSpec, old: Card, new: Card) -> Message | None:
    keywords = [each for each in old.keywords if each not in new.keywords]
    scripts = {when: old.written[when] for when in old.script if when not in new.script}
    lost = [say("lost.keyword", keyword=term(each)) for each in keywords]
    if scripts and old.text("ja"):
        lost.append(say("lost.worded-effect", text=in_both(old.text("en"), old.text("ja"))))
    elif scripts:
        lost.append(say("lost.effect"))
    if not lost:
        return None
    whole = card_from(spec, {**new.written, "keywords": [*new.keywords, *keywords], **scripts})
    line = in_both(*(write_card_line(spec, whole, language) for language in ("en", "ja")))
    return say(LOSES_FROM_CARD, card=old.name, lost=lost, line=line)
