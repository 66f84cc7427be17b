"""Character sheets to print: one file, with a page for each character."""

import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from xptui.common.refusal import require
from xptui.core.actor import Actor
from xptui.core.growth.reading import Growth
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import Character
from xptui.core.views.growth.character import gains_chart
from xptui.core.views.lists import Row
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled, Text
from xptui.exchange.chart_svg import Picture, picture

_DRAWING = re.compile("[\u2500-\u259f]+")
"""The gauges and sparklines of a terminal."""
_LINES_OF_A_HEADING = 3
_LINES_OF_A_CHART = 5


class Layout(NamedTuple):
    name: str
    across: int
    """Lists side by side."""
    lines: int
    """That fit on a page, with a few to spare for those that wrap."""


_LAYOUTS = (Layout("roomy", 1, 32), Layout("close", 2, 41), Layout("tight", 2, 53), Layout("tiny", 3, 68))


class Column(NamedTuple):
    title: str
    right: bool


class Section(NamedTuple):
    """A character's sheet in one system."""

    title: str
    summary: list[list[tuple[str, bool]]]
    """Lines, in pieces that are bold or not."""
    columns: list[Column]
    rows: list[list[str]]
    """A row of one cell among longer ones is a heading."""
    growth: Picture | None
    """None until something has changed."""
    growth_of: str


class Page(NamedTuple):
    character: Character
    sections: list[Section]

    @property
    def layout(self) -> Layout:
        """The largest type that keeps it on one page."""
        above = sum(len(each.summary) // 2 + _LINES_OF_A_HEADING for each in self.sections)
        above += sum(len(label + value) + 5 for label, value in self.character.facts.items()) // 90 + 1
        above += _LINES_OF_A_CHART * any(each.growth for each in self.sections)
        fitting = (
            layout
            for layout in _LAYOUTS
            if above + sum(ceil(len(each.rows) / layout.across) for each in self.sections) <= layout.lines
        )
        return next(fitting, _LAYOUTS[-1])


def sheets_html(seat: Seat, keys: Sequence[str], characters: Sequence[Character]) -> Iterator[str]:
    """It is made from what their own players may see, whoever asks for it."""
    for each in characters:
        require(not each.hidden, f"{each.name} is hidden from the players, and so has no sheet to print.")
    ids = [each.id for each in characters]
    players = Seat(seat.campaign, Actor("player", "", next(iter(ids), None), tuple(ids[1:])))
    name, seen = seat.campaign.name, players.state
    growths = {key: Growth.of(players, key) for key in keys}
    pages = (
        Page(
            seen.characters[each.id],
            [_section(growths[key], each.id) for key in keys if each.id in seen.system_states[key].sheets],
        )
        for each in characters
    )
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((files(__package__) / "templates" / "sheets.html").read_text("utf-8"))
    return template.generate(campaign=name, run=seen.run, day=seen.calendar.show(seen.day), pages=pages)


def _section(growth: Growth, character: str) -> Section:
    view, chart = SYSTEM_VIEWS(growth.system).sheet(growth.state, character), gains_chart(growth, character)
    cells = [row for row in view.rows.values() if not isinstance(row, Styled)]
    kept = [0, *(at for at in range(1, len(view.columns)) if any(_is_worded(row[at]) for row in cells))]

    def printed(row: Row) -> list[str]:
        return [_undrawn(str(row)).strip()] if isinstance(row, Styled) else [str(row[at]).strip() for at in kept]

    return Section(
        SYSTEMS(growth.system).title,
        [_pieces(line) for line in view.summary if _is_worded(line)],
        [Column(str(view.columns[at].title).strip(), view.columns[at].right) for at in kept],
        list(map(printed, view.rows.values())),
        picture(chart) if chart.moves else None,
        chart.series[-1].name if chart.series else "",
    )


def _pieces(line: Text) -> list[tuple[str, bool]]:
    plain, spans = (line, ()) if isinstance(line, str) else (line.plain, line.spans)
    bold = [(start, end) for start, end, tone in spans if tone in ("strong", "accent")]
    cuts = sorted({0, len(plain), *(at for span in bold for at in span)})
    return [(_undrawn(plain[a:b]), any(start <= a < end for start, end in bold)) for a, b in pairwise(cuts)]


def _undrawn(text: str) -> str:
    return _DRAWING.sub("", text)


def _is_worded(text: Text) -> bool:
    return any(map(str.isalnum, str(text)))
