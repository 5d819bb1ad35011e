"""Plays a code's inputs through the reducer, and writes down each as a sheet would have it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from replay.games.kds.app_codes import content as app
from replay.games.kds.app_codes.chance import Mulberry32
from replay.games.kds.app_codes.orders import ZoneOrders
from replay.rules.answers import wording_of
from replay.rules.facts import Drew, Fact, Moved, Redrew
from replay.rules.game import Game, Table, Task
from replay.rules.picking import card_fits, pieces_for, seats_of
from replay.rules.pieces import Piece
from replay.rules.reducer import apply, set_up
from schemas.games.kds import SPEC, TRACKS
from schemas.games.spec import OTHER, SEATS
from schemas.model.actions import Action, Argument, CardRef
from schemas.model.cards import Card, shipped_cards
from schemas.model.coded_match import CodedMatch
from schemas.model.header import DeckCard, Entrant, Header
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_Option = TypeVar("_Option")
_JANKEN = (0, 1, 2)  # Rock, scissors and paper. Each beats the next.


class _Version(NamedTuple):
    """How one version of the app plays the two cards that it has changed."""

    sends_out_iseki: bool  # 井関 sends out the enemy's 井関, whom Kifuda spares.
    hamada_always_asks: bool  # 浜田 takes an input even when one track is full.


# A code does not say which version made it, so it is read as the first of these that it fits.
_VERSIONS = (_Version(True, False), _Version(False, False), _Version(True, True))


def read_replay_code(game: Game, content: bytes) -> CodedMatch:
    """The match that a code's JSON describes, with both hands written down at every step."""
    replay = app.read_content(content)
    misfits = []
    for version in _VERSIONS:
        reading = _Reading(game, replay, version)
        try:
            return reading.match()
        except Refusal as refusal:
            misfits.append((reading.taken, reading.table.turn, refusal.message))
    number, turn, cause = max(misfits, key=lambda misfit: misfit[0])
    if cause.code == "kds.code.unfinished":
        raise Refusal("kds.code.unfinished", turn=turn)
    raise Refusal("kds.code.misfit", number=number, turn=turn, cause=cause)


class _Reading:
    """One attempt to read a code, as one version of the app would have played it."""

    def __init__(self, game: Game, replay: app.AppReplay, version: _Version) -> None:
        self._inputs = replay.actions
        self._version = version
        self.taken = 0  # How many of the inputs have been read.
        chance = Mulberry32(replay.seed)
        self._first = SEATS[chance.below(2) if replay.first_player is None else replay.first_player]
        decks = {"A": replay.player_deck, "B": replay.cpu_deck}
        cards = {seat: deck.cards() for seat, deck in decks.items()}
        self._orders = {seat: ZoneOrders(cards[seat], chance) for seat in SEATS}
        self._decks = {s: tuple(DeckCard(c.name, c.kind, 1) for c in cards[s]) for s in SEATS}
        self._leaders = {seat: deck.leader().name for seat, deck in decks.items()}
        seats = {s: Entrant(s, deck=self._decks[s], leader=self._leaders[s]) for s in SEATS}
        header = Header("", SPEC.name, SPEC.rules, seats, self._first)
        self.table: Table = set_up(game, header, shipped_cards(SPEC))
        self._actions: list[Action] = []
        self._identities: dict[str, int] = {}  # Of the instructors in play, by the app's `uid`.
        self._passed = ""  # The seat whose pass was the last input, if one was.

    def match(self) -> CodedMatch:
        self._show_hands()
        for seat in SEATS:
            decision = self._next()
            if not isinstance(decision, app.Mulligan) or SEATS[decision.player] != seat:
                raise Refusal("kds.code.no-mulligan", seat=seat)
            if decision.redraw:
                self._step(seat, "mulligan")
        self._step(self._first, "start")
        while not self.table.result:
            if self.table.question:
                self._answer(self.table.question)
            else:
                self._enter(self._next())
        if self.taken < len(self._inputs):
            self.taken += 1
            raise Refusal("kds.code.already-over")
        return CodedMatch(self._first, self._decks, self._leaders, self._actions)

    def _next(self) -> app.AppInput:
        if self.taken == len(self._inputs):
            raise Refusal("kds.code.unfinished", turn=self.table.turn)
        self.taken += 1
        return self._inputs[self.taken - 1]

    def _enter(self, given: app.AppInput) -> None:
        seat = SEATS[given.player]
        passed, self._passed = self._passed, ""
        match given:
            case app.PlayInstructor() | app.PlaySupport():
                verb = "play" if isinstance(given, app.PlayInstructor) else "support"
                self._step(seat, verb, _ref(_at(self._orders[seat].hand, given.hand_index)))
            case app.InstructorAction():
                verb = "wait" if given.action == "doNothing" else given.action
                self._step(seat, verb, self._in_play(seat, given.uid))
            case app.DeclareBattle():
                attacker = self._in_play(seat, given.attacker_uid)
                self._step(seat, "battle", attacker, self._in_play(OTHER[seat], given.defender_uid))
            case app.ActivateAbility(uid=str(uid)):
                self._step(seat, "ability", self._in_play(seat, uid))
            case app.ActivateAbility():
                self._step(seat, "tantou")
            case app.PassSupport():
                if not self.table.fight or passed == seat:
                    raise Refusal("kds.code.idle-pass", seat=seat)
                if passed:
                    self._step(self.table.fight.seat, "resolve")
                else:
                    self._passed = seat
            case app.EndTurn():
                self._step(seat, "end")
            case app.Mulligan():
                raise Refusal("kds.code.late-mulligan", seat=seat)
            case app.ResolveChoice():
                raise Refusal("kds.code.unasked")

    def _in_play(self, seat: str, uid: str) -> CardRef:
        if not (piece := self.table.sides[seat].piece(self._identities.get(uid, 0))):
            raise Refusal("kds.code.not-in-play", seat=seat, uid=excerpt(uid))
        return _ref(piece)

    def _chosen(self, seat: str, options: Sequence[_Option], question: Message) -> _Option:
        """The option that the next input picks."""
        given = self._next()
        if not isinstance(given, app.ResolveChoice) or SEATS[given.player] != seat:
            raise Refusal("kds.code.unanswered", seat=seat, question=question)
        return _at(options, given.option_index)

    def _picked(self, task: Task, options: Sequence[_Option]) -> _Option:
        """The answer to a question. The app takes a lone option with no input."""
        if len(options) == 1:
            return options[0]
        return self._chosen(task.seat, options, wording_of(self.table, task))

    def _answer(self, task: Task) -> None:
        if task.effect.name == "janken":
            self._step(task.seat, "choose", self._janken(task))
        elif task.effect.name == "either_track":
            self._step(task.seat, "choose", self._track(task))
        elif task.effect.zone:
            card = self._card(task)
            self._step(task.seat, "choose", _ref(card) if card else "none")
        else:
            self._choose_instructor(task)

    def _janken(self, task: Task) -> str:
        question = wording_of(self.table, task)
        while True:
            own = self._chosen(task.seat, _JANKEN, question)
            other = self._chosen(OTHER[task.seat], _JANKEN, question)
            if own != other:
                return "win" if other == (own + 1) % len(_JANKEN) else "lose"

    def _track(self, task: Task) -> str:
        tracks = self.table.sides[task.seat].tracks
        asks_anyway = self._version.hamada_always_asks
        return self._picked(task, [t for t in TRACKS if asks_anyway or tracks[t] < TRACKS[t]])

    def _card(self, task: Task) -> Card | None:
        """The card that an effect takes from a hand, the deck or the out pile, if any fits."""
        effect, owner = task.effect, seats_of(task)[0]
        reached = self._orders[owner].zone(effect.zone)[: effect.top or None]
        options = [card for card in reached if card_fits(task, card)]
        if owner != task.seat:  # The player is shown the enemy's hand, even one of a single card.
            return self._chosen(task.seat, options, wording_of(self.table, task))
        card = self._picked(task, options) if options else None
        if effect.top:
            self._orders[owner].put_under(effect.top, card)
        return card

    def _choose_instructor(self, task: Task) -> None:
        """The app lets 前田 pick only its own side, and lets no effect pick the enemy's 奥村."""
        owner = OTHER[task.seat] if task.effect.side == "enemy" else task.seat
        allowed = [piece for piece in pieces_for(self.table, task)[::-1] if piece.seat == owner]
        options = [p for p in allowed if owner == task.seat or "protected" not in p.card.keywords]
        if options:
            self._step(task.seat, "choose", _ref(self._picked(task, options)))
        else:  # 及川 met a lone 奥村. Kifuda needs an answer, so its effect is taken off again.
            self._step(task.seat, "choose", _ref(allowed[0]))
            self._step(owner, "boost", _ref(allowed[0]), -task.effect.by)

    def _step(self, seat: str, verb: str, *args: Argument) -> None:
        """Write one action, follow the cards that it moves, and write the hands that it changes."""
        before = self.table
        facts = self._applied(Action(seat, verb, args))
        for piece in self.table.sides[seat].play:
            if not before.piece(piece.identity):
                face_up = sum(len(side.play) + len(side.pile) for side in before.sides.values())
                self._identities[f"u{before.turn}-{face_up}"] = piece.identity
                facts += self._meet_namesake(piece)
        for each in SEATS:
            self._follow(each, facts, before.sides[each].play)
        self._show_hands()

    def _applied(self, action: Action) -> list[Fact]:
        applied = apply(self.table, action, len(self._actions) + 1)
        if applied.breaches:
            raise Refusal(applied.breaches[0].code, **applied.breaches[0].params)
        self.table = applied.table
        self._actions.append(action)
        return applied.facts

    def _meet_namesake(self, entered: Piece) -> list[Fact]:
        """Send out the enemy's 井関 by an adjustment, if this version's 井関 has just done that."""
        if entered.card.name == "井関" and self._version.sends_out_iseki:
            for piece in self.table.sides[OTHER[entered.seat]].play:
                if piece.card is entered.card:
                    return self._applied(Action(piece.seat, "move", (_ref(piece), "field", "out")))
        return []

    def _follow(self, seat: str, facts: Sequence[Fact], stood: Sequence[Piece]) -> None:
        """Do to one seat's orders what a step did. `stood` is that seat's field before it."""
        orders = self._orders[seat]
        left, returned, buried = list[Card](), list[Card](), 0
        for fact in facts:
            if not isinstance(fact, Redrew | Drew | Moved) or fact.seat != seat:
                continue
            if isinstance(fact, Redrew):
                orders.deal()
            elif isinstance(fact, Drew):
                orders.draw(fact.count)
            elif not fact.card:  # Only burying moves a card that the reducer cannot name.
                buried += 1
            elif (fact.source, fact.to) == ("field", "out"):
                left.append(fact.card)
            elif (fact.source, fact.to) == ("out", "deck"):
                returned.append(fact.card)
            else:
                orders.move(fact.card, fact.source, fact.to)
        orders.out += [piece.card for piece in stood if piece.card in left]  # The oldest first.
        if returned:
            orders.shuffle_in(returned)
        self._bury(seat, buried)

    def _bury(self, seat: str, count: int) -> None:
        """A sheet has no line for which cards 寺島 puts under the deck, but a code has inputs."""
        orders = self._orders[seat]
        has_choice = len(orders.hand) > count
        for _ in range(count):
            question = say("kds.code.which-to-bury")
            card = self._chosen(seat, orders.hand, question) if has_choice else orders.hand[0]
            orders.move(card, "hand", "deck")

    def _show_hands(self) -> None:
        for seat in SEATS:
            side = self.table.sides[seat]
            if len(side.known) < side.hand and not self.table.result:
                self._applied(Action(seat, "holds", ([_ref(c) for c in self._orders[seat].hand],)))


def _at(options: Sequence[_Option], place: int) -> _Option:
    if place >= len(options):
        raise Refusal("kds.code.no-such-place", place=place + 1, count=len(options))
    return options[place]


def _ref(thing: Piece | Card) -> CardRef:
    if isinstance(thing, Piece):
        return CardRef(thing.card.name, seat=thing.seat)
    return CardRef(thing.name, thing.kind)
