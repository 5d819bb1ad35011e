"""Commands for cards and decks."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from recorder.curating.card_sets import (
    SetPreview,
    archive_of,
    cards_of_set,
    load_card_set,
    organisers_preview,
    preview_set,
)
from recorder.storage.events import Request
from recorder.store import Store
from replay.games.deck_check import with_broken_rules
from schemas.files.card_archives import ARCHIVE, read_set, write_archive
from schemas.files.card_sets import FORMATS, write_card_set
from schemas.files.deck_lists import DeckList, read_deck_list, write_deck_list
from schemas.files.spreadsheets import Picked
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model.cards import Card, Catalogue, lacks_effect, shipped_cards
from schemas.model.decks import SavedDeck
from schemas.notation.card_lines import write_card_line
from schemas.notation.deck_codes import write_deck_code
from schemas.text.spelling import fold
from schemas.text.typed import checked
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal
from web.cli import terminal
from web.hosting import console
from web.views.decks import deck_report


def _catalogue(game: str, db: Path | None) -> Catalogue:
    """Reading cards makes no log."""
    if not terminal.has_log(terminal.log_path(db)):
        return shipped_cards(SPECS[game])
    with terminal.opened(db) as store:
        return store.catalogue(SPECS[game])


@click.command()
@terminal.game_argument
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--export",
    "form",
    type=click.Choice([*FORMATS, ARCHIVE]),
    help="Print the catalogue in this form. A zip has the photos too.",
)
@click.option("--set", "of_set", default="", metavar="NAME", help="List or export one printed set.")
@click.option("--lacking", is_flag=True, help="List or export only cards that lack an effect.")
@click.option("--check", is_flag=True, help="Say what each FILE would change, and store nothing.")
@click.option("--only-new", is_flag=True, help="Replace no card and no photo.")
@terminal.column_option
@terminal.yes_option
@terminal.db_option
def cards(
    game: str,
    files: tuple[str, ...],
    form: str | None,
    of_set: str,
    lacking: bool,
    check: bool,
    only_new: bool,
    picked: Picked,
    yes: bool,
    db: Path | None,
) -> None:
    """Load card sets from ZIP, CSV, xlsx or TOML into the catalogue. With no FILE, list it.

    A ZIP file holds a card file and its photos. docs/cards.md describes both forms.
    """
    spec = SPECS[game]
    if form in ("xlsx", ARCHIVE) and terminal.on_screen(sys.stdout):
        with terminal.blaming("--export"):
            raise Refusal("archive-to-screen" if form == ARCHIVE else "export-to-screen", game=game)
    for file in files:
        known = _catalogue(game, db)
        with terminal.blaming(file):
            found = read_set(known, terminal.content_of(file), picked)
        console.report(file, found.warnings, warning=True)
        if check and not terminal.has_log(terminal.log_path(db)):
            preview = preview_set(known, {}, found)
        else:
            with terminal.opened(db) as store, terminal.blaming(file):
                preview = organisers_preview(store, spec, found)
                if not check:
                    load = partial(load_card_set, store, spec, found, only_new=only_new)
                    terminal.with_consent(file, yes, load)
        told = _in_words(preview, check, only_new)
        loaded = "\n".join(f"{file}: {console.worded(line)}" for line in told)
        if form:
            click.echo(loaded, err=True)
        else:
            terminal.show(loaded)
    if files and not form:
        return
    with terminal.blaming("--set"):
        listed = cards_of_set(_catalogue(game, db), of_set)
    listed = [card for card in listed if not lacking or lacks_effect(spec, card)]
    if form:
        terminal.show(_exported(spec, listed, form, db))
    else:
        for card in listed:
            terminal.show(f"card: {write_card_line(spec, card)}")


def _in_words(preview: SetPreview, is_check: bool, only_new: bool) -> Iterator[Message]:
    """What a set would change, or has changed."""

    def naming(code: str, named: list[Card]) -> list[Message]:
        return [say(code, names=[card.name for card in named])] if named else []

    counts = preview.cards.counts | ({"changed": 0} if only_new else {})
    yield say("cards-checked" if is_check else "cards-loaded", **counts)
    if is_check:
        yield from naming("cards-new", preview.cards.added)
    yield from naming("photos-new", preview.photos.added)
    if not only_new:
        yield from naming("photos-replaced", preview.photos.changed)
        yield from preview.changes
    elif preview.changes:
        yield say("cards-left-alone", count=len(preview.changes))


def _exported(spec: GameSpec, listed: list[Card], form: str, db: Path | None) -> bytes:
    if form != ARCHIVE:
        return write_card_set(spec, listed, form, console.language())
    with terminal.blaming("--export"):
        if not terminal.has_log(terminal.log_path(db)):
            return write_archive(spec, listed, {})
        with terminal.opened(db) as store:
            return archive_of(store, spec, listed)


@click.command()
@terminal.game_argument
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the cards and problems as JSON.")
@click.option("--code", "as_code", is_flag=True, help="Print it as a deck code.")
@click.option(
    "--save", metavar="NAME", help="Store it as a closed deck of this name, if it has no problem."
)
@terminal.column_option
@terminal.yes_option
@terminal.db_option
def deck(
    game: str,
    file: str,
    as_json: bool,
    as_code: bool,
    save: str | None,
    picked: Picked,
    yes: bool,
    db: Path | None,
) -> None:
    """Read a deck list, and check it against the deck rules.

    The exit status is 1 if the list has a problem.

    \b
    --json prints one object:
      cards               A list of {"name", "kind", "count"}
      KIND                For each kind of card that is kept outside the deck,
                          its name or null
      problems, warnings  Lists of {"line", "code", "message", "choices"}.
                          `choices` has the cards that an unread entry may mean.
      name, archetype,    Present if the list gives them
      owner
    """
    with terminal.blaming("--save"):
        if save is not None and not checked(save).strip():
            raise Refusal("deck-needs-name")
    catalogue, language = _catalogue(game, db), console.language()
    try:
        found = with_broken_rules(
            catalogue, read_deck_list(catalogue, terminal.content_of(file), picked)
        )
    except Refusal as refusal:
        found = DeckList(problems=list(refusal.problems))
    listed = tuple(found.cards.values())
    name = save or found.about.get("name") or Path(file).stem
    code = write_deck_code(catalogue, name, listed, found.leader) if as_code else ""
    if as_code and not code and not found.problems:
        found.problems.append(Problem(say("no-deck-code")))
    if as_json:
        terminal.show(json.dumps(deck_report(catalogue, found, language), ensure_ascii=False))
    elif code:
        terminal.show(code)
    elif listed and not as_code:
        terminal.show(write_deck_list(catalogue, listed, found.leader, language), end="")
    console.report(file, found.warnings, warning=True)
    console.report(file, found.problems)
    if found.problems:
        raise click.exceptions.Exit(1)
    if save:
        archetype, owner = (found.about.get(key, "") for key in ("archetype", "owner"))
        saved = SavedDeck("", game, save.strip(), listed, found.leader, archetype, owner)
        with terminal.opened(db) as store, terminal.blaming(file):
            done = terminal.with_consent(file, yes, partial(_save_deck, store, saved))
        click.echo(console.worded(done), err=True)


def _save_deck(store: Store, deck: SavedDeck, request: Request) -> Message:
    """A list saved under a name that its owner already uses is that deck's next version."""

    def is_same_deck(other: SavedDeck) -> bool:
        is_organisers = other.version and not other.player
        names = [(each.game, fold(each.name), fold(each.owner)) for each in (deck, other)]
        return bool(is_organisers and not other.void and names[0] == names[1])

    if old := next(filter(is_same_deck, store.decks.newest()), None):
        archetype = deck.archetype or old.archetype
        deck = old._replace(cards=deck.cards, leader=deck.leader, archetype=archetype)
        if deck._replace(cards=old.cards) == old and set(deck.cards) == set(old.cards):
            return say("deck-unchanged", name=old.name)
        request.warn([say("will.replace-deck", name=old.name, version=old.version + 1)])
    store.decks.save(deck, request)
    return say("deck-saved", name=deck.name)


COMMANDS = (cards, deck)
