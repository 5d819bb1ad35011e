"""`kifuda serve`."""

import os
from pathlib import Path
from urllib.parse import quote

import click

from recorder._demo import fill_demo
from web._cli import terminal


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and other computers on this network connect.")
@click.option("--demo", is_flag=True, help="Use a separate log of simulated matches.")
@terminal.db_option
def serve(port: int, lan: bool, demo: bool, db: Path | None) -> None:
    """Run the site."""
    from web import _server
    from web._phones import adapters

    path = terminal.log_path(db).absolute()
    if demo:
        path = path.with_name(f"{path.stem}-demo{path.suffix}")
    host = "0.0.0.0" if lan else _server.LOOPBACK
    with terminal.blaming("kifuda serve"):
        _server.check_port(host, port)
    with terminal.opened(path) as archive:
        if demo:
            fill_demo(archive)
        key = os.environ.get("KIFUDA_KEY", "").strip() or archive.access.organiser_key()
    address = f"http://127.0.0.1:{port}/"
    link = f"{address}sign-in?key={quote(key, safe='')}"
    terminal.tell("serving", address=address, link=link, path=path)
    if lan:
        terminal.tell(
            "serving-lan", addresses=[f"http://{a.address}:{port}/" for a in adapters()] or "–"
        )
    _server.serve(path, host, port, key, demo)


COMMANDS = (serve,)
