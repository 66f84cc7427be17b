"""A chart in the characters of a terminal. Its series differ by stroke and by name, so it reads without colour."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.core.views.styled import Span, Styled, Tone

_STROKES = {"area": "━┃┛┏┓┗", "heavy": "━┃┛┏┓┗", "line": "─│╯╭╮╰", "dashed": "╌╎╯╭╮╰"}
"""Level, upright, the two corners of a rise, and the two of a fall."""
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_NAME = 12
_WIDEST_BAR = 6

Cell = tuple[str, Tone]
_BLANK: Cell = (" ", "faint")


def drawn(chart: Chart, width: int, height: int) -> list[Styled]:
    """So many lines, the last of which is the axis of the places."""
    if chart.is_empty or height < 3:
        return []
    return _Drawing(chart, width, height - 1).lines()


def spark(values: Sequence[int | None], width: int) -> Styled:
    """From its lowest value to its highest, in so many cells."""
    ends = (((at + 1) * len(values) - 1) // width for at in range(1, width))
    values = [values[at] for at in (0, *ends)]
    known = _known(values)
    low, rise = min(known, default=0), max(known, default=0) - min(known, default=0)
    bars = "".join(" " if each is None else _EIGHTHS[1 + (each - low) * 6 // (rise or 1)] for each in values)
    return look.styled(bars, "secondary" if rise else "faint")


def _known(values: Sequence[int | None]) -> list[int]:
    return [each for each in values if each is not None]


class _Drawing:
    def __init__(self, chart: Chart, width: int, rows: int) -> None:
        self.chart, self.rows = chart, rows
        self.low, self.high = chart.bounds
        self.has_bars = any(each.kind == "bars" for each in chart.series)
        self.ticks = self._ticks()
        self.left = max(map(len, (chart.across, *self.ticks.values())))
        self.names = self._names()
        right = max((each.cell_length for each in self.names.values()), default=0)
        self.columns = max(2, width - self.left - 2 - right)
        self.cells = [[_BLANK] * self.columns for _ in range(rows)]
        self.at = self._places_by_column()

    def lines(self) -> list[Styled]:
        for series in self.chart.series:
            (self._bars if series.kind == "bars" else self._line)(series)
        return [*map(self._row, reversed(range(self.rows))), self._axis()]

    def _height(self, value: float) -> int:
        """The row of a value, from the bottom."""
        span = self.high - self.low
        if self.has_bars:
            return max(0, ceil((value - self.low) * self.rows / span) - 1)
        return int((value - self.low) * (self.rows - 1) / span + 0.5)

    def _ticks(self) -> dict[int, str]:
        """The two ends, and round values between them."""
        steps = (each * 10**power for power in range(12) for each in (1, 2, 5))
        step = next(each for each in steps if (self.high - self.low) * 2 <= each * max(2, self.rows - 1))
        between = {self._height(each): each for each in range(-(-self.low // step) * step, self.high, step)}
        ticks = {row: value for row, value in between.items() if 1 < row < self.rows - 2}
        ticks |= {0: self.low, self.rows - 1: self.high}
        return {row: self.chart.show(value) for row, value in ticks.items()}

    def _names(self) -> dict[int, Styled]:
        """Each beside the end of its series, or as near as the others allow. They keep the order of their values."""
        ends = [(values[-1], each) for each in self.chart.series if each.name and (values := _known(each.values))]
        ends = sorted(ends[-self.rows :], key=lambda end: end[0])
        names, row = {}, -1
        for at, (value, series) in enumerate(ends):
            row = min(max(row + 1, self._height(value)), self.rows - len(ends) + at)
            name = look.styled(Styled(series.name).truncate(_WIDEST_NAME, ellipsis=True), series.tone)
            names[row] = (look.strong(name) if series.kind in ("heavy", "area") else name).pad_left(1)
        return names

    def _places_by_column(self) -> list[int]:
        """The place that each column shows. Places lie as far apart as their numbers."""
        places = self.chart.places
        span, columns = places[-1] - places[0], range(self.columns)
        if self.chart.sloped:
            ends = [column * span // (self.columns - 1) for column in columns]
        else:
            ends = [((column + 1) * (span + 1) - 1) // self.columns for column in columns]
        return [bisect_right(places, places[0] + end) - 1 for end in ends]

    def _heights(self, series: Series) -> Iterator[int | None]:
        """For each column."""
        places, values, last = self.chart.places, series.values, self.columns - 1
        for column, at in enumerate(self.at):
            value, then = values[at], values[at + 1] if self.chart.sloped and at + 1 < len(values) else None
            if value is None or then is None:
                yield None if value is None else self._height(value)
            else:
                along = places[0] + column * (places[-1] - places[0]) / last - places[at]
                yield self._height(value + (then - value) * along / (places[at + 1] - places[at]))

    def _line(self, series: Series) -> None:
        level, upright, *corners = list(_STROKES[series.kind])
        first = series.values[0]
        last = None if first is None else self._height(first)
        for column, row in enumerate(self._heights(series)):
            if row is not None:
                was = row if last is None else last
                strokes = dict.fromkeys(range(min(row, was), max(row, was) + 1), upright)
                strokes[was], strokes[row] = [level, level] if row == was else corners[:2] if row > was else corners[2:]
                for at, stroke in strokes.items():
                    self.cells[at][column] = (stroke, series.tone)
                for at in range(min(row, was) if series.kind == "area" else 0):
                    if self.cells[at][column] is _BLANK:
                        self.cells[at][column] = ("░", "faint")
            last = row

    def _bars(self, series: Series) -> None:
        """Where several places share a column, it has their mean."""
        before = -1
        for at, group in groupby(range(self.columns), self.at.__getitem__):
            columns = list(group)
            shared = _known(series.values[before + 1 : at + 1])
            before, wide = at, max(1, min(_WIDEST_BAR, len(columns) - 1))
            eighths = -(-sum(shared) * 8 * self.rows // (len(shared) * self.high)) if shared else 0
            for column in columns[(len(columns) - wide) // 2 :][:wide]:
                for row in range(-(-eighths // 8)):
                    self.cells[row][column] = (_EIGHTHS[min(8, eighths - 8 * row)], series.tone)

    def _row(self, row: int) -> Styled:
        tick = self.ticks.get(row, "")
        plain = f"{tick:>{self.left}} {'┤' if tick else '│'}"
        spans: list[Span] = [(0, self.left, "muted"), (self.left, len(plain), "faint")]
        for tone, cells in groupby(self.cells[row], lambda cell: cell[1]):
            start, plain = len(plain), plain + "".join([cell[0] for cell in cells])
            spans.append((start, len(plain), tone))
        return Styled(plain, tuple(spans)) + self.names.get(row, "")

    def _axis(self) -> Styled:
        chart, line = self.chart, "─" * self.columns
        middles = {}
        for at, group in groupby(range(self.columns), self.at.__getitem__):
            columns = list(group)
            middles[at] = columns[len(columns) // 2] if self.has_bars else columns[0]
        taken: list[tuple[int, int]] = []
        for at in (max(middles), *middles):
            label = chart.label(chart.places[at])
            start = max(0, min(middles[at] - len(label) // 2 * self.has_bars, self.columns - len(label)))
            room = 2 if len(middles) * (len(label) + 2) <= self.columns else 6
            if label and all(start + len(label) + room <= a or b + room <= start for a, b in taken):
                taken.append((start, start + len(label)))
                line = line[:start] + label + line[start + len(label) :]
        head = look.join(look.muted(f"{chart.across:>{self.left}}"), look.styled(" └", "faint"))
        return head + Styled(line, ((0, len(line), "faint"), *((a, b, "muted") for a, b in taken)))
