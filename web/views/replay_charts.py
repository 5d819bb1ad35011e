"""The replay's chart of the race, for plotly. The page fills in the numbers as it follows play."""

import gzip
from functools import cache
from itertools import cycle

from schemas.games.spec import SEATS
from schemas.wording.messages import say, term
from schemas.wording.phrases import word

_DASHES = ("solid", "dot", "dash")  # With a width for each seat, colour is never the only sign.


@cache
def plotly_script() -> tuple[bytes, bytes]:
    """plotly.js from the installed package, plain and compressed."""
    from plotly.offline import get_plotlyjs

    script = get_plotlyjs().encode()
    return script, gzip.compress(script, compresslevel=6, mtime=0)


@cache
def race_figure(measures: tuple[str, ...], language: str) -> object:
    """Each trace's `meta` says which of a board's numbers it shows."""
    from plotly import graph_objects as go  # It takes a tenth of a second to import.

    layout = go.Layout(
        template={},
        height=230,
        margin={"l": 44, "r": 8, "t": 8, "b": 40},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        hovermode="x unified",
        dragmode=False,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "itemclick": False},
        xaxis={"title": {"text": word(say("review.turn-axis"), language)}, "fixedrange": True},
        yaxis={"fixedrange": True, "zeroline": False, "rangemode": "tozero"},
    )
    traces = [
        go.Scatter(
            name=word(term(measure), language),
            meta={"seat": seat, "measure": measure},
            mode="lines",
            line={"shape": "hv", "dash": dash, "width": 3.5 if seat == "A" else 2},
        )
        for seat in SEATS
        for measure, dash in zip(measures, cycle(_DASHES))
    ]
    return go.Figure(traces, layout).to_plotly_json()
