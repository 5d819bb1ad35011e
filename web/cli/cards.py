"""Commands for cards and decks."""

import json
import sys
from functools import partial
from pathlib import Path

import click

from recorder.curating.card_sets import load_card_set
from recorder.storage.events import Request
from recorder.store import Store
from replay.games.deck_check import with_broken_rules
from schemas.files.card_sets import FORMATS, read_card_set, write_card_set
from schemas.files.deck_lists import DeckList, read_deck_list, write_deck_list
from schemas.files.spreadsheets import Picked
from schemas.games import SPECS
from schemas.model.cards import Catalogue, shipped_cards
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
    "--export", "form", type=click.Choice(FORMATS), help="Print the catalogue in this form."
)
@terminal.column_option
@terminal.yes_option
@terminal.db_option
def cards(
    game: str, files: tuple[str, ...], form: str | None, picked: Picked, yes: bool, db: Path | None
) -> None:
    """Load card sets from CSV, xlsx or TOML into the catalogue. With no FILE, list it."""
    spec = SPECS[game]
    if form == "xlsx" and terminal.on_screen(sys.stdout):
        with terminal.blaming("--export"):
            raise Refusal("export-to-screen", game=game)
    for file in files:
        known = _catalogue(game, db)
        with terminal.blaming(file):
            found = read_card_set(known, terminal.content_of(file), picked)
        console.report(file, found.warnings, warning=True)
        with terminal.opened(db) as store, terminal.blaming(file):
            load = partial(load_card_set, store, spec, list(found.cards.values()))
            terminal.with_consent(file, yes, load)
        told = [say("cards-loaded", **found.compared_with(known)), *found.changes_to(known)]
        loaded = "\n".join(f"{file}: {console.worded(line)}" for line in told)
        if form:
            click.echo(loaded, err=True)
        else:
            terminal.show(loaded)
    if form:
        terminal.show(write_card_set(spec, _catalogue(game, db), form, console.language()))
    elif not files:
        for card in _catalogue(game, db):
            terminal.show(f"card: {write_card_line(spec, card)}")


@click.command()
@terminal.game_argument
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the cards and problems as JSON.")
@click.option("--code", "as_code", is_flag=True, help="Print it as a deck code.")
@click.option("--save", metavar="NAME", help="Keep the deck under this name, if it has no problem.")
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
    """Read a deck list, and check it against the deck rules."""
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
