"""A chart in the characters of a terminal. Its series differ by stroke and by name, so it reads without colour."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from math import ceil

from xptui.core.views import look
from xptui.core.views.charts import Chart, Series
from xptui.core.views.styled import Span, Sparkline, Styled, Tone

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_BRAILLE = 0x2800
_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
"""Of the left of a cell and the right, from the bottom."""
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
    above = Sparkline(tuple(float(0 if each is None else each - low) for each in values))
    return look.standing_for(look.styled(bars, "secondary" if rise else "faint"), above)


def _known(values: Sequence[int | None]) -> list[int]:
    return [each for each in values if each is not None]


def _roundness(label: str) -> int:
    """Lower for the numbers that an axis should show first."""
    return next(at for at, each in enumerate((100, 50, 10, 5, 1)) if not int(label) % each) if label.isdecimal() else 0


class _Drawing:
    def __init__(self, chart: Chart, width: int, rows: int) -> None:
        self.chart, self.rows = chart, rows
        self.low, self.high = chart.bounds
        self.has_bars = any(each.kind == "bars" for each in chart.series)
        self.sloped = any(each.kind in ("line", "heavy") for each in chart.series)
        self.ticks = self._ticks()
        self.left = max(map(len, (chart.across, *self.ticks.values())))
        self.names = self._names()
        right = max((each.cell_length for each in self.names.values()), default=0)
        self.columns = max(2, width - self.left - 2 - right)
        self.cells = [[_BLANK] * self.columns for _ in range(rows)]
        self.at = self._places_by_column()

    def lines(self) -> list[Styled]:
        for series in self.chart.series:
            (self._bars if series.kind == "bars" else self._curve if self.sloped else self._steps)(series)
        return [*map(self._row, reversed(range(self.rows))), self._axis()]

    def _height(self, value: int) -> int:
        """The row of a value, from the bottom."""
        span = self.high - self.low
        if self.has_bars:
            return max(0, ceil((value - self.low) * self.rows / span) - 1)
        if self.sloped:
            return (1 + round((value - self.low) * (4 * self.rows - 2) / span)) // 4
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
        if self.sloped:
            ends = [column * span // (self.columns - 1) for column in columns]
        else:
            ends = [((column + 1) * (span + 1) - 1) // self.columns for column in columns]
        return [bisect_right(places, places[0] + end) - 1 for end in ends]

    def _curve(self, series: Series) -> None:
        """In braille, which has two dots across a cell and four down, and in which crossing lines both show."""
        places, values, dots = self.chart.places, series.values, 2 * self.columns
        tall, thick = 4 * self.rows - 1, series.kind == "heavy"
        last = None
        for x in range(dots):
            place = places[0] + x * (places[-1] - places[0]) / (dots - 1)
            at = bisect_right(places, place) - 1
            value, then = values[at], values[min(at + 1, len(values) - 1)]
            if value is None:
                last = None
                continue
            rise = 0.0
            if then is not None and then != value:
                rise = (then - value) * (place - places[at]) / (places[at + 1] - places[at])
            y = 1 + round((value + rise - self.low) * (tall - 1) / (self.high - self.low))
            ys = range(min(y, y if last is None else last + 1) - thick, max(y, y if last is None else last - 1) + 1)
            for each in ys:
                self._dot(x, each, series.tone)
            last = y

    def _dot(self, x: int, y: int, tone: Tone) -> None:
        row, had = self.cells[y // 4], ord(self.cells[y // 4][x // 2][0])
        row[x // 2] = (chr((had if had >= _BRAILLE else _BRAILLE) | _DOTS[x % 2][y % 4]), tone)

    def _steps(self, series: Series) -> None:
        level = "╌" if series.kind == "dashed" else "━"
        first = series.values[0]
        last = None if first is None else self._height(first)
        for column, value in enumerate(series.values[at] for at in self.at):
            row = None if value is None else self._height(value)
            if row is not None:
                was = row if last is None or series.kind == "dashed" else last
                strokes = dict.fromkeys(range(min(row, was), max(row, was) + 1), "┃")
                strokes[was], strokes[row] = (level, level) if row == was else ("┛", "┏") if row > was else ("┓", "┗")
                for at, stroke in strokes.items():
                    self.cells[at][column] = (stroke, series.tone)
                for cells in self.cells[: min(row, was) if series.kind == "area" else 0]:
                    if cells[column] is _BLANK:
                        cells[column] = ("░", "faint")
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
        middles = {at: min(self.columns - 1, bisect_left(self.at, at)) for at in range(len(chart.places))}
        if self.has_bars:
            middles = {at: (first + max(first, bisect_right(self.at, at))) // 2 for at, first in middles.items()}
        taken: list[tuple[int, int]] = []
        labels = {at: chart.label(chart.places[at]) for at in middles}
        for at in (max(middles), min(middles), *sorted(middles, key=lambda at: _roundness(labels[at]))):
            label = labels[at]
            start = max(0, min(middles[at] - len(label) // 2 * self.has_bars, self.columns - len(label)))
            room = 2 if len(middles) * (len(label) + 2) <= self.columns else 6
            if label and all(start + len(label) + room <= a or b + room <= start for a, b in taken):
                taken.append((start, start + len(label)))
                line = line[:start] + label + line[start + len(label) :]
        head = look.join(look.muted(f"{chart.across:>{self.left}}"), look.styled(" └", "faint"))
        return head + Styled(line, ((0, len(line), "faint"), *((a, b, "muted") for a, b in taken)))
