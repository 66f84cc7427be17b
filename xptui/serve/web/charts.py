"""A view's chart, as the shapes of an SVG picture."""

from collections.abc import Iterator
from typing import NamedTuple

from xptui.core.views.charts import Chart, Series

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 308, 8, 128
"""Of the plot, in a picture of 320 by 148."""
_LABELS = 5


class Picture(NamedTuple):
    paths: list[tuple[Series, str]]
    levels: list[tuple[float, str]]
    places: list[tuple[float, str]]


def picture(chart: Chart) -> Picture:
    (low, high), first, last = chart.bounds, chart.places[0], chart.places[-1]
    slot = (_RIGHT - _LEFT) / (last - first + 1)

    def x(place: int) -> float:
        return round(_LEFT + slot * (place - first + 0.5), 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    def steps(series: Series) -> Iterator[str]:
        joined = False
        for place, value in zip(chart.places, series.values, strict=True):
            if value is not None and series.kind == "bars":
                yield f"M{x(place) - slot * 0.4:.1f} {y(0)}V{y(value)}h{slot * 0.8:.1f}V{y(0)}z"
            elif value is not None:
                yield ("M{} {}h0" if not joined else "H{}V{}").format(x(place), y(value))
            joined = value is not None

    labelled = chart.places[:: -(-len(chart.places) // _LABELS)]
    return Picture(
        [(each, "".join(steps(each))) for each in chart.series],
        [(y(value), chart.show(value)) for value in sorted({low, (low + high) // 2, high})],
        [(x(place), chart.label(place)) for place in labelled],
    )
