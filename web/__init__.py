"""How it is shown: the site, its JSON API and the `kifuda` command.

Only the names in `__all__` are public.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]

# numpy reads this as it loads. The engine's matrices are small, and threads that share such work
# wait for each other whenever the machine is busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def create_app(
    log: str | Path,
    *,
    key: str | None = None,
    demo: bool = False,
    lan: bool = False,
    url: str | None = None,
    members: bool | None = None,
) -> "Flask":
    """The site as a WSGI application, on the log at that path.

    `key` replaces the organiser's key that is kept beside the log. `demo` says on every page that
    the matches are simulated. `lan` says that other machines can connect, so links are made for
    them. `url` is the address at which a proxy serves it. `members` closes it to strangers, which
    is the default with `url`.
    """
    from web.app import build_app
    from web.http.phones import Phones
    from web.http.proxy import hosting_at

    return build_app(Path(log), key, demo, Phones(lan), hosting_at(url, members))
