"""Speaks to whoever started the process, in their language."""

import locale
import os
from collections.abc import Iterable, Mapping

import click

from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from schemas.wording.refusals import Problem

_PROBLEMS_SHOWN = 100


def language() -> str:
    settings = [os.environ.get(name) for name in ("KIFUDA_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    chosen = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return "ja" if chosen.lower().startswith("ja") else "en"


def worded(message: Message, players: Mapping[str, str] | None = None) -> str:
    return word(message, language(), players)


def report(source: object, problems: Iterable[Problem], warning: bool = False) -> None:
    """To standard error, as `FILE:LINE: cause and remedy`."""
    listed = list(problems)
    if len(listed) > _PROBLEMS_SHOWN:
        more = Problem(say("more-problems", count=len(listed) - _PROBLEMS_SHOWN))
        listed = [*listed[:_PROBLEMS_SHOWN], more]
    for message, line in listed:
        text = worded(say("warning", cause=message) if warning else message)
        click.echo(f"{source}:{line}: {text}" if line else f"{source}: {text}", err=True)
