"""The party on the table screen: each system's columns, in as much room as there is."""

from collections.abc import Sequence

from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, share
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled
from xptui.ui.screens.table.large import LINES, large


class Party:
    def __init__(self, state: State, turn: str | None) -> None:
        systems = [SYSTEM_VIEWS(key) for key in state.systems if state.in_play(key)]
        cells = {one.id: [each.table_cells(state, one.id) for each in systems] for one in state.party}
        self._columns = [
            Column("Party", grow=1),
            Column("Player", spare=9),
            *(
                column._replace(spare=1 + at if column.title else 8)
                for part in next(iter(cells.values()), ())
                for at, (column, _) in enumerate(part)
            ),
        ]
        self._rows = [
            [
                _name(one.name, one.id == turn, one.absent),
                look.muted(one.player),
                *(cell for part in cells[one.id] for _, cell in part),
            ]
            for one in state.party
        ]
        # A column that says nothing of anyone is left out.
        kept = [at for at in range(len(self._columns)) if any(str(row[at]).strip("· ") for row in self._rows)]
        self._player = 1 in kept
        self._columns = [self._columns[at] for at in kept]
        self._rows = [[row[at] for at in kept] for row in self._rows]

    def lines(self, width: int, height: int) -> list[Styled]:
        """Under a heading. Figures are large if all of them fit so, and rows are spaced out if there is room."""
        if not self._rows:
            return [look.accent("Party"), look.muted("No one has joined yet.")]
        if len(self._rows) * LINES < height:
            tall = [
                [large(cell) if at > self._player else _middle(cell) for at, cell in enumerate(row)]
                for row in self._rows
            ]
            columns = self._sized(tall, 2)
            if sum(each.width + 1 for each in columns) <= width:
                return _laid_out(columns, tall, width, gap=len(tall) * (LINES + 1) <= height)
        rows = [[[_content(cell)] for cell in row] for row in self._rows]
        columns = self._sized(rows, 1)
        if sum(each.width + 1 for each in columns) > width:
            columns = self._sized(rows, 0)
        return _laid_out(columns, rows, width, gap=len(rows) * 2 <= height and height > 24)

    def _sized(self, rows: Sequence[Sequence[list[Styled]]], padding: int) -> list[Column]:
        """Each column as wide as what is in it."""
        widths = [
            max(_content(column.title).cell_length, *(row[at][0].cell_length for row in rows)) + padding
            for at, column in enumerate(self._columns)
        ]
        widths[0] = min(widths[0], 18 + 6 * padding)
        if self._player:
            widths[1] = min(widths[1], 16)
        return [
            column._replace(width=width, grow=1, most=width + (20 if at == 0 else 8))
            for at, (column, width) in enumerate(zip(self._columns, widths, strict=True))
        ]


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


def _name(name: str, their_turn: bool, absent: bool) -> Styled:
    if their_turn:
        return look.accent(f"▶ {name}")
    return look.muted(f"∅ {name}") if absent else look.strong(f"  {name}")


def _content(text: look.Text) -> Styled:
    return Styled(text) if isinstance(text, str) else text


def _middle(text: look.Text) -> list[Styled]:
    content = _content(text)
    return [Styled(" " * content.cell_length), content, Styled()]
