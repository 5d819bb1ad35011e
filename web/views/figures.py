"""Figures as text, as CSV, and as a template takes them."""

from collections.abc import Iterator, Mapping

from recorder.statistics.basis import basis
from recorder.statistics.figures import Builder, Cell, Figure
from recorder.statistics.samples import ENOUGH, is_thin, is_worth_drawing
from recorder.statistics.seats import Seats, match_count
from recorder.statistics.selection import Selection
from replay.analysis.rates import FEW, Rate
from schemas.files.table_writing import write_csv
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from web.http.site import language as reader_language
from web.views.figure_folding import folded


def as_text(value: object, language: str) -> str:
    if isinstance(value, Rate):
        if is_thin(value):
            return f"{value.wins}/{value.games}" if value.games else "–"
        low, high = value.interval
        return f"{value.share:.0%} ({value.wins}/{value.games}, {low:.0%}–{high:.0%})"
    if isinstance(value, Message):
        return word(value, language)
    return "–" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)


def as_csv(figure: Figure, language: str) -> bytes:
    """A rate takes five columns, so that a spreadsheet gets numbers."""
    first_row = figure.rows[0] if figure.rows else []
    rate_columns = {at for at, cell in enumerate(first_row) if isinstance(cell.value, Rate)}

    def spread(cell: Cell) -> Iterator[object]:
        if isinstance(rate := cell.value, Rate):
            yield from ("" if rate.share is None else round(rate.share, 4), *rate)
            yield from (round(bound, 4) for bound in rate.interval)
        elif isinstance(cell.value, int | float):
            yield round(cell.value, 4)
        else:
            yield "" if cell.value is None else as_text(cell.value, language)

    headings = []
    for at, column in enumerate(figure.columns):
        name = as_text(column, language)
        parts = ("count", "of", "low", "high") if at in rate_columns else ()
        headings += [name, *(word(say(f"csv.{part}", column=name), language) for part in parts)]
    return write_csv(
        [headings, *([value for cell in row for value in spread(cell)] for row in figure.rows)]
    )


def built(chosen: Selection, builders: Mapping[str, Builder]) -> dict[str, Figure]:
    return {name: build(chosen) for name, build in builders.items()}


def drawn(
    chosen: Selection, figures: Mapping[str, Figure], seats: Seats | None = None
) -> dict[str, object]:
    """What a template needs to show figures of real matches, with the thin ones folded away.

    `seats` are those that the figures are about, if that is not all that are counted.
    """
    return {
        "figures": figures,
        "basis": list(basis(chosen, figures)),
        "folded": folded(figures, match_count(chosen.counted if seats is None else seats)),
        "is_worth_drawing": is_worth_drawing,
        "text": lambda value: as_text(value, reader_language()),
        "is_rate": lambda value: isinstance(value, Rate),
        "few": FEW,
        "enough": ENOUGH,
    }
