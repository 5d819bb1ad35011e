"""What a sheet's `card:` lines take away from the cards that they replace."""

from collections.abc import Iterator

from schemas.games.spec import GameSpec
from schemas.model.cards import Card, Catalogue, card_from
from schemas.notation.card_lines import write_card_line
from schemas.notation.sheets import Sheet
from schemas.wording.messages import Message, in_both, say, term
from schemas.wording.refusals import Problem

LOSES_FROM_CARD = "will.lose-from-card"


def card_losses(sheet: Sheet, known: Catalogue) -> Iterator[Problem]:
    """One problem for each card line that leaves out an effect or a keyword of a known card."""
    for card in sheet.cards.values():
        for old in known.named(card.name, (card.kind,)):
            if loss := _loss(known.spec, old, card):
                yield Problem(loss, sheet.card_lines[card.id])


def _loss(spec: GameSpec, old: Card, new: Card) -> Message | None:
    keywords = [each for each in old.keywords if each not in new.keywords]
    scripts = {when: old.written[when] for when in old.script if when not in new.script}
    lost = [say("lost.keyword", keyword=term(each)) for each in keywords]
    if scripts and old.text("ja"):
        lost.append(say("lost.worded-effect", text=in_both(old.text("en"), old.text("ja"))))
    elif scripts:
        lost.append(say("lost.effect"))
    if not lost:
        return None
    whole = card_from(spec, {**new.written, "keywords": [*new.keywords, *keywords], **scripts})
    line = in_both(*(write_card_line(spec, whole, language) for language in ("en", "ja")))
    return say(LOSES_FROM_CARD, card=old.name, lost=lost, line=line)
