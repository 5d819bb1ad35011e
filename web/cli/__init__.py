"""The `kifuda` command."""

from pathlib import Path

import click

from web.cli import (
    building,
    cards,
    reviewing,
    serving,
    sheets,
    standings,
    statistics,
    trials,
    upkeep,
)
from web.cli.terminal import use_utf8_when_piped
from web.hosting.garbage import collect_garbage_seldom


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kifuda", prog_name="kifuda")
@click.option("--db", type=click.Path(path_type=Path), help="The log. May also follow the command.")
def main(db: Path | None) -> None:
    """Record, replay and study paper card game matches.

    A FILE of - is standard input. Commands have the organiser's rights.

    Results go to standard output, in UTF-8 unless it is a terminal. Problems go to standard error,
    as FILE:LINE: message. The exit status is 1 for refused input or a failed check, and 2 for wrong
    usage. Warnings leave it at 0.

    A command that would overwrite or double something asks first. With no terminal it exits with 1,
    unless it is given --yes. Only `restore` goes ahead, since it keeps the old log.

    \b
    Environment variables:
      KIFUDA_DB       The log's path, where --db is not given
      KIFUDA_BACKUPS  The folder for backups
      KIFUDA_KEY      The organiser's key, in place of the one beside the log
      KIFUDA_LANG     ja or en, for messages. Without it, LC_ALL, LC_MESSAGES,
                      LANG and then the system's locale decide.
    """
    use_utf8_when_piped()
    collect_garbage_seldom()


for _command in (
    *serving.COMMANDS,
    *sheets.COMMANDS,
    *reviewing.COMMANDS,
    *cards.COMMANDS,
    *trials.COMMANDS,
    *statistics.COMMANDS,
    *standings.COMMANDS,
    *upkeep.COMMANDS,
    *building.COMMANDS,
):
    main.add_command(_command)
