"""One card from the cells of a table's row, a form or a TOML table."""

import re
from collections.abc import Mapping
from typing import Any

from schemas.files.spreadsheets import Loose, whole_number
from schemas.games.spec import GameSpec, Kind
from schemas.model.cards import Card, Catalogue, card_id
from schemas.text.punctuation import Span
from schemas.text.spelling import Spellings, by_spelling, fold, in_each_language, narrow, suggestion
from schemas.text.toml import read_script_table, read_toml_value
from schemas.text.typed import excerpt, trim
from schemas.validation.cards import load_card
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal

COMMON: Spellings = {
    "name": ("名前", "カード名", "名称", "カード", "card", "card name"),
    "kind": ("種類", "種別", "タイプ", "type"),
    "keywords": ("キーワード", "keyword"),
    "reading": ("読み", "よみ", "読み方", "読みがな", "よみがな", "ふりがな", "かな", "kana"),
    "text": ("テキスト", "効果", "本文", "説明", "わざ", "effect", "description", "card text"),
    "text_en": ("英語テキスト", "english"),
    "aliases": ("別名",),
    "invented": ("架空",),
    "no_effect": ("効果なし", "no effect"),
    "script": ("スクリプト",),
    "set": (
        "収録",
        Loose("収録弾"),
        Loose("弾"),
        Loose("セット"),
        Loose("セット名"),
        Loose("パック"),
        "set name",
        "expansion",
    ),
    "number": (
        Loose("番号"),
        "カード番号",
        "カードナンバー",
        Loose("型番"),
        Loose("no."),
        Loose("no"),
        "card number",
        "card no.",
    ),
}
_YES = {"true", "yes", "y", "1", "ハイ", "アリ", *"○〇◯●◎o✓✔有真"}  # Folded, as `_NO` is.
_NO = {"false", "", Loose("no"), "n", "0", "イイエ", "ナシ", *"x✕-ー—無偽"}


def card_columns(spec: GameSpec) -> Spellings:
    """Each column that a game's cards may have, with its other headings."""
    columns = dict(COMMON)
    if len(spec.kinds) == 1:
        del columns["kind"]  # Under such a heading stands something else, like the species.
    for kind in spec.kinds.values():
        columns |= {**kind.stats, **kind.keywords, **kind.triggers}
    return columns


def card_from_cells(known: Catalogue, cells: Mapping[str, Any]) -> Card:
    """Cells hold text as typed or, from TOML, values that are already typed.

    A known card keeps the parts for which there is no cell.
    """
    spec, name = known.spec, cells.get("name", "")
    if not isinstance(name, str) or not name:
        raise Refusal("card-needs-name")
    kind_name = _kind(known, name, cells)
    kind, earlier = spec.kinds[kind_name], known.by_id.get(card_id(name, kind_name))
    written = {**(earlier.written if earlier else {}), "name": name, "kind": kind_name}
    written["keywords"] = _keywords(spec, kind, cells, earlier.keywords if earlier else ())
    for column, cell in cells.items():
        if column in kind.stats:
            written[column] = _number(column, cell)
        elif column not in ("name", "kind", "keywords", "script", *_flags(spec)):
            written[column] = _value(spec, column, cell)
    if "script" in cells:
        written |= {when: "" for when in kind.triggers if when not in cells}
        for when, effects in _script(spec, cells["script"]).items():
            if written.get(when) and written[when] != effects:
                raise Refusal("columns-disagree", column=when, values=["script", when])
            written[when] = effects
    for stat in kind.stats:
        if stat not in written:
            raise Refusal("card-needs-number", name=excerpt(name), stat=term(stat))
    return load_card(spec, {key: value for key, value in written.items() if value != ""}).plain


def _kind(known: Catalogue, name: str, cells: Mapping[str, Any]) -> str:
    spec, typed = known.spec, str(cells.get("kind", ""))
    if fold(typed) in spec.kind_by_spelling:
        return spec.kind_by_spelling[fold(typed)]
    has_numbers = any(cells.get(stat, "") != "" for stat in spec.kinds[spec.fighter].stats)
    if len(spec.kinds) == 1 or (has_numbers and not typed):
        return spec.fighter
    namesakes = known.named(name, tuple(spec.kinds))
    if typed or len(namesakes) != 1:
        raise Refusal("card-needs-kind", name=excerpt(name), kinds=[*map(term, spec.kinds)])
    return namesakes[0].kind


def _flags(spec: GameSpec) -> list[str]:
    """The keywords, each of which may also have a yes-or-no column."""
    return [keyword for kind in spec.kinds.values() for keyword in kind.keywords]


def _keywords(
    spec: GameSpec, kind: Kind, cells: Mapping[str, Any], earlier: tuple[str, ...]
) -> list[str]:
    ticked = [flag for flag in _flags(spec) if flag in cells and _flag(flag, cells[flag])]
    if "keywords" not in cells:
        return [*(keyword for keyword in earlier if keyword not in cells), *ticked]
    cell, spellings = cells["keywords"], by_spelling(kind.keywords)
    typed = map(str, cell) if isinstance(cell, list) else re.split(r"[,、，;/・|\s]+", str(cell))
    words = [word for word in typed if fold(word) not in _NO]
    for word in words:
        if fold(word) not in spellings:
            hint, known = suggestion(word, spellings), in_each_language(kind.keywords) or "–"
            raise Refusal("unknown-word", text=excerpt(word), hint=hint, words=known)
    return [*(spellings[fold(word)] for word in words), *ticked]


def _flag(column: str, cell: object) -> bool:
    text = str(cell)
    # The letter x ticks a box in English and crosses it out in Japanese, so it is neither.
    if fold(text) not in _YES | _NO or narrow(text).lower() == "x":
        raise Refusal("not-yes-or-no", column=column, text=excerpt(text))
    return fold(text) in _YES


def _number(column: str, cell: object) -> int:
    if (number := whole_number(str(cell))) is None:
        raise Refusal("cell-not-a-number", column=column, text=excerpt(str(cell)))
    return number


def _value(spec: GameSpec, column: str, cell: object) -> object:
    if column in ("invented", "no_effect"):
        return _flag(column, cell)
    if column in ("set", "number") and isinstance(cell, int):
        return str(cell)
    if not isinstance(cell, str) or not cell:
        return cell
    if column == "aliases":
        return [part.name for part in Span.of(cell).parts(",") if part.mask]
    if any(column in kind.triggers for kind in spec.kinds.values()):
        return read_toml_value(cell)
    is_other_kinds_number = column in spec.kinds[spec.fighter].stats
    if is_other_kinds_number and fold(cell) in _NO:
        return ""
    return trim(cell).replace("\r\n", "\n")  # As it would come back from a spreadsheet.


def _script(spec: GameSpec, cell: object) -> dict[str, Any]:
    """`trigger = [effects]`, one to a line or all in braces. Triggers may be named in Japanese."""
    script = cell if isinstance(cell, dict) else read_script_table(str(cell))
    triggers = by_spelling({t: s for kind in spec.kinds.values() for t, s in kind.triggers.items()})
    for name in script:
        if fold(name) not in triggers:
            hint, known = suggestion(name, triggers), list(dict.fromkeys(triggers.values()))
            raise Refusal("unknown-word", text=excerpt(name), hint=hint, words=known)
    return {triggers[fold(name)]: effects for name, effects in script.items()}
