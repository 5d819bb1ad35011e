"""A scorer with a phone: enters sheet lines by tapping the real recorder, and counts the taps.

The scorer goes by what the screen shows, and leaves out the steps that the page supplies.
"""

import json

from replay.editing.sheet_writer import write_sheet
from replay.rules.lawful import forced_step
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.notation.action_lines import write_action


def header_of(match):
    return write_sheet(match).split("\n\n")[0]


def lines_of(match):
    return [write_action(match.cards.spec, frame.typed) for frame in match.frames]


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def button_for(line):
    return f"[data-line={quoted(line)}]"


class Scorer:
    """A subclass says how to `tap`, `type`, `fetch` and `set_offline` in a browser, or in Node."""

    def __init__(self, page, is_recording=True):
        self.page = page
        self.taps = 0
        self.is_cut = False
        self.met = None  # From an empty log: the names of the cards that have been defined.
        if is_recording:
            self.settle()

    def settle(self):
        if not self.is_cut:
            self.page.wait_for_selector("body[data-settled=true]")

    def tap_each(self, *targets):
        for target in targets:
            self.tap(target)
        self.settle()

    def press(self, name, within="dialog"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def menu(self, name):
        self.tap("#menu")
        self.press(name)

    def card(self, name):
        self.tap(f"#board .card[aria-label^={quoted(name + ',')}]")

    def cut(self):
        """Takes the connection away, and waits for the page to notice."""
        self.set_offline(True)
        self.is_cut = True
        self.page.wait_for_selector("body.offline")

    def restore(self):
        self.set_offline(False)
        self.is_cut = False

    def line(self, *lines):
        for line in lines:
            self.reach(line)
            self.settle()

    def reach(self, line):
        """Taps a line's button. A card that the tray has no room for is behind its heading."""
        if not self.shows(button_for(line)) and self.shows("[data-hand=skip]"):
            self.tap("[data-hand=skip]")
        if not self.shows(button_for(line)):
            self.tap(f"[data-every={quoted(' '.join(line.split()[:2]))}]")
        self.tap(button_for(line))

    def type_line(self, line):
        self.menu("Type a line")
        self.type(line)
        self.press("Record")

    def meet(self, use, card):
        """Defines a card that has only a name, numbers and keywords, and so plays it."""
        self.tap(f"[data-meet={quoted(use)}]")
        self.type(card.name)
        for number in card.stats.values():
            if self.shows(button := f"dialog .number-field button:text-is('{number}')"):
                self.tap(button)
            else:
                self.tap("dialog .number-field input")
                self.type(str(number))
        for keyword in card.keywords:
            self.tap(f"dialog .tick:has([value={keyword}])")
        self.tap("dialog .primary")

    def shows(self, selector):
        return self.page.locator(selector).count() > 0

    def record(self, match, steps=None):
        """Taps in those steps of a match, which are counted from 0."""
        steps = range(len(match.frames)) if steps is None else steps
        lines = lines_of(match)
        for at in steps:
            frame, following = match.frames[at], match.frames[at + 1 : at + 2]
            if at + 1 in steps and is_supplied(frame, following[0]):
                continue
            if frame.step.action.verb == "ability" and frame.table.spec.name == "umi":
                continue  # The page adds this mark itself, to the adjustment that follows.
            self._table = frame.before
            self._enter(frame, lines[at])
            self.settle()

    def _card(self, piece, part=".card"):
        """By its side, its name, and its place among the copies."""
        copies = [
            each.identity for each in self._table.sides[piece.seat].play if each.card == piece.card
        ]
        named = f".slot:has(> [aria-label^={quoted(piece.card.name + ',')}])"
        return (
            f".side[data-seat={piece.seat}] {named} >> nth={copies.index(piece.identity)} >> {part}"
        )

    def _enter(self, frame, line):
        verb = frame.step.action.verb
        pieces = [value for value in frame.values if isinstance(value, Piece)]
        button = button_for(line)
        if verb in frame.table.spec.adjustments:
            self._adjust(frame, pieces)
        elif verb == "concede":
            self.tap("#menu")
            self.tap("dialog .menu button >> nth=3")
            self.tap(f"dialog .pair button >> nth={'AB'.index(line[0])}")
        elif not pieces:
            self._from_tray(frame, line)
        elif verb == "choose":
            self.tap(button if self.shows(button) else self._card(pieces[0]))
        else:
            self._act(verb, pieces)

    def _from_tray(self, frame, line):
        use = " ".join(line.split()[:2])
        is_in_reach = self.shows(f"{button_for(line)}, [data-every={quoted(use)}]")
        if not is_in_reach and self.shows("#tray .closer"):
            self.tap("#tray .closer")
        cards = [value for value in frame.values if isinstance(value, Card)]
        if self.met is None or not cards or cards[0].name in self.met:
            self.reach(line)
        else:
            self.met.add(cards[0].name)
            self.meet(use, cards[0])

    def _act(self, verb, pieces):
        """A copy's number can lag behind a supplied step, so buttons are found by their card."""
        of_verb = f"[data-line^='{pieces[0].seat} {verb} ']"
        on_card = self._card(pieces[0], of_verb)
        if len(pieces) == 1 and self.shows(on_card):
            self.tap(on_card)
            return
        self.tap(self._card(pieces[0]))
        if self.shows(f"[data-attack={verb}]"):
            self.tap(f"[data-attack={verb}]")
        self.tap(self._card(pieces[1]) if len(pieces) > 1 else f"#tray {of_verb}")

    def _adjust(self, frame, targets):
        """What a card's text did: from its own menu, or by the button that repeats it."""
        cause, action = frame.before.cause, frame.step.action
        name = f"boost{action.args[1]:+}" if action.verb == "boost" else action.verb
        if action.verb == "move":
            name = f"to-{action.args[2]}" if targets else "draw"
        if not self.shows("#tray [data-effect]"):  # A trap prompts by itself.
            source = next(p for p in frame.before.sides[cause.seat].play if p.card is cause.card)
            again = self._card(source, f"[data-habit='{name}']")
            if self.shows(again) and targets in ([], [source]):
                self.tap(again)
                if self.shows(".card.wanted"):
                    self.tap(self._card(targets[0]))
                return
            self.tap(self._card(source))
        self.tap(f"#tray [data-effect='{name}']")
        for target in targets:
            self.tap(self._card(target))


def is_supplied(frame, following):
    """Whether the page supplies this step when the next one is tapped."""
    forced, verb = forced_step(frame.before), following.step.action.verb
    if not forced or forced.verb != frame.step.action.verb:
        return False
    is_mark = verb == "ability" and frame.table.spec.name == "umi"
    any_time = (*frame.table.spec.adjustments, "concede")
    return not (is_mark or verb in any_time or verb == forced.verb == "choose")
