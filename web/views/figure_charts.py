"""A figure as a plotly chart. Rates carry their intervals, and a small sample a faint mark."""

from bisect import bisect_right
from collections.abc import Callable
from html import escape
from itertools import accumulate
from math import ceil
from typing import Any
from unicodedata import east_asian_width

from plotly import graph_objects as go

from recorder.statistics.figures import Figure
from replay.analysis.rates import FEW, Rate
from web.views.figures import as_text

# Okabe and Ito's colours for the colour-blind. Each line also has a marker and a dash of its own.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
_MARKERS = ("circle", "square", "diamond", "triangle-up", "x")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_MOST_RATES = 15
_MOST_MONTHS_NAMED = 4
_LABEL_WIDTH = 20  # In Latin letters, of which a kana or kanji takes two.
_CROWDED = 6  # With more columns or months than this, a phone has no room to spare.
_PERCENT = {"tickformat": ".0%"}

_Options = dict[str, Any]  # plotly's own, which it checks.


def as_chart(figure: Figure, language: str) -> Any:
    assert figure.chart
    drawing = _Drawing(figure, language)
    draw: dict[str, Callable[..., go.Figure]] = {
        "rates": drawing.rates,
        "bars": drawing.bars,
        "lines": drawing.lines,
        "means": drawing.means,
        "grid": drawing.grid,
        "band": drawing.band,
    }
    drawn = draw[figure.chart.kind](*figure.chart.columns)
    if figure.chart.of_wins:
        along, across = "xy" if figure.chart.kind == "rates" else "yx"
        half = {f"{along}0": 0.5, f"{along}1": 0.5, f"{across}0": 0, f"{across}1": 1}
        style = {"type": "line", "layer": "below", "line": {"color": "#888", "width": 1.5}}
        drawn.layout.shapes = [{**half, f"{across}ref": "paper", **style}]
    return drawn.to_plotly_json()


class _Drawing:
    def __init__(self, figure: Figure, language: str) -> None:
        self.columns, self.rows, self.language = figure.columns, figure.rows, language

    def rates(self, column: int) -> go.Figure:
        self.rows = self.rows[:_MOST_RATES]
        rates = self._values(column)
        dots = go.Scatter(
            x=[rate.share for rate in rates],
            y=list(range(len(rates))),
            mode="markers",
            marker=_marks(_samples(rates), 0),
            error_x=_intervals(rates, _COLOURS[0]),
            **self._named(column),
        )
        x = {"range": [-0.02, 1.02], "dtick": 0.25, **_PERCENT, **self._title(column)}
        return _figure([dots], x, self._row_axis(), height=80 + 30 * len(rates))

    def bars(self, column: int) -> go.Figure:
        rates = self._values(column)
        bars = go.Bar(
            x=self._values(0),
            y=[rate.share for rate in rates],
            marker={"color": _COLOURS[0], "opacity": _marks(_samples(rates), 0)["opacity"]},
            error_y=_intervals(rates, "#888"),
            **self._named(column),
        )
        return _figure([bars], self._title(0), _PERCENT | self._title(column))

    def lines(self, *columns: int) -> go.Figure:
        traces = []
        for at, column in enumerate(columns):
            rates = self._values(column)
            aside = (at - (len(columns) - 1) / 2) * 0.08  # Or the intervals would hide each other.
            trace = go.Scatter(
                x=[place + aside for place in range(len(rates))],
                y=[rate.share for rate in rates],
                error_y=_intervals(rates, _faint(_COLOURS[at])) | {"width": 0},
                **_line(_samples(rates), at, 0.6 if len(rates) > _CROWDED else 1),
                **self._named(column),
            )
            traces.append(trace)
        every = ceil(len(self.rows) / _MOST_MONTHS_NAMED)
        x = {key: each[::every] for key, each in self._ticks(self._values(0)).items()}
        x |= {"range": [-0.4, len(self.rows) - 0.6], "showgrid": False}
        return _figure(traces, x, {"rangemode": "tozero", **_PERCENT}, height=320, legend=True)

    def means(self, *columns: int) -> go.Figure:
        turns, samples = self._values(0), self._values(1)
        traces = [
            go.Scatter(
                x=turns,
                y=self._values(c),
                **_line(samples, at % len(_COLOURS), 0.7),
                **self._named(c),
            )
            for at, c in enumerate(columns)
        ]
        return _figure(traces, self._title(0), {"rangemode": "tozero"}, height=320, legend=True)

    def grid(self) -> go.Figure:
        grid = list(zip(*map(self._values, range(1, len(self.columns))), strict=True))
        squares = go.Heatmap(
            z=[list(map(_nearest_to_even, row)) for row in grid],
            text=[
                [f"{r.share:.0%}<br>n={r.games}" if r.games else "" for r in row] for row in grid
            ],
            texttemplate="%{text}",
            textfont={"color": "#111", "size": 12},
            hovertext=[list(map(self._text, row)) for row in grid],
            hoverinfo="text",
            colorscale=[[0, "#f0a35e"], [0.5, "#eeeeee"], [1, "#6cb0e0"]],
            zmin=0.3,
            zmax=0.7,
            showscale=False,
            xgap=2,
            ygap=2,
        )
        x = self._ticks(self.columns[1:]) | {"side": "top", "showgrid": False}
        y = self._row_axis(_LABEL_WIDTH // 2 if len(grid[0]) > _CROWDED else _LABEL_WIDTH)
        return _figure([squares], x, y | {"showgrid": False, "ticks": ""}, 80 + 48 * len(grid))

    def band(self) -> go.Figure:
        days, middle, low, high = map(self._values, range(4))
        edge = {"x": days, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
        line = {"mode": "lines+markers", "line": {"color": _COLOURS[0]}, **self._named(1)}
        traces = [
            go.Scatter(y=high, **edge),
            go.Scatter(y=low, fill="tonexty", fillcolor="rgba(0,114,178,0.2)", **edge),
            go.Scatter(x=days, y=middle, **line),
        ]
        return _figure(traces, {"tickformat": "%Y-%m-%d", "nticks": 4}, self._title(1))

    def _values(self, column: int) -> list[Any]:
        return [row[column].value for row in self.rows]

    def _text(self, value: object) -> str:
        return escape(as_text(value, self.language), quote=False)  # plotly obeys tags in a name.

    def _label(self, value: object, width: int = _LABEL_WIDTH) -> str:
        text = as_text(value, self.language)
        widths = list(accumulate(2 if east_asian_width(c) in "WF" else 1 for c in text))
        if text and widths[-1] > width:
            text = text[: bisect_right(widths, width - 1)] + "…"
        return self._text(text)

    def _named(self, column: int) -> _Options:
        hover = [
            f"{self._text(row[0].value)}: {self._text(row[column].value)}" for row in self.rows
        ]
        return {"name": self._label(self.columns[column]), "hovertext": hover, "hoverinfo": "text"}

    def _title(self, column: int) -> _Options:
        return {"title": {"text": self._text(self.columns[column])}}

    def _ticks(self, labels: Any, width: int = _LABEL_WIDTH) -> _Options:
        texts = [self._label(label, width) for label in labels]
        return {"tickvals": list(range(len(labels))), "ticktext": texts}

    def _row_axis(self, width: int = _LABEL_WIDTH) -> _Options:
        return self._ticks(self._values(0), width) | {"range": [len(self.rows) - 0.5, -0.5]}


def _samples(rates: list[Rate]) -> list[int]:
    return [rate.games for rate in rates]


def _marks(samples: list[int], series: int, scale: float = 1) -> _Options:
    return {
        "color": _COLOURS[series],
        "symbol": _MARKERS[series],
        "opacity": [0.6 if sample < FEW else 1 for sample in samples],
        "size": [scale * (7 if sample < FEW else 12) for sample in samples],
        "line": {"width": 0},
    }


def _line(samples: list[int], series: int, scale: float = 1) -> _Options:
    return {
        "mode": "lines+markers",
        "marker": _marks(samples, series, scale),
        "line": {"color": _COLOURS[series], "dash": _DASHES[series], "width": 1.5},
    }


def _faint(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},0.35)"


def _intervals(rates: list[Rate], colour: str) -> _Options:
    above = [rate.interval[1] - (rate.share or 0) for rate in rates]
    below = [(rate.share or 0) - rate.interval[0] for rate in rates]
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 3}


def _nearest_to_even(rate: Rate) -> float | None:
    """The point of the interval nearest to a half, so only what is fairly sure has colour."""
    low, high = rate.interval
    return min(max(0.5, low), high) if rate.games else None


def _figure(
    traces: list[Any], x: _Options, y: _Options, height: int = 280, legend: bool = False
) -> go.Figure:
    fixed = {"fixedrange": True, "automargin": True, "zeroline": False}
    layout = go.Layout(
        template={},
        height=height,
        margin={"l": 8, "r": 12, "t": 8, "b": 8},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        dragmode=False,
        showlegend=legend,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        xaxis=x | fixed,
        yaxis=y | fixed,
    )
    return go.Figure(traces, layout)
