"""The Growth screen's views as plain lines, for the shell."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from xptui.core.growth.reading import Growth, TraitHistory
from xptui.core.registry import SYSTEMS
from xptui.core.state import Character
from xptui.core.views.chart_text import drawn
from xptui.core.views.growth.character import character_view
from xptui.core.views.growth.parts import GrowthView, no_history
from xptui.core.views.growth.trait import trait_view
from xptui.core.views.look import GLUE, Text
from xptui.core.views.styled import Styled

_CHART = (72, 8)


def trait_text(character: Character, growth: Growth, trait: TraitHistory) -> Iterator[str]:
    view = trait_view(growth, character.id, trait)
    return _lines(growth, view._replace(table=view.table._replace(keys=view.table.keys[::-1])))


def character_text(character: Character, growths: Sequence[Growth]) -> Iterator[str]:
    for growth in growths:
        yield from [""] * (growth is not growths[0])
        yield from _lines(growth, character_view(growth, character.id))
    if not growths:
        yield from map(str, no_history(character.name).summary)


def _lines(growth: Growth, view: GrowthView) -> Iterator[str]:
    yield f"{view.title} ({SYSTEMS(growth.system).title})"
    yield from map(_plain, (*view.summary, *drawn(view.chart, *_CHART)))
    columns = view.table.columns
    rows = [row for row in map(view.table.row, view.table.keys) if not isinstance(row, Styled)]
    cells = [[str(cell) for cell in row] for row in ([each.title for each in columns], *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    yield from [""] * bool(rows)
    for row in cells if rows else ():
        padded = ((cell, " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=True))
        yield _plain(" ".join(b + a if each.right else a + b for (a, b), each in zip(padded, columns, strict=True)))


def _plain(text: Text) -> str:
    return str(text).replace(GLUE, " ").rstrip()
