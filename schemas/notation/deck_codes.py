"""A deck as one word, `PREFIX.NAME.CARDS.CHECK`, in a game that has such codes."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from schemas import limits
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from schemas.model.header import DeckCard
from schemas.text.spelling import narrow
from schemas.text.typed import checked
from schemas.wording.refusals import Refusal

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_NAME_LENGTH = 20
_LEFT_BARE = "!'()*%"  # As JavaScript's encodeURIComponent does; and what is encoded already.


class CodedDeck(NamedTuple):
    name: str
    cards: list[tuple[str, str]]  # Each one's name and kind. The last is the leader.


def _written(number: int) -> str:
    return _DIGITS[number // 36] + _DIGITS[number % 36]


def _check(body: str) -> str:
    check = 0
    for character in body:
        check = (31 * check + ord(character)) % 36**2
    return _written(check)


def read_deck_code(spec: GameSpec, text: str) -> CodedDeck | None:
    """Read the deck code in a line, if any. A chat may have added words, or decoded the name."""
    if not (codes := spec.deck_codes) or f"{codes.prefix}." not in narrow(text):
        return None
    text = text if f"{codes.prefix}." in text else narrow(text)
    first, *others = text.split(f"{codes.prefix}.")[1:]
    found = re.match(r"(.*)\.((?:[0-9a-z]{2})+)\.([0-9a-z]{2})(?![0-9a-z])", first)
    if found and others:
        raise Refusal("second-deck")
    name = quote(found[1], _LEFT_BARE, errors="replace") if found else ""
    if not found or _check(f"{name}.{found[2]}") != found[3]:
        raise Refusal("bad-deck-code")
    numbers = [int(pair, 36) for pair in re.findall("..", found[2])]
    if max(numbers) >= len(codes.cards):
        raise Refusal("deck-code-too-new")
    cards = [codes.cards[number] for number in numbers]
    leaders = [at for at, (_, kind) in enumerate(cards, 1) if kind == spec.leader]
    if leaders != [len(cards)] or len(cards) > limits.DECK_SIZE:
        raise Refusal("bad-deck-code")
    return CodedDeck(checked(unquote(name)), cards)


def write_deck_code(cards: Catalogue, name: str, deck: Sequence[DeckCard], leader: str) -> str:
    """A deck's code, or an empty string if it cannot have one.

    It cannot if the game has no codes, or the deck lacks its leader or has an unnumbered card.
    """
    if not (codes := cards.spec.deck_codes) or not deck:
        return ""
    numbers = {
        (cards.present_name(listed, kind), kind): n for n, (listed, kind) in enumerate(codes.cards)
    }
    listed = [
        numbers.get((cards.present_name(card.name, card.kind), card.kind), -1)
        for card in (*deck, DeckCard(leader, cards.spec.leader, 1))
        for _ in range(card.copies)
    ]
    if min(listed) < 0:
        return ""
    encoded = quote(name[:_NAME_LENGTH], _LEFT_BARE.rstrip("%"))
    body = f"{encoded}.{''.join(map(_written, listed))}"
    return f"{codes.prefix}.{body}.{_check(body)}"
