"""The party on the table screen: each system's columns, in as much room as there is."""

from collections.abc import Sequence

from xptui.core.views import look
from xptui.core.views.lists import Column, share
from xptui.core.views.styled import Styled
from xptui.core.views.table import PLAYER, TableView
from xptui.ui.screens.table.large_digits import LINES, large, normal


def party_lines(view: TableView, width: int, height: int) -> list[Styled]:
    """Under a heading. Figures are large if all of them fit so, and rows are spaced out if there is room."""
    if not view.party:
        return [look.accent("Party"), look.muted("No one has joined yet.")]
    if len(view.party) * LINES < height:
        names = 1 + (PLAYER in view.columns)
        tall = [[*map(normal, row[:names]), *map(large, row[names:])] for row in view.party]
        columns = _sized(view, tall, 2)
        if sum(each.width + 1 for each in columns) <= width:
            return _laid_out(columns, tall, width, gap=len(tall) * (LINES + 1) <= height)
    rows = [[[look.as_styled(cell)] for cell in row] for row in view.party]
    columns = _sized(view, rows, 1)
    if sum(each.width + 1 for each in columns) > width:
        columns = _sized(view, rows, 0)
    return _laid_out(columns, rows, width, gap=len(rows) * 2 <= height and height > 24)


def _sized(view: TableView, rows: Sequence[Sequence[list[Styled]]], padding: int) -> list[Column]:
    """Each column as wide as what is in it."""
    columns = []
    for at, column in enumerate(view.columns):
        width = max(look.as_styled(column.title).cell_length, *(row[at][0].cell_length for row in rows)) + padding
        width = min(width, 18 + 6 * padding if at == 0 else 16 if column is PLAYER else width)
        columns.append(column._replace(width=width, grow=1, most=width + (20 if at == 0 else 8)))
    return columns


def _laid_out(columns: list[Column], rows: Sequence[Sequence[list[Styled]]], width: int, gap: bool) -> list[Styled]:
    layout = share(columns, width)

    def line(cells: Sequence[Styled]) -> Styled:
        return Styled(" ").join(_fit(cells[at], room, columns[at].right) for at, room in layout)

    lines = [line([look.accent("Party"), *(look.muted(each.title) for each in columns[1:])])]
    for place, row in enumerate(rows):
        lines += [Styled()] * (gap and place > 0)
        lines += [line(cells) for cells in zip(*row, strict=True)]
    return lines


def _fit(cell: Styled, width: int, right: bool) -> Styled:
    cell = cell.truncate(width, ellipsis=True)
    spare = width - cell.cell_length
    return cell.pad_left(spare) if right else cell.pad_right(spare)
