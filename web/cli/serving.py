"""Commands that run the site, and the launcher that runs it for those with no terminal."""

import os
import threading
import time
import webbrowser
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import click
import platformdirs

from recorder.demo.matches import fill_demo
from recorder.storage.database import StorageFailure, explained
from recorder.store import Store
from recorder.upkeep.backup_files import can_restore
from recorder.upkeep.backups import REPLACED
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal
from web.cli import terminal
from web.cli.upkeep import restore_log
from web.hosting.launcher import write_launcher
from web.http.proxy import hosting_at, origin_in
from web.http.site import log_mark

_PORTS_TRIED = 20
_port_option = click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on.",
)


@click.command()
@_port_option
@click.option("--lan", is_flag=True, help="Let phones and other computers on this network connect.")
@click.option("--demo", is_flag=True, help="Use a separate log of simulated matches.")
@click.option("--url", help="The address at which a proxy on this machine serves the site.")
@click.option(
    "--members/--public",
    default=None,
    help="Close the site to strangers, or let anyone watch. With --url it is closed by default.",
)
@terminal.db_option
def serve(
    port: int, lan: bool, demo: bool, url: str | None, members: bool | None, db: Path | None
) -> None:
    """Run the site.

    It listens on 127.0.0.1, and prints the organiser's sign-in link. With --url it does not print
    the link; `kifuda key` does.

    The log of --demo lies beside yours, with -demo added to its name. Delete it to reset the demo.
    """
    from web.hosting import server
    from web.views.addresses import adapters

    if url and lan:
        raise click.UsageError("With --url, only the proxy may connect. Leave out --lan.")
    path = terminal.log_path(db).absolute()
    if demo:
        path = path.with_name(f"{path.stem}-demo{path.suffix}")
    host = server.EVERYWHERE if lan else server.LOOPBACK
    with terminal.blaming("kifuda serve"):
        hosting = hosting_at(url, members)
        server.check_port(host, port)
    if demo:
        with terminal.opened(path) as store:
            fill_demo(store)
    key = _organiser_key(path)
    if hosting.url:  # What a service prints is kept in the system's log, so it has no key.
        terminal.tell("serving-hosted", url=hosting.url, address=_address(port), path=path)
    else:
        terminal.tell("serving", address=_address(port), link=_link(port, key), path=path)
    if lan:
        terminal.tell(
            "serving-lan", addresses=[f"http://{a.address}:{port}/" for a in adapters()] or "–"
        )
    backups = terminal.backups_of(path).folder
    server.serve(server.Serving(path, backups, host, port, _given_key(), demo, hosting=hosting))


@click.command("key")
@click.option(
    "--url", default="http://127.0.0.1:8000", show_default=True, help="The site's address."
)
@click.option("--new", is_flag=True, help="Replace the key. The old one stops at once.")
@terminal.db_option
def show_key(url: str, new: bool, db: Path | None) -> None:
    """Print the organiser's sign-in link."""
    with terminal.opened(db, must_exist=True) as store:
        origin = origin_in(url)
        if new and _given_key():
            raise Refusal("key-is-given")
        if new:
            store.access.replace_organiser_key()
    key = _organiser_key(terminal.log_path(db))
    terminal.show(f"{origin}/sign-in?key={quote(key, safe='')}")


@click.command()
@_port_option
@terminal.db_option
def start(port: int, db: Path | None) -> None:
    """Run the site and open it signed in, as the launcher does. A button lets phones in.

    It takes the first free port from --port upwards. If this log is being served already, it only
    opens the browser.
    """
    from web.hosting import server

    path = terminal.log_path(db).absolute()
    _offer_backup_if_damaged(path)
    key, free = _organiser_key(path), []
    for candidate in range(port, min(port + _PORTS_TRIED, 65536)):
        try:
            server.check_port(server.LOOPBACK, candidate)
            server.check_port(server.EVERYWHERE, candidate)
            free.append(candidate)
        except Refusal:
            if _serves(candidate, path):  # The launcher was double-clicked again.
                terminal.tell("already-serving", link=_link(candidate, key))
                webbrowser.open(_link(candidate, key))
                return
    with terminal.blaming("kifuda start"):
        server.check_port(server.EVERYWHERE, port := free[0] if free else port)
    terminal.tell("started", link=_link(port, key), path=path)
    threading.Thread(target=_open_when_up, args=(port, path, key), daemon=True).start()
    backups, switch = terminal.backups_of(path).folder, path.with_name(f"{path.stem}-phones")
    server.serve(
        server.Serving(path, backups, server.EVERYWHERE, port, _given_key(), False, switch)
    )


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), required=False)
@terminal.db_option
def launcher(folder: Path | None, db: Path | None) -> None:
    """Put a launcher in FOLDER, or on the desktop. Double-clicking it runs `kifuda start`."""
    folder = folder or platformdirs.user_desktop_path()
    with terminal.blaming(folder):
        path = write_launcher(folder, terminal.log_path(db).absolute())
    terminal.tell("launcher-made", path=path)


def _given_key() -> str:
    return os.environ.get("KIFUDA_KEY", "").strip()


def _organiser_key(log: Path) -> str:
    with terminal.opened(log) as store:
        return _given_key() or store.access.organiser_key()


def _address(port: int) -> str:
    return f"http://127.0.0.1:{port}/"


def _link(port: int, key: str) -> str:
    return f"{_address(port)}sign-in?key={quote(key, safe='')}"


def _serves(port: int, log: Path) -> bool:
    """Asked first, so that the key never goes to some other program."""
    mark = log_mark(log).encode()
    with (
        suppress(OSError, HTTPException),
        build_opener(ProxyHandler({})).open(f"{_address(port)}_ui/log", timeout=2) as answer,
    ):
        return bool(answer.read(len(mark)) == mark)
    return False


def _open_when_up(port: int, log: Path, key: str) -> None:
    time.sleep(0.5)  # The server forks first, and a busy thread could leave it a held lock.
    while not _serves(port, log):
        time.sleep(0.2)
    webbrowser.open(_link(port, key))


def _is_too_damaged(log: Path) -> bool:
    try:
        with explained(), Store(log) as store:
            store.access.link_with("")  # Every request reads this table.
    except StorageFailure as failure:
        return failure.code in ("log-damaged", "not-a-log")
    return False


def _offer_backup_if_damaged(log: Path) -> None:
    """The Restore button is on a site that such a log would keep from starting."""
    if not _is_too_damaged(log):
        return
    # The latest may have been made after the damage.
    kept = (each for each in terminal.backups_of(log).newest_first() if each.label != REPLACED)
    backup = next((each for each in kept if can_restore(each.path, log)), None)
    if backup and terminal.agrees(say("offer-restore", time=f"{backup.made:%Y-%m-%d %H:%M}")):
        restore_log(log, backup.path)


COMMANDS = (serve, show_key, start, launcher)
