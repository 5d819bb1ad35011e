"""Which steps and notes name a card that only one seat saw."""

import re

from replay.rules.game import Table
from replay.rules.picking import HIDDEN, is_private
from schemas.games.spec import UNSEEN
from schemas.model.actions import Action, CardRef
from schemas.text.spelling import fold

# `~` marks a line that could not be recorded. The rest are such lines without the mark.
_KEPT_LINE = re.compile(
    fold(r"(?:@[0-9:.]+)?\??(?:~|[ab](?:hold|手札|choose|選択|move|移動))|(?:deck|デッキ)[ab]:")
)


def is_secret_anywhere(action: Action) -> bool:
    """Whether an action is secret on any table: its card stays in a hand or a deck."""
    verb = action.verb
    return verb == "holds" or (verb == "move" and all(zone in HIDDEN for zone in action.args[1:]))


def names_a_secret(table: Table, action: Action) -> bool:
    if action.verb == "choose" and table.question and is_private(table.question.effect):
        return bool(action.cards)
    return is_secret_anywhere(action)


def unnamed(action: Action) -> Action:
    return action.with_cards(lambda _: CardRef(UNSEEN))


def is_secret_note(text: str) -> bool:
    """Whether a note holds a line that could not be recorded, which may name a whole hand."""
    return bool(_KEPT_LINE.match(fold(text[:40])))
