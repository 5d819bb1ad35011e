"""Writes the folder for a new format: `python -m tests.formats.freeze`. It never replaces one.

Every match, player and Sea Friends card in it is made up.
"""

import io
import json
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from recorder.exchange.event_files import FORMAT
from tests.app_codes import CODE
from tests.client import Client
from tests.formats.answers import answer_to
from tests.match_links import link_of
from tests.players import player_of
from tests.practice import Practice
from tests.server import KIFUDA
from tests.tournament import Event, stored
from tests.web.scoring import scorer_of, write
from web import create_app

GOLDEN = [Path(__file__).parents[1] / f"golden/{game}.kifuda" for game in ("kds", "umi")]
# With the two golden matches, these use every verb and every mark of the notation.
TYPED = """\
game: kds
A: <East>
B: =1+1
first: B
date: 2026/5/17
event: Made up, 作り話
round: 2
table: 3
size B: 21
tantou A: 浜田
card: "A, B", instructor, 3, 2, slow, { invented = true, on_entry = [{ draw = 1 }] }
# A made-up match.
A mulligan
B play 久慈
A holds 金野, 上野
B wait 久慈
B end
A play "A, B"   # a note
A play 金野 !
A boost 金野 > -2
A rest 金野
A ready 金野
A set academic > 6
A move 上野 > hand > deck
A end
B ability 久慈
B skip !
B concede

ゲーム：umi
A: 東
B: 西
先攻: A
option: guards-must-be-ready
option: budget-counts-sea
card: エビ, 1, technique, { invented = true }
# A made-up match.
A friend ?
A deploy エビ
A ability エビ
A end
B end
A technique エビ > player
A cancel
B stalemate

game: umi
A: East
B: West
first: B
card: エビ, 1, { invented = true }
# A made-up match.
B holds エビ
B move エビ > hand > sea
B ready エビ
B boost エビ > 1
B end
B rest エビ
A end
B attack エビ > player
B resolve
A skip !
A concede

game: kds
A: East
B: West
first: A
# A made-up match.
A start
A play 片岡
~ A skip
A academic 片岡
~ A skill 金野
~ A set skill > 1
A end

game: kds
A: East
B: West
first: A
# A made-up match.
@0:12.5 A play 金野
@1:02:03 A end
B missed
? B play 長尾
? B set academic > 3
? B end

game: umi
A: East
B: West
first: A
# A made-up match.
A 見逃し
? A friend ?
? A end

game: kds
A: East
B: West
date: 2026-05-18
result: double-loss time
"""
LINKED = "game: kds\nid: linked\nA: East\nB: West\nfirst: A\nA holds 上野\nA play 金野\nB concede"


def kifuda(*arguments):
    return subprocess.run(
        [*KIFUDA, *map(str, arguments)], check=True, stdout=subprocess.PIPE
    ).stdout


@contextmanager
def organiser_of(log):
    app = create_app(log, key=Client.KEY)
    with app.extensions["kifuda"].store:
        yield Client(app, Client.KEY)


def correct_a_match(organiser):
    match = organiser.create("game: kds\nid: corrected\nA: East\nB: West\nfirst: A\n")
    link = organiser.http.post(f"/api/matches/{match}/links", json={}, headers=organiser.headers)
    scorer = Client(organiser.http.application, stored(link)["key"])
    stored(scorer.send(match, line="A play 金野", key="frozen-key"))
    scorer.enter(match, "A holds 上野", "A skill 金野", "A end", "result: A ruling")
    for route in ("undo", "undo", "redo"):
        stored(scorer.send(match, route))
    changes = [
        {"replace": 4, "line": "A academic 金野"},
        {"insert_before": 5, "line": "A set skill > 2"},
        {"amend": "archetype A: Rush"},
    ]
    stored(organiser.send(match, "corrections", changes=changes))
    for text in ("Withdrawn", "Kept"):
        stored(organiser.send(match, "notes", step=2, text=text))
    stored(organiser.send(match, "notes/erase", step=2, index=0))
    return link.json["key"]


def enter_cards_and_decks(organiser):
    match = organiser.create("game: umi\nid: new-cards\nA: East\nB: West\nfirst: A\n")
    stored(organiser.post("/api/cards/umi", card={"name": "架空のイカ", "power": 2}))
    organiser.enter(match, "card: 架空のエビ, 1", "A friend 架空のイカ", "A deploy 架空のエビ")
    stored(organiser.post("/api/cards/umi", card={"power": 3}, replaces="架空のイカ"))
    stored(organiser.post("/api/cards/umi/fixes", card="架空のイカ", matches=[match]))
    stored(organiser.post("/api/cards/umi", card={"name": "架空のタコ", "power": 0}))
    kept = organiser.create("game: umi\nid: kept-effect\nA: East\nB: West\nfirst: A\n")
    organiser.enter(kept, "A deploy 架空のタコ", "A move ? > deck > hand")
    organiser.enter(
        kept, "card: 架空のタコ, 0, { on_deploy = [{ draw = 1 }] }", "A deploy 架空のタコ"
    )
    organiser.enter(kept, "card: 架空のウニ, 0, { no_effect = true }", "A deploy 架空のウニ")
    deck = {"game": "kds", "name": "Made up", "cards": [{"name": "金野"}], "tantou": "浜田"}
    saved = stored(organiser.post("/api/decks", **deck))
    stored(organiser.post("/api/decks", **deck, **saved, open=True, owner="East"))


def run_a_tournament(organiser):
    event = Event(organiser, 4, name="Made-up Cup", date="2026-05-19", best_of=3, open_lists=True)
    deck = re.search("(?m)^deck A: (.*)", GOLDEN[0].read_text(encoding="utf-8"))[1]
    event.do("entries", name="Sota", archetype="Rush", tantou="浜田", list=deck)
    event.do("settings", minutes=25)
    event.pair()
    event.do("rounds/undo", round=1)
    event.pair("Sota vs Aoi\nHaru vs Ren\nMio")
    event.do("clock", minutes=25)
    event.play("A play 長尾", "A holds 上野", "B concede", client=event.scorer())
    event.report(1, wins_a=2, wins_b=1)
    event.report(2, ending="no-show", winner="B")
    event.report(2, ending="no-show", winner="A")
    event.report(2, ending="no-show", winner="B")
    event.drop("Haru")
    event.pair(top=2)
    event.report_the_rest()
    event.do("finish")
    season = stored(organiser.post("/api/seasons", name="Made-up Season", add=[event.id]))["id"]
    stored(organiser.post(f"/api/seasons/{season}", points=[9, 4, 1]))
    return event.api


def rename_players(organiser):
    players = {p["name"]: p["id"] for p in organiser.get("/api/stats/kds").json["players"]}
    stored(organiser.post(f"/api/players/{players['West']}/name", name="Westerly"))
    stored(organiser.post(f"/api/players/{players['<East>']}/merge", into=players["East"]))
    stored(organiser.post("/api/labels", filter=[["player", "Bot 03"]], seats=1, archetype="Slow"))


def take_changes_back(organiser):
    match = organiser.create("game: kds\nid: reversed\nA: East\nB: West\nfirst: A\nA holds 上野")
    scorer = scorer_of(organiser, match)
    scorer.enter(match, "card: 架空の指導員, instructor, 1, 1")
    write(scorer, match, "undo", last="change")
    write(scorer, match, "events", line="A play 金野")
    write(scorer, match, "events", line="A skill 金野", joined=True)
    organiser.enter(match, "result: A")
    write(scorer, match, "undo")  # Having been able to read A's hand.
    write(organiser, organiser.create("game: kds\nid: void\nA: East\nB: West\nresult: B"), "void")
    stored(organiser.post("/api/cards/umi", card={"name": "架空の誤字", "power": 1}))
    stored(organiser.post("/api/cards/umi/void", card="架空の誤字"))
    slip = organiser.create("game: umi\nid: card-taken-back\nA: East\nB: West\nfirst: A\n")
    organiser.enter(slip, "card: 架空の誤入力, 1", "A friend 架空の誤入力")
    write(organiser, slip, "undo")


def grow_a_catalogue(organiser):
    """Its later versions are pinned as what they add to a base."""
    rows = "".join(f"\n架空の貝{number},1,第1弾,{number}" for number in range(8))
    stored(organiser.post("/api/cards/umi/sets", text=f"name,power,set,number{rows}"))
    for number in range(3):
        organiser.create(
            f"game: umi\nid: grown-{number}\nA: East\nB: West\ncard: 架空の魚{number}, 2"
        )


def play_as_players(organiser):
    north, south = player_of(organiser, "North"), player_of(organiser, "South")
    match = north.create(
        "game: kds\nid: confirmed\nA: North\nB: South\nfirst: A\nA play 金野\nB concede"
    )
    write(south, match, "confirm")
    north.create("game: kds\nid: unconfirmed\nA: North\nB: South\nresult: A")
    for writer in (organiser, north):
        line = {"step": 2, "lines": ["A skill 金野"], "title": "Made up", "note": "A note"}
        stored(writer.post(f"/api/matches/{match}/variations", **line))
    stored(north.post("/api/decks", game="kds", name="North's", cards=[{"name": "長尾"}]))
    keep_secrets(organiser, north, south)


def keep_secrets(organiser, north, south):
    """With a closed list that is entered in an event, whose match a no-show sets aside."""
    match = north.create("game: kds\nid: closed\nA: North\nB: South\nfirst: A\ndeck A: 金野 x20")
    write(south, match, "corrections", changes=[{"amend": "deck B: 長尾 x20"}])
    south.enter(match, "A start", "B holds 長尾", "B concede")
    write(south, match, "reveal", lists={"B": True}, hands=True)
    stored(south.post("/api/me/lists", open=False))
    cards = [{"name": "上野", "count": 20}]
    deck = stored(north.post("/api/decks", game="kds", name="Closed", cards=cards))["id"]
    event = Event(organiser, ["South"], name="Made-up Night", date="2026-05-20")
    stored(north.post(f"/api/me/entries/{event.id}", deck=deck))
    event.pair()
    event.play("A start")
    event.report(1, ending="no-show", winner="B")
    event.do("finish")
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    photo = {"data": picture.getvalue(), "headers": organiser.headers}
    assert organiser.http.post("/_ui/cards/kds/photo?card=金野", **photo).status_code == 200


def practise(organiser):
    """One match against the engine is over, and one waits for the player's next move."""
    north = player_of(organiser, "North")
    Practice(north, "kds").to_turn(3).act("concede")
    Practice(north, "umi").to_turn(3)


def merge_a_note(log, other, sheet):
    """It is saved on a laptop that has the match only from its sheet, and so without its undo."""
    with organiser_of(log) as organiser:
        match = organiser.create("game: kds\nid: anchored\nA: East\nB: West\nfirst: A\nA play 長尾")
        write(organiser, match, "undo")
        organiser.enter(match, "A play 金野")
        sheet.write_bytes(organiser.get(f"/matches/{match}/sheet").data)
    kifuda("import", sheet, "--db", other)
    with organiser_of(other) as organiser:
        organiser.enter(match, "A concede")
        line = {"step": 2, "lines": [], "note": "From another laptop"}
        stored(organiser.post(f"/api/matches/{match}/variations", **line))
    kifuda("import", other, "--db", log)


def merge_a_conflict(log, other):
    kifuda("backup", other, "--db", log)
    for laptop, line in ((log, "B play 長尾"), (other, "B play 平間")):
        with organiser_of(laptop) as organiser:
            organiser.enter("corrected", line)
    kifuda("import", other, "--db", log)
    conflict = kifuda("conflicts", "--db", log).split()[0].decode()
    kifuda("conflicts", conflict, "--keep", "ours", "--db", log)


def take_a_claimed_win(log, other):
    with organiser_of(log) as organiser:
        match = player_of(organiser, "North").create(
            "game: kds\nid: claimed\nA: North\nB: South\nfirst: A"
        )
        kifuda("backup", other, "--db", log)
        organiser.enter(match, "A play 金野")
    with organiser_of(other) as organiser:
        player_of(organiser, "South").enter(match, "result: B")
    kifuda("import", other, "--db", log)
    listed = kifuda("conflicts", "--db", log).decode().splitlines()
    conflict = next(line.split()[0] for line in listed if "claimed" in line)
    kifuda("conflicts", conflict, "--keep", "theirs", "--db", log)


def questions(organiser, tournament):
    for match in organiser.http.application.extensions["kifuda"].store.matches:
        yield f"organiser /api/matches/{match.header.id}"
    yield "anyone /api/matches/corrected"
    yield "anyone /matches/closed/sheet"
    yield "organiser /api/matches/confirmed/variations"
    yield "organiser /api/matches/anchored/variations"
    for path in ("matches/corrected/corrections", "cards/umi", "stats/kds", "stats/umi"):
        yield f"organiser /api/{path}"
    yield f"organiser /api/decks/{organiser.get('/api/decks').json['decks'][0]['id']}"
    yield f"anyone /api/seasons/{organiser.get('/api/seasons').json['seasons'][0]['id']}"
    yield f"anyone {tournament}"
    yield f"anyone {tournament.removeprefix('/api')}/results.csv"


def write_json(path, answers):
    lines = (f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in answers)
    path.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def freeze(folder, scratch):
    folder.mkdir()
    log, typed = scratch / "log.db", folder / "typed.kifuda"
    typed.write_bytes(b"\n".join([TYPED.encode(), *map(Path.read_bytes, GOLDEN), CODE.encode()]))
    (link := scratch / "link.txt").write_text(link_of(LINKED, secrets_of="A"), encoding="utf-8")
    kifuda("import", typed, link, "--db", log)
    with organiser_of(log) as organiser:
        (folder / "scorer.key").write_text(correct_a_match(organiser), encoding="ascii")
        enter_cards_and_decks(organiser)
        tournament = run_a_tournament(organiser)
        rename_players(organiser)
        take_changes_back(organiser)
        grow_a_catalogue(organiser)
        play_as_players(organiser)
        practise(organiser)
    merge_a_conflict(log, scratch / "other.db")
    take_a_claimed_win(log, scratch / "fourth.db")
    merge_a_note(log, scratch / "third.db", scratch / "anchored.kifuda")
    kifuda("backup", folder / "log.db", "--db", log)
    (folder / "events.jsonl").write_bytes(kifuda("export", "--events", "--db", log))
    (folder / "exported.kifuda").write_bytes(kifuda("export", "--db", log))
    with organiser_of(log) as organiser:
        asked = list(questions(organiser, tournament))
        app = organiser.http.application
        write_json(folder / "answers.json", [(each, answer_to(app, each)) for each in asked])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(__file__).with_name(str(FORMAT)), Path(temporary))
