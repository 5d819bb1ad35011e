"""The replay's charts, as plotly figures. The page fills in the numbers as it follows play."""

import gzip
from functools import cache
from itertools import cycle
from typing import Any

from schemas.games.shape import SEATS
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
def review_figures(measures: tuple[str, ...], has_chance: bool, language: str) -> dict[str, object]:
    """Each trace's `meta` says which of a board's numbers it shows."""
    from plotly import graph_objects as go  # It takes a tenth of a second to import.

    def figure(traces: list[go.Scatter], **y_axis: object) -> Any:
        layout = go.Layout(
            template={},
            height=230,
            margin={"l": 44, "r": 8, "t": 8, "b": 40},
            paper_bgcolor="rgba(0,0,0,0)",
            plot_bgcolor="rgba(0,0,0,0)",
            hovermode="x unified",
            dragmode=False,
            showlegend=len(traces) > 1,
            legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "itemclick": False},
            xaxis={"title": {"text": word(say("review.turn-axis"), language)}, "fixedrange": True},
            yaxis={"fixedrange": True, "zeroline": False, **y_axis},
        )
        return go.Figure(traces, layout).to_plotly_json()

    race = [
        go.Scatter(
            name=word(term(measure), language),
            meta={"seat": seat, "measure": measure},
            mode="lines",
            line={"shape": "hv", "dash": dash, "width": 3.5 if seat == "A" else 2},
        )
        for seat in SEATS
        for measure, dash in zip(measures, cycle(_DASHES))
    ]
    figures = {"race": figure(race, rangemode="tozero")}
    if has_chance:
        chance = go.Scatter(name="", meta={"seat": "A"}, mode="lines", fill="tozeroy")
        figures["chance"] = figure([chance], range=[0, 1], tickformat=".0%", tickvals=[0, 0.5, 1])
    return figures
