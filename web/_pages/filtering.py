"""The filter that history and statistics pages share. It lives in the address."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for

from recorder._statistics.selection import KEYS, Selection, Terms
from schemas._wording import LANGUAGES

_IN_FORM = (
    "q",
    "game",
    "player",
    "opponent",
    "archetype",
    "tantou",
    "card",
    "event",
    "from",
    "to",
    "result",
    "first",
)
_SHORT = ("not", "short")
_SUGGESTED = 300
_MOST_TERMS = 40


def asked_terms() -> Terms:
    given = ((key, value.strip()) for key, value in request.args.items(multi=True) if key in KEYS)
    return tuple(dict.fromkeys(term for term in given if term[1]))[:_MOST_TERMS]


def query(terms: Iterable[tuple[str, str]], **more: object) -> str:
    language = [("lang", asked)] if (asked := request.args.get("lang")) in LANGUAGES else []
    pairs = [*dict.fromkeys(terms), *more.items(), *language]
    return f"?{urlencode(pairs)}" if pairs else ""


def address(endpoint: str, terms: Terms, **values: Any) -> str:
    return url_for(endpoint, lang=None, **values) + query(terms)


def filter_form(chosen: Selection, terms: Terms) -> dict[str, Any]:
    """Each field takes its first term. The rest, as links from figures add, are shown as chips."""
    index, fields, extra = chosen.index, dict[str, str](), []
    for key, value in terms:
        is_id = key in ("player", "opponent") and index.name(value)
        if key in _IN_FORM and key not in fields and not is_id:
            fields[key] = value
        elif (key, value) != _SHORT:
            without = request.path + query(term for term in terms if term != (key, value))
            extra.append({"key": key, "value": value, "shown": is_id or value, "without": without})
    players = map(index.name, index.people()[-_SUGGESTED:])
    suggested = {
        trait: sorted(index.by[trait])[:_SUGGESTED] for trait in ("archetype", "tantou", "event")
    }
    cards = sorted({name for name, _ in index.cards})[:_SUGGESTED]
    return {
        "fields": fields,
        "extra": extra,
        "short": _SHORT in terms,
        "count": len(terms),
        "suggested": {"player": sorted(set(players)), "card": cards, **suggested},
    }
