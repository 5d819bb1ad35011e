"""A player who has missed turns, and makes the recorder's board look like the real table.

They compare the two by eye, put the first difference right, and look again.
"""

from collections import Counter

from tests.scorer import header_of, lines_of, quoted

SEEN = """side => ({
  play: [...side.querySelectorAll(".slot > .card")].map(card =>
    [card.querySelector(".name").textContent, card.classList.contains("resting")]),
  tracks: Object.fromEntries([...side.querySelectorAll("[data-track]")].map(track =>
    [track.dataset.track, Number(track.querySelector(".score b").textContent)])),
  deck: Number(side.querySelector(".of-deck b").textContent),
})"""
MOST_TOUCHES = 40


def as_a_player_has_it(match, steps):
    """The sheet of a match's first steps, with no deck list and no hand."""
    header = [
        line
        for line in header_of(match).splitlines()
        if not line.startswith(("deck", "size", "id"))
    ]
    lines = [line for line in lines_of(match)[:steps] if " holds " not in line]
    sizes = [f"size {seat}: {side.hand + side.deck}" for seat, side in match.start.sides.items()]
    return "\n".join([*header, *sizes, "", *lines])


def half(seat):
    return f"#board .side[data-seat={seat}]"


def pile(seat):
    return f"{half(seat)} :is(.of-pile, .friends)"


def worked_out(page):
    page.wait_for_selector(".catching-up #board[aria-busy=false]")


def set_track(scorer, seat, track, value):
    """The last stamped box takes its stamp away, which is how a track goes back to 0."""
    page, row = scorer.page, f"{half(seat)} [data-track={track}]"
    if not value and page.locator(f"{row} .stamped").count() > 1:
        set_track(scorer, seat, track, 1)
        worked_out(page)
    scorer.tap(f"{row} .boxes i >> nth={max(value, 1) - 1}", least_size=10)


def add_card(scorer, seat, name):
    place = f"{half(seat)} .empty-place"
    if not scorer.shows(f"{place}[aria-pressed=true]"):
        scorer.tap(place)
    scorer.tap(f"#tray .card[aria-label^={quoted(name + ',')}]")


def card(seat, name, is_resting=None):
    state = {None: "", True: ".resting", False: ":not(.resting)"}[is_resting]
    return f"{half(seat)} .slot > .card{state}[aria-label^={quoted(name + ',')}]"


def accept(scorer):
    scorer.tap("#onward .accept")
    scorer.page.wait_for_selector("body:not(.catching-up)")
    scorer.settle()


def _tap_likely_count(scorer, seat, zone, count):
    button = f"#tray [data-focus='{seat} {zone} {count}']"
    if is_shown := scorer.shows(button):
        scorer.tap(button)
    return is_shown


def _touch_first_difference(scorer, table, seats):
    seen = {seat: scorer.page.locator(half(seat)).evaluate(SEEN) for seat in seats}
    shown = {seat: Counter(name for name, _ in seen[seat]["play"]) for seat in seats}
    real = {seat: Counter(piece.card.name for piece in table.sides[seat].play) for seat in seats}
    for seat in seats:
        for name in real[seat] - shown[seat]:
            add_card(scorer, seat, name)
            return True
    for seat in seats:
        for name in shown[seat] - real[seat]:
            scorer.tap(card(seat, name))
            scorer.tap("#tray .choices button >> nth=0")
            return True
    for seat in seats:
        side = table.sides[seat]
        for track, value in side.tracks.items():
            if seen[seat]["tracks"][track] != value:
                set_track(scorer, seat, track, value)
                return True
        # Where no track is kept, the deck is the score, and so is watched.
        if not side.tracks and seen[seat]["deck"] != side.deck:
            if not _tap_likely_count(scorer, seat, "life", side.deck):
                scorer.tap(f"{half(seat)} .of-deck")
                scorer.tap(f"#tray .counts button >> nth={side.deck}")
            return True
    for seat in seats:
        states = Counter((piece.card.name, piece.resting) for piece in table.sides[seat].play)
        for name, is_resting in Counter(map(tuple, seen[seat]["play"])) - states:
            scorer.tap(card(seat, name, is_resting))
            return True
    return False


def _touch_a_pile(scorer, table, seats):
    """Reads each pile in the tray, and names one card that it lacks or takes out one too many."""
    for seat in seats:
        real = Counter(card.name if card else "?" for card in table.sides[seat].pile)
        if not scorer.shows(f"{pile(seat)}[aria-pressed=true]"):
            scorer.tap(pile(seat))
        listed = scorer.page.locator("#tray .catch-up-pile button").all_text_contents()
        shown = Counter(text.removesuffix(" ✕") for text in listed)
        for name in real - shown:
            scorer.tap(f"#tray .card[aria-label^={quoted(name + ',')}]")
            return True
        for name in shown - real:
            if name == "?":
                scorer.tap("#tray .catch-up-pile button:text-is('?')")
            scorer.tap(f"#tray .catch-up-pile button:has-text({quoted(name)})")
            return True
    return False


def _touch_a_pile_of_the_wrong_size(scorer, table, seats):
    sizes = {seat: int(scorer.page.locator(f"{pile(seat)} b").text_content()) for seat in seats}
    wrong = [seat for seat in seats if sizes[seat] != len(table.sides[seat].pile)]
    zone = table.spec.pile
    is_set = any(_tap_likely_count(scorer, s, zone, len(table.sides[s].pile)) for s in wrong)
    return is_set or _touch_a_pile(scorer, table, wrong)


def _count_a_hand(scorer, table, seats):
    for seat in seats:
        heap, size = f"{half(seat)} .of-hand", table.sides[seat].hand
        if scorer.page.locator(f"{heap} b").text_content() != str(size):
            scorer.tap(heap)
            scorer.tap(f"#tray .counts button >> nth={size}")
            return True
    return False


def make_the_board_match(scorer, table, turns=1, is_thorough=False):
    """Begin at the recorder's table, and stop just short of accepting `table`, some turns later.

    A thorough player also reads the piles, and counts the cards in each hand.
    """
    scorer.tap("#missed")
    for _ in range(turns - 1):
        scorer.tap(".catch-up-turns button >> nth=1")
    seats = sorted(table.sides, key=lambda seat: seat == table.active)
    looks = [_touch_first_difference, _touch_a_pile_of_the_wrong_size]
    if is_thorough:
        looks += [_touch_a_pile, _count_a_hand]
    for _ in range(MOST_TOUCHES):
        worked_out(scorer.page)
        if not any(look(scorer, table, seats) for look in looks):
            return
    raise AssertionError("The board never came to look like the table.")


def miss_a_turn(scorer):
    """Haru played 長尾, and taught skill with it."""
    scorer.tap("#missed")
    add_card(scorer, "B", "長尾")
    worked_out(scorer.page)
    set_track(scorer, "B", "skill", 6)
    worked_out(scorer.page)
