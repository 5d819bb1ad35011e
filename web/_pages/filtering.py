"""The filter that history and statistics pages share. It lives in the address."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for

from recorder._statistics.selection import CHOICES, KEYS, Selection, Terms
from schemas._messages import term as named
from schemas._wording import LANGUAGES, word
from web._site import language, phrase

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
    in_language = [("lang", asked)] if (asked := request.args.get("lang")) in LANGUAGES else []
    pairs = [*dict.fromkeys(terms), *more.items(), *in_language]
    return f"?{urlencode(pairs)}" if pairs else ""


def address(endpoint: str, terms: Terms, **values: Any) -> str:
    return url_for(endpoint, lang=None, **values) + query(terms)


def _in_words(chosen: Selection, key: str, value: str) -> str:
    match key:
        case "game":
            return phrase(f"{value}.title")
        case "reason":
            return word(named(value), language())
        case "not":
            return _in_words(chosen, "is", value)
        case "player" | "opponent":
            return chosen.index.name(value) or value
        case "card" | "in_deck" | "played" if value in chosen.cards:
            return chosen.cards[value].name
        case "played_turn":
            turn, _, card = value.partition(":")
            return phrase("filter.card-in-turn", card=_in_words(chosen, "card", card), turn=turn)
    return phrase(f"filter.{key}-{value}") if key in CHOICES else value


def filter_form(chosen: Selection, terms: Terms, kept: Terms = ()) -> dict[str, Any]:
    """Each field takes its first term. The rest, as links from figures add, are shown as chips.

    `kept` is the part of the address that says what the page is about, and is no filter.
    """
    index, fields, extra = chosen.index, dict[str, str](), []
    for key, value in terms:
        is_id = key in ("player", "opponent") and index.name(value)
        if key in _IN_FORM and key not in fields and not is_id:
            fields[key] = value
        elif (key, value) != _SHORT:
            without = request.path + query(t for t in (*kept, *terms) if t != (key, value))
            shown = _in_words(chosen, key, value)
            extra.append({"key": key, "value": value, "shown": shown, "without": without})
    players = map(index.name, index.people()[-_SUGGESTED:])
    suggested = {
        trait: sorted(index.by[trait])[:_SUGGESTED] for trait in ("archetype", "tantou", "event")
    }
    cards = sorted({name for name, _ in index.cards})[:_SUGGESTED]
    return {
        "fields": fields,
        "tags": [(key, _in_words(chosen, key, fields[key])) for key in fields if key != "q"],
        "extra": extra,
        "kept": kept,
        "short": _SHORT in terms,
        "count": len(terms),
        "suggested": {"player": sorted(set(players)), "card": cards, **suggested},
    }
