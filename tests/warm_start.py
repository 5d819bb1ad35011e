"""Imported once, by the process that each `ForkedServer` is forked from.

It does the work that no log affects. It keeps no log open, so each server still begins with
nothing remembered.
"""

import gc
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from plotly import graph_objects as go

from recorder.reviews.kept import engine_digest
from schemas.games import SPECS
from schemas.model.cards import shipped_cards
from schemas.model.decks import stock_decks
from schemas.validation.actions import action_schemas
from schemas.validation.events import payload_schemas
from schemas.wording.phrases import LANGUAGES, phrases
from tests.compiling import compile_sparingly
from web import create_app
from web.pages.files import file_names
from web.views.replay_charts import plotly_script

# A forked process imports its parent's main script again, and that imports pytest.
for module in ("pytest", "granian.server", "tests.server", "web.cli", "web.hosting.server"):
    import_module(module)

compile_sparingly()
with TemporaryDirectory() as folder:
    app = create_app(Path(folder) / "kifuda.db")
    for name in file_names():
        app.test_client().get(f"/_ui/files/any/{name}", headers={"Accept-Encoding": "gzip"})
    app.extensions["kifuda"].store.close()
for template in app.jinja_env.list_templates(extensions=["html"]):
    app.jinja_env.get_template(template)

for language in LANGUAGES:
    phrases(language)
for spec in SPECS.values():
    stock_decks(spec), shipped_cards(spec), action_schemas(spec), payload_schemas(spec)
engine_digest()
plotly_script()
go.Figure([go.Bar(), go.Heatmap(), go.Scatter()])  # plotly loads its classes on demand.
gc.freeze()  # A collection would write to every page of memory, and so make each fork copy it.
