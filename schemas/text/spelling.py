"""When two spellings are one name, and which names a slip may have meant."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from schemas.text.typed import INVISIBLE
from schemas.wording.messages import Message, in_both, say

Spellings = Mapping[str, tuple[str, ...]]  # Each word's other spellings.

_FOLDS: dict[int, int | None] = {
    **{code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)},
    **{ord(variant): ord(usual) for variant, usual in ("髙高", "邊辺", "邉辺", "﨑崎", "’'", "‘'")},
    **{ord(variant): ord(usual) for variant, usual in ("−-", "×x", "、,", "→>")},
    **dict.fromkeys(map(ord, INVISIBLE)),
    # Variation selectors pick a glyph, not a character.
    **dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]),
}


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which two spellings of one name or keyword are equal."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_FOLDS).split())


def narrow(text: str) -> str:
    """Turn full-width letters, digits and punctuation into their plain forms."""
    return unicodedata.normalize("NFKC", text)


def by_spelling(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Turn `{word: its other spellings}` into a lookup from any folded spelling to the word."""
    return {fold(each): word for word, others in spellings.items() for each in (word, *others)}


def spelt(spellings: Spellings, word: str, language: str) -> str:
    """A word as a sheet in that language has it. Its first other spelling is its Japanese."""
    return next(iter(spellings.get(word, ())), word) if language == "ja" else word


def in_each_language(spellings: Spellings) -> list[Message]:
    """The words in both languages, for a message that lists them."""
    return [in_both(word, spelt(spellings, word, "ja")) for word in spellings]


def near(text: str, choices: Mapping[str, str]) -> list[str]:
    """Up to three of `choices` (folded spelling: what to show) that `text` may have meant."""
    from rapidfuzz import fuzz, process  # Needed only once something has gone wrong.

    typed = fold(text)
    found = process.extract(typed, list(choices), scorer=fuzz.ratio, score_cutoff=50, limit=None)
    # Two-kanji names tie often, and the first character is the less likely one to be wrong.
    found.sort(key=lambda each: (-each[1], each[0][:1] != typed[:1]))
    close = [choices[spelling] for spelling, score, _ in found if score >= found[0][1] - 20]
    return list(dict.fromkeys(close))[:3]


def suggestion(text: str, choices: Mapping[str, str]) -> Message | str:
    """A "did you mean" for a message's `{hint}` blank, empty when nothing is near."""
    names = near(text, choices)
    return say("did-you-mean", names=names) if names else ""
