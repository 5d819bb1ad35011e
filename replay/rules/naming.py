"""Resolves the names in an action to the cards on the table, and names those cards again."""

from collections.abc import Sequence

from replay.rules.answers import open_question, wrong_answer
from replay.rules.game import Table, Value
from replay.rules.picking import HIDDEN, seats_of
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER, UNSEEN, Param, Slot
from schemas.model.actions import Action, Argument, CardRef
from schemas.model.cards import Card
from schemas.wording.messages import term
from schemas.wording.refusals import Refusal

# Looking up an enum's member is slow, and these are needed at every step.
_OWN_IN_PLAY, _ENEMY_IN_PLAY = Slot.OWN_IN_PLAY, Slot.ENEMY_IN_PLAY
_ANSWER, _IN_NAMED_ZONE = Slot.ANSWER, Slot.IN_NAMED_ZONE


def meanings(table: Table, action: Action, param: Param, arg: Argument) -> tuple[Value, ...]:
    """Everything that one argument could mean, with the oldest copy in play first. Never empty."""
    seat, slot = action.seat, param.slot
    if not isinstance(arg, CardRef):
        return (_cards(table, seat, arg) if isinstance(arg, list) else arg,)
    if slot is _OWN_IN_PLAY:
        return _pieces(table, (seat,), arg)
    if slot is _ENEMY_IN_PLAY:
        return _pieces(table, (OTHER[seat],), arg)
    if slot is _ANSWER:
        task = open_question(table)
        if table.game.ops[task.effect.name].words:
            raise wrong_answer(table)
        effect = task.effect
        return _in_zone(table, seats_of(task), arg, effect.zone, effect.to, effect.kind, False)
    if slot is _IN_NAMED_ZONE:
        return _in_zone(table, (seat,), arg, str(action.args[1]), str(action.args[2]), "", True)
    card = _card(table, seat, arg, param.unseen, param.kind)
    if card and param.kind and card.kind != param.kind:
        raise Refusal("wrong-kind", name=card.name, kind=term(card.kind), wanted=[term(param.kind)])
    return (card,)


def _cards(table: Table, seat: str, refs: list[CardRef]) -> list[Card | None]:
    return [_card(table, seat, ref, unseen=True) for ref in refs]


def _in_zone(
    table: Table, seats: Sequence[str], ref: CardRef, zone: str, to: str, kind: str, unseen: bool
) -> tuple[Value, ...]:
    """The cards in a zone that a name could mean.

    `kind` settles a name that two cards share. `unseen` says whether `?` may be taken from the
    pile.
    """
    spec, seat = table.spec, seats[0]
    if zone in ("", spec.play):
        return _pieces(table, seats, ref)
    pile = table.sides[seat].pile
    kind = spec.fighter if to == spec.play else kind
    kind = _kind_meant(table, ref.name, kind, () if zone in HIDDEN else pile)
    card = _card(table, seat, ref, unseen or zone in HIDDEN, kind)
    if zone not in HIDDEN and card not in pile:
        raise _not_there(ref, seat, zone, pile)
    return (card,)


def _kind_meant(table: Table, name: str, wanted: str, there: Sequence[Card | None]) -> str:
    """The kind of card that a name means, or an empty string if that is not settled.

    It is the `wanted` kind if one is given, or else that of the only card of that name in `there`.
    """
    named = table.cards.named(name)
    if wanted:
        return wanted if any(card.kind == wanted for card in named) else ""
    kinds = [card.kind for card in named if card in there]
    return kinds[0] if len(kinds) == 1 else ""


def _card(table: Table, seat: str, ref: CardRef, unseen: bool, kind: str = "") -> Card | None:
    if ref.seat:
        _check_seat(ref, (seat,))
    if ref.name == UNSEEN:
        if not unseen:
            raise Refusal("must-be-named")
        return None
    card = table.cards.find(ref.name, ref.kind or kind)
    if card.kind == table.spec.leader:  # Such a card is never in any zone.
        wanted = [term(each) for each in ([kind] if kind else table.spec.deck_kinds)]
        raise Refusal("wrong-kind", name=card.name, kind=term(card.kind), wanted=wanted)
    return card


def _check_seat(ref: CardRef, seats: Sequence[str]) -> None:
    if ref.seat not in seats:
        raise Refusal("wrong-side", card=ref.name, typed=ref.seat, seat=seats[0])


def _pieces(table: Table, seats: Sequence[str], ref: CardRef) -> tuple[Piece, ...]:
    if ref.by and not (ref.seat or ref.kind):  # Nearly every stored step names its piece so.
        for piece in table.sides[seats[0]].play:
            if piece.identity == ref.by and piece.card.name == ref.name:
                return (piece,)
    return _pieces_by_name(table, seats, ref)


def _pieces_by_name(table: Table, seats: Sequence[str], ref: CardRef) -> tuple[Piece, ...]:
    name, kind, named_seat, identity = ref.name, ref.kind, ref.seat, ref.by
    if named_seat:
        _check_seat(ref, seats)
        seats = (named_seat,)
    meant, copies = table.cards.fighter_named(name), []
    for seat in seats:
        for piece in table.sides[seat].play:
            if (
                piece.card is meant
                and identity in (0, piece.identity)
                and kind in ("", piece.card.kind)
            ):
                copies.append(piece)
    if not copies:
        if ref.name == UNSEEN:
            raise Refusal("unseen-in-play", zone=term(table.spec.play))
        table.cards.find(ref.name, ref.kind or table.spec.fighter)
        cards = [piece.card for seat in seats for piece in table.sides[seat].play]
        if ref.by and meant in cards:
            raise Refusal("copy-gone", card=ref.name)
        raise _not_there(ref, "/".join(sorted(seats)), table.spec.play, cards)
    if identity:
        return tuple(copies)
    if copies[0].seat != copies[-1].seat:
        raise Refusal("ambiguous-seat", card=copies[0].card.name)
    if ref.nth > len(copies):
        raise Refusal("no-such-copy", card=copies[0].card.name, nth=ref.nth, copies=len(copies))
    return (copies[ref.nth - 1],) if ref.nth else tuple(copies)


def _not_there(ref: CardRef, seat: str, zone: str, cards: Sequence[Card | None]) -> Refusal:
    there = [card.name if card else UNSEEN for card in cards] or term("nothing")
    return Refusal("not-in-zone", card=ref.name, seat=seat, zone=term(zone), there=there)


def exact(table: Table, action: Action, values: Sequence[Value]) -> Action:
    """An action in its stored form, in which no later correction can change the cards meant."""
    seat, verb = action.seat, action.verb
    if not values:
        return Action(seat, verb)
    either = verb == "choose" and open_question(table).effect.side == "either"
    args: list[Argument] = []
    for value, param in zip(values, table.spec.verbs[verb].params, strict=True):
        if isinstance(value, list):
            args.append([_ref_to(table, card, param, either) for card in value])
        else:
            args.append(
                value if isinstance(value, (str, int)) else _ref_to(table, value, param, either)
            )
    return Action(seat, verb, tuple(args))


def _ref_to(table: Table, value: Piece | Card | None, param: Param, either: bool) -> CardRef:
    if isinstance(value, Piece):
        copies = [p.identity for p in table.sides[value.seat].play if p.card is value.card]
        nth = copies.index(value.identity) + 1 if len(copies) > 1 else 0
        return CardRef(value.card.name, "", value.seat if either else "", nth, value.identity)
    if value is None:
        return CardRef(UNSEEN)
    settled = param.kind or len(table.spec.deck_kinds) == 1
    return CardRef(value.name, "" if settled else value.kind)


def as_typed(table: Table, action: Action) -> Action:
    """A stored action as a sheet names its cards: with a kind or seat only where one is needed."""

    def ref(stored: CardRef) -> CardRef:
        name, kind, seat = stored.name, stored.kind, stored.seat
        if seat:
            meant = table.cards.fighter_named(name)
            sides = {piece.seat for piece in table.pieces if piece.card is meant}
            seat = "" if sides == {seat} else seat
        if kind and len(table.cards.named(name)) <= 1:
            kind = ""
        return CardRef(name, kind, seat, stored.nth)

    return action.with_cards(ref)
