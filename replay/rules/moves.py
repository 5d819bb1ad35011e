"""The few ways in which cards move and turn. Rules, effects and adjustments all use these."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from replay.rules.facts import Boosted, Drew, Fought, Moved, Readied, Rested
from replay.rules.game import Resolution, Side, Table, Task, triggered
from replay.rules.hands import add_to_hand, take_from_hand
from replay.rules.pieces import Boost, Piece
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term
from schemas.wording.refusals import Refusal


def card_of(thing: Piece | Card | None) -> Card | None:
    return thing.card if isinstance(thing, Piece) else thing


def move(
    resolution: Resolution,
    seat: str,
    thing: Piece | Card | None,
    source: str,
    to: str,
    how: type[Moved] = Moved,
) -> None:
    """Move one card between zones, firing no trigger. `how` is the type of fact to record."""
    table = resolution.table
    side, card = table.sides[seat], card_of(thing)
    resolution.tell(how(seat, card, source, to))
    if isinstance(thing, Piece):
        _leave_play(resolution, side, thing.identity)
    elif source == "hand":
        take_from_hand(side, card)
    elif source == "deck":
        side.deck -= 1
    else:
        at = side.pile.index(card)
        side.pile = side.pile[:at] + side.pile[at + 1 :]

    if to == "hand":
        add_to_hand(side, card)
    elif to == "deck":
        side.deck += 1
    elif to == table.spec.pile:
        side.pile += (card,)
    else:
        assert card, "check_arrival refuses an unseen card"
        side.play += (
            Piece(card, seat, resolution.step, table.turn, resolution.table.game.arrives_resting),
        )


def _leave_play(resolution: Resolution, side: Side, identity: int) -> None:
    side.play = tuple([piece for piece in side.play if piece.identity != identity])
    if (fight := resolution.table.fight) and identity in (fight.attacker, fight.defender):
        close_fight(resolution)


def has_room(table: Table, seat: str) -> bool:
    return table.game.room is None or len(table.sides[seat].play) < table.game.room


def check_arrival(table: Table, seat: str, card: Card | None) -> Iterator[Message]:
    """Yield the rules broken by bringing a card into play."""
    zone = term(table.spec.play)
    if card is None:
        raise Refusal("unseen-in-play", zone=zone)
    if card.kind != table.spec.fighter:
        raise Refusal("cannot-enter", card=card.name, kind=term(card.kind), zone=zone)
    if not has_room(table, seat):
        yield say("no-room", seat=seat, zone=zone, room=table.game.room)


def leave_together(resolution: Resolution, pieces: Sequence[Piece], trigger: str) -> None:
    """Move pieces to the pile together, then queue their triggers in the order given."""
    spec = resolution.table.spec
    tasks: tuple[Task, ...] = ()
    for piece in pieces:
        move(resolution, piece.seat, piece, spec.play, spec.pile)
        tasks += triggered(piece, trigger)
    resolution.schedule(tasks)


def draw(resolution: Resolution, seat: str, wanted: int) -> None:
    """Draw `wanted` cards, or all that are left if the deck has fewer."""
    side = resolution.table.sides[seat]
    if count := wanted if wanted < side.deck else side.deck:
        side.deck -= count
        side.hand += count
        resolution.tell(Drew(seat, count))


def turn_card(resolution: Resolution, piece: Piece, resting: bool) -> None:
    resolution.table.put(replace(piece, resting=resting))
    resolution.tell((Rested if resting else Readied)(piece.seat, piece.card))


def boost(resolution: Resolution, piece: Piece, stat: str, by: int, until: str) -> None:
    if until == "fight" and not resolution.table.fight:
        return  # The fight that it was for is already over.
    piece = resolution.table.put(replace(piece, boosts=(*piece.boosts, Boost(stat, by, until))))
    resolution.tell(Boosted(piece.seat, piece.card, stat, by, piece.stat(stat)))


def close_fight(resolution: Resolution) -> None:
    resolution.table.fight = None
    resolution.table.expire("fight")


def settle_fight(resolution: Resolution) -> None:
    """Compare the two fighters: the weaker leaves, and both do on a tie."""
    attacker, defender = resolution.table.fighters()
    strength = resolution.table.spec.strength
    attack, defence = attacker.stat(strength), defender.stat(strength)
    resolution.tell(Fought(attacker, defender, attack, defence))
    close_fight(resolution)
    if attack == defence:
        beaten = [defender, attacker]
    else:
        beaten = [defender if attack > defence else attacker]
    leave_together(resolution, beaten, resolution.table.game.on_defeat)
