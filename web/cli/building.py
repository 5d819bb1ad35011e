"""The command that writes the phone edition."""

from pathlib import Path

import click

from web.cli import terminal


@click.command("build-app")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def build_app(folder: Path) -> None:
    """Write the phone edition into FOLDER, as static files for any HTTPS host.

    Building it needs npm.
    """
    from web.phone.building.edition import build

    with terminal.blaming(folder):
        for stage in build(folder):
            terminal.tell(f"build.{stage}")
    terminal.tell("build.done", folder=str(folder))


COMMANDS = (build_app,)
