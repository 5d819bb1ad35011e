"""A view that is built up step by step is the one that a new server would build at once."""

from random import Random

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.client import Client
from tests.web.scoring import new_link
from web import create_app


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_at_every_step_for_every_reader(organiser, app, log_path, game):
    header, _, steps = write_sheet(next(simulate(game, 1, Random(3)))).partition("\n\n")
    match = organiser.create(header)
    key, fresh = new_link(organiser, match)["key"], create_app(log_path, key=Client.KEY)
    asked = [(None, "/_ui/matches/{}/replay"), (None, "/api/matches/{}")]
    asked += [(reader, "/_ui/matches/{}/recorder") for reader in (key, Client.KEY)]
    with fresh.extensions["kifuda"].store as store:
        for number, line in enumerate(filter(None, steps.splitlines()[:70])):
            Client(app, key if number % 5 else Client.KEY).enter(match, line)
            store.reread()
            for reader, path in asked:
                built = [Client(each, reader).get(path.format(match)).json for each in (app, fresh)]
                assert built[0] == built[1], (line, path)
