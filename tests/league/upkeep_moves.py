"""Photos, downloads, backups and restores, and a second laptop that merges both ways."""

import io
import re

from PIL import Image

from tests.league import card_moves, event_moves, player_moves, showing_moves
from tests.league.laptop import Laptop, done
from tests.league.rules import check

_CARDS = ("金野", "長尾", "上野")


def change_a_photo(league, laptop=None):
    laptop, card = laptop or league.home, league.lot.choice(_CARDS)
    path = f"/_ui/cards/kds/photo?card={card}"
    if league.model.photos.get(card) and league.lot.random() < 0.3:
        shown = laptop.upload(path.replace("?", "/remove?"), b"")
    else:
        picture = Image.frombytes("RGB", (8, 8), league.lot.randbytes(192))
        picture.save(content := io.BytesIO(), "PNG")
        shown = laptop.upload(path, content.getvalue())
    league.model.photos[card] = next((url for key, url in shown.items() if card in key), None)
    return []


def import_a_download(league):
    """A sheet that came from this log adds nothing to it."""
    if not league.model.matches:
        return None
    match, organiser = league.lot.choice(league.model.matches), league.home.organiser
    sheet = match.seats["A"].phone.get(f"/matches/{match.id}/sheet").text
    added = done(organiser.post("/api/imports", text=sheet))["added"]
    league.expect(not added, "nothing is doubled unasked", match.id)
    return [match]


def backed_up(league):
    path = league.folder / f"{league.model.word('backup')}.db"
    league.home.run("backup", path)
    content = path.read_bytes()
    keys = [league.home.key, *league.model.handed_out]
    league.expect(not any(key.encode() in content for key in keys), "a backup signs nobody in")
    return content


def restore_and_import_what_is_missing(league):
    """The league goes on after a backup, loses that to a restore, and gets it all back."""
    backup, touched = backed_up(league), set()
    for move in league.lot.sample(_AFTER_A_BACKUP, 4):
        touched.update(move(league) or ())
    told = league.home.upload("/_ui/upkeep/restore", backup)["message"]
    aside = re.search(r"[\w.-]+\.db", told)[0]
    league.home.upload(f"/_ui/upkeep/backups/{aside}/import", b"")
    league.home.run("verify")
    return touched


def second_laptop(league):
    """It starts from a backup, and is brought up to date."""
    if not league.away:
        league.away = Laptop(league.folder / "away/log.db", league.members)
        league.away.upload("/_ui/upkeep/restore", backed_up(league))
    league.away.take_in(league.home)
    return league.away


def merge_both_ways(league):
    home, away = league.home, league.away
    for laptop, other in league.lot.sample([(home, away), (away, home)], 2):
        laptop.take_in(other)
    exported = home.whole_log().decode()
    private = [
        note.text for match in league.model.matches for note in match.notes if note.is_private
    ]
    league.expect(not any(text in exported for text in private), "no export has a private note")
    for laptop in (home, away):
        league.expect(not laptop.conflicts(), "work on different things merges with no conflict")
        laptop.run("verify")


def work_on_two_laptops(league):
    away, touched = second_laptop(league), set()
    for move in (moves := league.lot.sample(_AFTER_A_BACKUP, 3)):
        touched.update(move(league) or ())
    change_a_photo(league, away)
    if card_moves.decide_on_a_change not in moves:
        card_moves.decide_on_a_change(league, away)
    for match in [m for m in league.model.matches if not (m.winner or m.event or m in touched)][:1]:
        player_moves.log_a_move(match, away.organiser)
        touched.add(match)
    merge_both_ways(league)
    check(league, away, touched)
    return touched


def log_here_and_report_there(league):
    """One laptop logs a pairing's first two matches while the other is told that it went 2–1."""
    event, pairing = event_moves.an_open_pairing(league)
    if not pairing or pairing["matches"]:
        return None
    away, logged = second_laptop(league), []
    for loser in "AB":
        logged.append(match := event_moves.begun(league, event, pairing))
        done(league.home.organiser.send(match.id, line=f"{loser} concede"))
        match.winner = player_moves.OTHER[loser]
    done(away.organiser.post(f"{event.api}/pairings/{pairing['id']}/result", wins_a=2, wins_b=1))
    merge_both_ways(league)
    for laptop in (league.home, away):
        rounds = done(laptop.organiser.get(event.api))["rounds"]
        (merged,) = (each for each in rounds[-1]["pairings"] if each["id"] == pairing["id"])
        league.expect((merged["wins_a"], merged["wins_b"]) == (2, 1), "no result is lost", merged)
    check(league, away, logged)
    return logged


_AFTER_A_BACKUP = (
    change_a_photo,
    card_moves.keep_an_effect,
    card_moves.decide_on_a_change,
    player_moves.replace_an_invitation,
    player_moves.start_a_practice_match,
    player_moves.play_on,
    player_moves.write_a_note,
    player_moves.concede,
    player_moves.confirm,
    player_moves.open_or_close_a_list,
    player_moves.rename,
    showing_moves.arrange_the_season,
    event_moves.record_at_a_table,
    event_moves.next_round,
)
MOVES = {
    change_a_photo: 2,
    import_a_download: 1,
    restore_and_import_what_is_missing: 2,
    work_on_two_laptops: 2,
    log_here_and_report_there: 2,
}
