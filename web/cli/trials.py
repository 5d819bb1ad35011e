"""The command that has the engine play decks against a field."""

import json
from pathlib import Path

import click

from recorder.reviews.timed_trials import play_for, trial_json, usable_cores
from recorder.reviews.trial_files import read_list, with_card_file
from recorder.reviews.trial_plans import TrialList, TrialPlan, plan_of
from recorder.reviews.trial_verdicts import in_points, verdict_of
from replay.engine.trials import Totals
from replay.games import GAMES
from schemas import limits
from schemas.model.cards import Catalogue
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.cli import terminal
from web.hosting import console


@click.command()
@terminal.game_argument
@click.argument("decks", metavar="DECK...", nargs=-1, required=True)
@click.option(
    "--against", metavar="DECK", multiple=True, required=True, help="An opponent. Give it for each."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, limits.TRIAL_SECONDS, True),
    default=60,
    show_default=True,
    help="How long to play.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses the deals.")
@click.option("--cards", metavar="FILE", help="A card file, with any cards that are not shipped.")
@click.option("--json", "as_json", is_flag=True, help="Print the rates and differences as JSON.")
def trial(
    game: str,
    decks: tuple[str, ...],
    against: tuple[str, ...],
    seconds: float,
    seed: int,
    cards: str | None,
    as_json: bool,
) -> None:
    """Have the engine play each DECK file against a field, on every core, without a log.

    It knows the cards that ship with Kifuda, and the demo's invented ones. Give any others with
    --cards.

    \b
    --json prints one object:
      matches      How many were played
      decks        Each DECK's name and win rate, as {"name", "rate", "low",
                   "high"}. `low` and `high` are the 95% interval.
      differences  The same for each later DECK, less the first
    """
    known = GAMES[game].bot.cards()
    if cards:
        with terminal.blaming(cards):
            known = with_card_file(known, terminal.content_of(cards))
    tried, opponents = (_lists(known, files) for files in (decks, against))
    with terminal.blaming(game), terminal.progress(game) as reached:
        plan = plan_of(known, tried, opponents, seed)
        totals = play_for(plan, seconds, usable_cores(), lambda share: reached(share, 1))
    if as_json:
        terminal.show(json.dumps(trial_json(plan, totals), ensure_ascii=False))
    else:
        _tell(plan, totals)
    if blank := plan.unscripted():
        click.echo(console.worded(say("trial.unscripted", cards=blank)), err=True)


def _lists(known: Catalogue, files: tuple[str, ...]) -> list[TrialList]:
    """A list is named after its file, or after its whole path if two files have one name."""
    found, stems = [], [Path(file).stem for file in files]
    for file, stem in zip(files, stems, strict=True):
        with terminal.blaming(file):
            name = stem if stems.count(stem) == 1 else file
            found.append(_read(known, name, terminal.content_of(file)))
    return found


def _read(known: Catalogue, name: str, content: bytes) -> TrialList:
    try:
        return read_list(known, name, content)
    except Refusal as refusal:
        if all(problem.message.code != "unknown-card" for problem in refusal.problems):
            raise
        raise Refusal.of([*refusal.problems, Problem(say("trial.give-cards"))]) from None


def _tell(plan: TrialPlan, totals: Totals) -> None:
    language = console.language()
    if len(plan.decks) > 1:
        terminal.show(console.worded(verdict_of(plan, totals, language)) + "\n")
    for place, deck in enumerate(plan.decks):
        terminal.tell("trial.wins", name=deck.names[language], **in_points(totals.rate(place)))
    terminal.show("")
    terminal.tell("trial.simulated", matches=totals.matches)


COMMANDS = (trial,)
