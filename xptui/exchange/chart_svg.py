"""A chart as the parts of an SVG picture."""

from typing import NamedTuple

from xptui.core.views.charts import Chart

WIDTH, HEIGHT = 200, 50


class Stroke(NamedTuple):
    name: str
    kind: str
    points: str


class Picture(NamedTuple):
    """Its strokes lie within `WIDTH` by `HEIGHT`. The rest are the words at the ends of its axes."""

    strokes: list[Stroke]
    low: str
    high: str
    first: str
    last: str


def picture(chart: Chart) -> Picture:
    (low, high), first, last = chart.bounds, chart.places[0], chart.places[-1]

    def point(place: int, value: int) -> str:
        return f"{(place - first) * WIDTH / (last - first or 1):.1f},{(high - value) * HEIGHT / (high - low):.1f}"

    strokes = []
    for series in chart.series:
        known = (point(at, value) for at, value in zip(chart.places, series.values, strict=True) if value is not None)
        strokes.append(Stroke(series.name, series.kind, " ".join(known)))
    return Picture(
        strokes, chart.show(low), chart.show(high), chart.label(first), f"{chart.across} {chart.label(last)}"
    )
