"""Plays and reviews the demo's matches, and writes them: `python -m tests.training.demo`."""

import gzip
import os
from collections import defaultdict
from multiprocessing import Pool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads: its threads only contend here.

import msgspec

from recorder.demo.matches import fill_with
from recorder.demo.shipped import FILE, DemoMatches
from recorder.reviews.reviews import decode_match, encode_match
from recorder.store import Store
from replay.analysis.review import review_key, review_of
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.simulation import played, simulate
from replay.games import GAMES
from web.hosting.garbage import collect_garbage_seldom

MATCHES = 30  # In each game's league.
SLIPS = 0.12  # The share of choices that are made among the next best.


class Fallible(EnginePlayer):
    def pick(self, ranked, random):
        return random.choice(ranked[1:5] or ranked) if random.random() < SLIPS else ranked[0]


PLAYER = Fallible(EFFORTS["quick"])


def bare_sheet(match):
    """Without the lines that would keep it from taking its cards from the demo's catalogue."""
    lines = write_sheet(match).splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(("rules:", "card:")))


def league_of(game):
    return list(map(bare_sheet, simulate(game, MATCHES, Random(f"demo {game}"), player=PLAYER)))


def reviewed(job):
    match = decode_match(job)
    return review_key(match), msgspec.json.encode(review_of(match, EFFORTS["full"])).decode()


def main(workers, log):
    league, meetings = (
        dict(zip(GAMES, workers.map(league_of, GAMES), strict=True)),
        defaultdict(list),
    )
    random = Random("demo")

    def meet(game, decks):
        meetings[game.spec.name].append(bare_sheet(played(game, decks, random, player=PLAYER)))
        return meetings[game.spec.name][-1]

    with Store(log) as store:
        fill_with(store, league, meet)
        jobs = [encode_match(match) for match in store.matches if match.result]
    made = DemoMatches(league, meetings, dict(workers.map(reviewed, jobs, chunksize=1)))
    Path(str(FILE)).write_bytes(gzip.compress(msgspec.json.encode(made), mtime=0))


if __name__ == "__main__":
    with Pool(initializer=collect_garbage_seldom) as pool, TemporaryDirectory() as folder:
        main(pool, Path(folder) / "demo.db")
