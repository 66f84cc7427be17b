"""A chart as plain data. `chart_text.py` draws one for a terminal, and a page can draw the same as a picture."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from xptui.core.views.styled import Tone


class Series(NamedTuple):
    name: str
    values: Sequence[int | None]
    """One for each of the chart's places. None leaves a gap."""
    kind: Literal["area", "line", "heavy", "dashed", "bars"] = "area"
    """A line, heavy or not, goes straight to its next value. An area or a dashed one keeps each until the next."""
    tone: Tone = "primary"


class Chart(NamedTuple):
    across: str
    """What the places are: `run`, `day`."""
    places: Sequence[int]
    """In rising order."""
    series: Sequence[Series]
    """The last is drawn on top."""
    show: Callable[[int], str] = "{:,}".format
    """A value in words."""
    label: Callable[[int], str] = str
    """A place in words."""

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest value and the highest, which differ. Bars stand on 0."""
        values = [value for each in self.series for value in each.values if value is not None]
        values += [0] if not values or any(each.kind == "bars" for each in self.series) else []
        return min(values), max(*values, min(values) + 1)

    @property
    def moves(self) -> bool:
        return any(len(set(each.values) - {None}) > 1 for each in self.series)

    @property
    def is_empty(self) -> bool:
        return all(value is None for each in self.series for value in each.values)
