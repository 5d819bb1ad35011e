"""What was tapped in for a card is kept as its effect, and then happens once."""

from random import Random

import pytest

from recorder.store import Store
from replay.editing.additions import events_for
from replay.editing.corrections import INSERT, Change, correction
from replay.editing.kept_effects import keepable
from replay.editing.sheet_writer import write_sheet
from replay.match.comparing import plays_alike
from schemas.games.spec import OTHER
from schemas.model.cards import card_from
from schemas.text.toml import write_toml_value
from tests.client import asked
from tests.recorder.logs import carry
from tests.replay.games.umi.sea import CARDS, afloat
from tests.sheets import essence, match_of, refusal_of, sheet
from tests.text_cards import with_an_adjustment_every_turn
from tests.web.pages.test_rematches import rematch
from tests.web.scoring import correct, write

DRAWS = ("A ability プランクトン", "A move ? > deck > hand")
DEPLOYS = "A deploy プランクトン"
DRAWING = "card: プランクトン, 0, { on_deploy = [{ draw = 1 }] }"
KDS_CARDS = "card: 新人, instructor, 3, 2\ncard: 補習, support\n"


def begun(client, *lines, game="umi"):
    match_id = client.create(sheet(game, "", CARDS if game == "umi" else KDS_CARDS))
    client.enter(match_id, *"\n".join(lines).strip().replace("\n\n", "\n").split("\n"))
    return match_id


def offered(client, match_id):
    keeping = client.get(f"/_ui/matches/{match_id}/recorder").json["keeping"]
    return dict(keeping["triggers"]) if keeping else {}


def keep(client, match_id, when):
    """As the page does. It must be stored with no question, and leave the table as it is."""
    key = client.get(f"/_ui/matches/{match_id}/recorder").json["keeping"]["card"]
    card = client.get(f"/_ui/matches/{match_id}/cards").json[key]
    script = {w: each for w, each in card["written"].items() if w.startswith(("on_", "in_"))}
    script[when] = [*script.get(when, ()), *offered(client, match_id)[when]]
    parts = [card["name"], card["kind"], *map(str, stats_of(card)), *card["keywords"]]
    before = client.read(match_id)
    line = f"card: {', '.join(parts)}, {write_toml_value(script)}"
    write(client, match_id, "events", line=line, confirm="")
    after = client.read(match_id)
    assert (after["final"], after["breaches"]) == (before["final"], before["breaches"])
    assert not after["needs_repair"]
    assert offered(client, match_id) == {}


def stats_of(card):
    return [card["stats"][each] for each in ("power", "combat", "lesson") if each in card["stats"]]


def deck(client, match_id, seat="A"):
    return client.read(match_id)["final"][seat]["deck"]


def test_a_kept_draw_happens_once_in_this_turn_this_match_and_the_next(organiser):
    match = begun(organiser, "A start", DEPLOYS, *DRAWS)
    assert next(iter(offered(organiser, match).items())) == ("on_deploy", [{"draw": {"by": 1}}])
    keep(organiser, match, "on_deploy")
    assert deck(organiser, match) == 9
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == 8
    organiser.enter(match, "A end", "B deploy プランクトン", "B concede")
    assert deck(organiser, match, "B") == 9
    exported = match_of(organiser.get(f"/matches/{match}/sheet").text)
    assert [side.deck for side in exported.table.sides.values()] == [8, 9]

    again = rematch(organiser, match).json["id"]
    write(organiser, again, "corrections", changes=[{"amend": "first: A"}])
    organiser.enter(again, DEPLOYS)
    assert deck(organiser, again) == 9
    assert "by_hand" not in organiser.get("/api/cards/umi").text


def test_uses_for_which_nothing_was_tapped_stay_as_they_were(organiser):
    silent = ("A start", DEPLOYS, "A end", "B deploy プランクトン", "B end")
    match = begun(organiser, *silent, DEPLOYS, "A ability プランクトン", "B ready プランクトン")
    assert offered(organiser, match)["on_deploy"] == [{"ready": {"pick": "ask", "side": "enemy"}}]
    keep(organiser, match, "on_deploy")


def test_one_undo_takes_it_back_from_the_match_and_the_catalogue(organiser):
    organiser.post("/api/cards/umi/sets", text="プランクトン, 0")
    match = organiser.create(sheet("umi", "\n".join(["A start", DEPLOYS, *DRAWS])))
    before = organiser.get("/api/cards/umi").json
    keep(organiser, match, "on_deploy")
    kept = organiser.get("/api/cards/umi").json
    assert kept["cards"][0]["on_deploy"] == [{"draw": {"by": 1}}]
    write(organiser, match, "undo", last="change", confirm="")
    assert organiser.get("/api/cards/umi").json == before
    assert "on_deploy" in offered(organiser, match)
    write(organiser, match, "redo", last="change", confirm="")
    assert (organiser.get("/api/cards/umi").json, deck(organiser, match)) == (kept, 9)


SEA = afloat("イワシ イルカ", "カニ サメ")
UNGUARDED = afloat("イワシ イルカ", "サメ")


@pytest.mark.parametrize(
    ("lines", "when", "effects"),
    [
        (
            f"{SEA}A attack イルカ > カニ\nA ability イルカ\nA boost イルカ > +2",
            "on_attack",
            [{"boost": {"until": "fight", "by": 2}}],
        ),
        (
            f"{SEA}A attack イルカ > カニ\nB ability カニ\nB move ? > deck > hand\n"
            "B move ? > deck > hand\nB move ? > hand > deck",
            "on_attacked",
            [{"draw": {"by": 2}}, {"bury": {"by": 1}}],
        ),
        (
            f"{SEA}A attack イワシ > カニ\nA resolve\n"
            "A ability イワシ\nA move イワシ > friends > hand",
            "on_defeat",
            [{"move": {"from": "friends", "to": "hand"}}],
        ),
        (
            f"{UNGUARDED}A attack イルカ > player\nB choose クラゲ\nA rest イワシ\nA rest イルカ",
            "on_trap",
            [{"rest": {"pick": "all", "side": "enemy"}}],
        ),
        (
            f"{SEA}A end\nA ability イルカ\nB move サメ > sea > hand",
            "on_turn_end",
            [{"move": {"pick": "ask", "side": "enemy", "to": "hand"}}],
        ),
    ],
)
def test_the_trigger_that_just_came_up_is_offered_first(organiser, lines, when, effects):
    match = begun(organiser, lines)
    assert next(iter(offered(organiser, match).items())) == (when, effects)
    keep(organiser, match, when)


@pytest.mark.parametrize(
    ("when", "step"), [("on_turn_end", "A end"), ("on_attack", "A attack イルカ > サメ")]
)
def test_what_is_tapped_in_just_before_its_trigger_is_not_done_again(organiser, when, step):
    sea = afloat("イルカ", "サメ").replace(
        "サメ > hand > sea", "サメ > hand > sea\nB boost サメ > +1"
    )
    match = begun(organiser, sea, "A ability イルカ", "A move ? > deck > hand")
    keep(organiser, match, when)
    organiser.enter(match, step)
    assert deck(organiser, match) == 9
    later = ("B end", "A end") if when == "on_turn_end" else ("A cancel", "A end", "B end", step)
    organiser.enter(match, *later)
    assert deck(organiser, match) == 8


def test_a_second_draw_after_keeping_the_first_adds_just_that(organiser):
    match = begun(organiser, "A start", DEPLOYS, *DRAWS)
    keep(organiser, match, "on_deploy")
    organiser.enter(match, DRAWS[1])
    keep(organiser, match, "on_deploy")
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == 6


def test_an_instructors_and_a_supports_effects_are_kept(organiser):
    match = begun(organiser, "A start\nA play 新人\nA set skill > 1\nA set skill > 2", game="kds")
    assert offered(organiser, match) == {"on_entry": [{"skill": {"by": 2}}]}
    keep(organiser, match, "on_entry")
    organiser.enter(match, "A ability 新人", "A support 補習", "A move ? > deck > hand")
    keep(organiser, match, "in_turn")
    organiser.enter(match, "A end", "B play 新人", "B support 補習")
    assert organiser.read(match)["final"]["B"].items() >= {"skill": 2, "deck": 13}.items()


@pytest.mark.parametrize(
    "lines", ["A play 金野\nA set skill > 1", "A play 新人\nA end\nB set skill > 1"]
)
def test_nothing_is_offered_for_a_shipped_card_or_for_no_card(organiser, lines):
    assert offered(organiser, begun(organiser, lines, game="kds")) == {}


@pytest.mark.parametrize("tapped", [DRAWS, DRAWS[1:]])
def test_a_draw_that_was_tapped_in_is_drawn_once_when_the_effect_is_added_later(organiser, tapped):
    match = begun(organiser, "A start", DEPLOYS, *tapped, "A end", "B end")
    write(organiser, match, "events", line=DRAWING, confirm="")
    assert deck(organiser, match) == 9
    organiser.enter(match, DRAWING.replace(", 0,", ", 0, guard,"), DEPLOYS)
    assert deck(organiser, match) == 8


def test_applying_the_catalogues_effect_to_a_match_doubles_nothing(organiser):
    match = begun(organiser, "A start", DEPLOYS, *DRAWS)
    organiser.post("/api/cards/umi/sets", text=DRAWING)
    organiser.post("/api/cards/umi/fixes", card="プランクトン", matches=[match])
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == 8


def test_an_effect_of_which_nothing_was_tapped_in_alters_the_table_only_when_agreed(organiser):
    match = begun(organiser, "A start", DEPLOYS)
    warned, go_ahead = asked(organiser.send, match, line=DRAWING, key="once")
    assert "Step 2 reads" in warned
    assert (go_ahead().status_code, deck(organiser, match)) == (201, 9)


def test_a_card_that_has_no_effect_is_not_asked_about(organiser):
    match = begun(organiser, afloat("イルカ"), "A attack イルカ > player", "B choose クラゲ")
    assert organiser.get(f"/_ui/matches/{match}/recorder").json["cause"]["due"]
    write(
        organiser, match, "events", line="card: クラゲ, 1, trap, { no_effect = true }", confirm=""
    )
    assert not organiser.get(f"/_ui/matches/{match}/recorder").json["cause"]["due"]


def test_a_mark_on_an_effect_that_the_card_lacks_is_refused():
    mark = '{ by_hand = [{ when = "on_deploy", effect = 1, turn = 1, uses = 1 }] }'
    assert "does not have" in str(refusal_of(sheet("umi", "", f"card: タコ, 1, {mark}")))


@pytest.mark.parametrize("seed", range(6))
def test_keeping_any_offer_at_any_point_leaves_the_match_as_it_was(seed):
    played, random, kept = with_an_adjustment_every_turn(seed, listed=False), Random(seed), 0
    for head in range(2, played.head):
        match = played.as_of(head)
        if offer := keepable(match):
            when = random.choice(list(offer.effects))
            card = card_from(match.cards.spec, {**offer.card.written, when: offer.effects[when]})
            after = match.extended(events_for(match, card, head))
            assert plays_alike(match, after)
            assert essence(match_of(write_sheet(after)))[1:] == essence(after)[1:]
            kept += 1
    assert kept


TWO_ENDS = [{"insert_before": 2, "line": line} for line in ("A end", "B end")]


def test_a_kept_draw_stays_with_its_step_when_turns_are_inserted(app, organiser, tmp_path):
    plain = begun(organiser, "A start", "A end", "B end")
    once = deck(organiser, plain) - 1
    match = begun(organiser, "A start", DEPLOYS, *DRAWS, DRAWING)
    correct(organiser, match, *TWO_ENDS)
    assert deck(organiser, match) == once
    write(organiser, match, "undo", last="change")
    write(organiser, match, "undo", last="change")
    write(organiser, match, "redo", last="change")
    assert deck(organiser, match) == 9
    write(organiser, match, "redo", last="change")
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == once - 1
    with Store(tmp_path / "away.db") as away:
        carry(app.extensions["kifuda"].store, away)
        assert away.matches.get(match).table.sides["A"].deck == once - 1

    text = organiser.get(f"/matches/{match}/sheet").text
    imported = organiser.create(text.replace(match, "copy"))
    assert deck(organiser, imported) == once - 1
    correct(organiser, imported, *TWO_ENDS)
    correct(organiser, plain, *TWO_ENDS)
    assert deck(organiser, imported) == deck(organiser, plain) - 2


@pytest.mark.parametrize("undone", [1, 2, 3])
def test_a_kept_draw_happens_once_whatever_is_undone_and_redone(organiser, undone):
    match = begun(organiser, "A start", DEPLOYS, *DRAWS, DRAWING)
    for way in ("undo", "redo", "undo"):
        for _ in range(undone):
            write(organiser, match, way)
        assert deck(organiser, match) == (10 if (way, undone) == ("undo", 3) else 9)
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == (9 if undone == 3 else 8)


def test_a_draw_tapped_in_before_the_turns_end_follows_a_correction(organiser):
    lines = ("A start", DEPLOYS, *DRAWS)
    match, plain = begun(organiser, *lines), begun(organiser, *lines)
    keep(organiser, match, "on_turn_end")
    for each in (match, plain):
        correct(organiser, each, *TWO_ENDS)
        organiser.enter(each, "A end")
    assert deck(organiser, match) == deck(organiser, plain)


@pytest.mark.parametrize("seen", [(), (DEPLOYS,)])
def test_a_use_in_or_before_a_gap_is_done_already(organiser, seen):
    match = begun(organiser, "A start", *seen)
    wanted = {"turn": 2, "A": {"sea": ["プランクトン"], "deck": 9}}
    write(organiser, match, "catch-up", wanted=wanted)
    organiser.enter(match, "B end")
    before = deck(organiser, match)
    write(organiser, match, "events", line=DRAWING, confirm="")
    assert deck(organiser, match) == before
    organiser.enter(match, DEPLOYS)
    assert deck(organiser, match) == before - 1


@pytest.mark.parametrize("seed", range(4))
def test_inserting_turns_after_keeping_any_offer_plays_as_if_nothing_was_kept(seed):
    played, random, kept = with_an_adjustment_every_turn(seed, listed=False), Random(seed), 0
    for match in map(played.as_of, range(2, played.head)):
        if offer := keepable(match):
            when = random.choice(list(offer.effects))
            card = card_from(match.cards.spec, {**offer.card.written, when: offer.effects[when]})
            after = match.extended(events_for(match, card, match.head))
            second = match.turn_starts[0][0] + 1
            seats = (match.header.first, OTHER[match.header.first])
            ends = [Change(INSERT, second, f"{seat} end") for seat in seats]
            match, after = (
                m.extended(correction(m, ends, m.cards, m.head)) for m in (match, after)
            )
            assert plays_alike(match, after)
            assert essence(match_of(write_sheet(after)))[1:] == essence(after)[1:]
            kept += 1
    assert kept
