"""The catalogue: versions, cards defined at a table, merging, renaming and mending matches."""

import pytest

from recorder.curating.errata import apply_card, matches_behind, merge_cards, save_card
from recorder.demo.matches import fill_demo
from recorder.recording.commands import create_match, record
from recorder.storage.events import NotFound, Request, StaleWrite
from recorder.store import Store
from replay.editing.sheet_writer import write_sheet
from replay.narration.replay_json import replay_json
from schemas import Refusal
from schemas.games import SPECS
from tests.recorder.logs import enter, events_in, stored
from tests.replay.games.umi.sea import afloat
from tests.sheets import essence, match_of, sheet
from web.views.match import MatchView

UMI, KDS = SPECS["umi"], SPECS["kds"]
FIGHT = afloat("イルカ", "サメ") + "A attack イルカ > サメ\nA resolve"


def save(store, name, power, replaces="", **more):
    return save_card(store, UMI, {"name": name, "power": power, **more}, replaces, Request())


def begun(store, lines="A start", header=""):
    return create_match(store, sheet("umi", lines, header), Request())[0]


def powers(store):
    return {card.name: card.stats["power"] for card in store.catalogue(UMI)}


def final(store, match_id, seat):
    return replay_json(store.matches.get(match_id))["final"][seat]


def check_export(store, match_id):
    match = store.matches.get(match_id)
    assert not match.needs_repair
    assert essence(match_of(write_sheet(match)))[1:] == essence(match)[1:]


@pytest.fixture
def two_cards(store):
    save(store, "イルカ", 3)
    save(store, "サメ", 5)


def test_an_erratum_leaves_every_step_of_an_old_match_as_it_was(store, two_cards, log_path):
    old = begun(store, FIGHT)
    before = essence(store.matches.get(old))
    save(store, "イルカ", 6, replaces="イルカ")
    with Store(log_path) as reopened:
        assert essence(reopened.matches.get(old)) == before
        check_export(reopened, old)
        assert final(reopened, begun(reopened, FIGHT), "B")["friends"] == ["サメ"]


def test_an_erratum_to_a_shipped_card_keeps_its_script_and_goes_into_exports(store):
    old = stored(store)
    save_card(store, KDS, {"lesson": 1}, "金野", Request())
    new = stored(store)
    assert [final(store, each, "A")["skill"] for each in (old, new)] == [4, 1]
    assert final(store, new, "A")["academic"] == 2
    check_export(store, new)


def test_a_match_under_way_keeps_its_version(store, two_cards):
    match_id = begun(store, afloat("イルカ"))
    save(store, "サメ", 1, replaces="サメ")
    for line in ("B move サメ > hand > sea", "A attack イルカ > サメ", "A resolve"):
        enter(store, match_id, line)
    assert final(store, match_id, "A")["friends"] == ["イルカ"]


def test_versions_are_listed_oldest_first_across_a_rename(store):
    save(store, "イルガ", 1)
    save(store, "イルガ", 2, replaces="イルガ")
    save(store, "イルカ", 3, replaces="イルガ")
    versions = store.cards.versions(UMI, store.catalogue(UMI).find("イルガ"))
    assert [version.card.stats["power"] for version in versions] == [1, 2, 3]
    assert powers(store) == {"イルカ": 3}


def test_a_rename_can_be_taken_back(store, two_cards):
    save(store, "クジラ", 3, replaces="イルカ")
    save(store, "イルカ", 3, replaces="クジラ")
    assert powers(store) == {"イルカ": 3, "サメ": 5}


@pytest.mark.parametrize(
    "card",
    [
        {"name": "いるか"},
        {"name": "イルカ", "replaces": "サメ"},
        {"name": "タコ", "aliases": "サメ"},
    ],
)
def test_saving_never_overwrites_another_card(store, two_cards, card):
    with pytest.raises(Refusal, match="already a card"):
        save(store, power=1, **card)
    assert powers(store) == {"イルカ": 3, "サメ": 5}


def test_a_correction_cannot_change_a_cards_kind(store):
    with pytest.raises(Refusal, match="Add a new card"):
        save_card(store, KDS, {"kind": "tantou"}, "上野", Request())


def test_a_card_defined_at_one_table_is_offered_at_every_table(store):
    here, under_way = begun(store), begun(store)
    enter(store, here, "card: タコ, 0")
    enter(store, here, "A friend タコ")
    for match_id in (under_way, begun(store)):
        enter(store, match_id, "A deploy たこ")
        assert final(store, match_id, "A")["sea"] == ["タコ"]
        check_export(store, match_id)


def test_a_scorer_may_correct_only_the_card_that_their_table_brought_in(store, two_cards):
    here, there = begun(store, header="card: タコ, 1"), begun(store)
    lines = [(here, "card: タコ, 2"), (there, "card: タコ, 9"), (here, "card: イルカ, 9")]
    lines.append((here, 'card: エイ, 4, { aliases = ["サメ"] }'))
    for match_id, card in ((here, "タコ"), (there, "タコ"), (here, "イルカ"), (here, "エイ")):
        lines.append((match_id, f"A move {card} > deck > friends"))
    for match_id, line in lines:
        record(store, match_id, line, Request(author="a scorer"))
    assert powers(store) == {"イルカ": 3, "サメ": 5, "タコ": 2}


def test_merging_leaves_one_card_that_answers_to_both_spellings(store, two_cards):
    old = begun(store, "A friend イルガ", "card: イルガ, 2")
    merge_cards(store, UMI, "イルガ", "イルカ", Request())
    assert powers(store) == {"イルカ": 3, "サメ": 5}
    assert final(store, begun(store, "A friend イルガ"), "A")["friends"] == ["イルカ"]
    assert final(store, old, "A")["friends"] == ["イルガ"]


@pytest.mark.parametrize("pair", [("金野", "金野"), ("上野", "金野")])
def test_only_two_cards_of_one_kind_merge(store, pair):
    with pytest.raises(Refusal, match="cannot be merged"):
        merge_cards(store, KDS, *pair, Request())


def test_a_fix_reaches_only_the_chosen_matches(store, two_cards):
    chosen, left, _ = begun(store, FIGHT), begun(store, FIGHT), begun(store)
    save(store, "イルカ", 6, replaces="イルカ")

    def behind():
        found = matches_behind(store, UMI, store.catalogue(UMI).find("イルカ"))
        return {match.header.id for match, _ in found}

    assert behind() == {chosen, left}
    apply_card(store, UMI, "イルカ", [chosen], Request())
    assert [final(store, each, "B")["friends"] for each in (chosen, left)] == [["サメ"], []]
    assert behind() == {left}
    check_export(store, chosen)


def test_a_merge_applied_to_a_match_that_used_both_spellings(store, two_cards):
    lines = afloat("イルガ イルカ", "サメ") + "A attack イルカ > サメ\nA resolve"
    match_id = begun(store, lines, "card: イルガ, 2\ndeck A: イルガ x8, イルカ x8")
    merge_cards(store, UMI, "イルガ", "イルカ", Request())
    apply_card(store, UMI, "イルカ", [match_id], Request())
    assert "A attack イルカ#2 > サメ" in write_sheet(store.matches.get(match_id))
    check_export(store, match_id)


def test_a_fix_is_stored_whole_or_not_at_all(store, two_cards, log_path):
    match_id, before = begun(store, FIGHT), events_in(log_path)
    with pytest.raises(NotFound):
        apply_card(store, UMI, "イルカ", [match_id, "nowhere"], Request())
    assert events_in(log_path) == before


def test_a_retry_gets_the_first_answer_and_stores_nothing(store, two_cards, log_path):
    match_id = begun(store, FIGHT)
    for write in (
        lambda: save_card(store, UMI, {"name": "ザメ", "power": 1}, "", Request("1", "save")),
        lambda: merge_cards(store, UMI, "ザメ", "サメ", Request("2", "merge")),
        lambda: apply_card(store, UMI, "サメ", [match_id], Request("3", "fix")),
    ):
        first, before = write(), events_in(log_path)
        assert (write(), events_in(log_path)) == (first._replace(repeated=True), before)
    with pytest.raises(StaleWrite):
        merge_cards(store, UMI, "イルカ", "サメ", Request("2", "another"))


def test_demo_cards_say_that_they_are_invented_and_stay_out_of_real_logs(store, tmp_path):
    with Store(tmp_path / "demo.db") as demo:
        fill_demo(demo)
        match = next(match for match in demo.matches if match.header.game == "umi")
        assert {card.invented for card in demo.catalogue(UMI)} == {True}
    imported = store.matches.get(create_match(store, write_sheet(match), Request())[0])
    assert {card["invented"] for card in MatchView(imported, "en").cards().values()} == {True}
    assert powers(store) == {}
