"""The app's one list: columns that share the width, and rows that are made only when they come into view."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message

from xptui.core.views.lists import INDENT, PHONE, Column, Layout, Row, share, stack
from xptui.core.views.look import Text, muted
from xptui.core.views.styled import Styled
from xptui.ui.bindings import actions, with_keys
from xptui.ui.drawing import Line, Pen, fitted, wrapped
from xptui.ui.flow import xptui
from xptui.ui.widgets.scrolled import SCROLL_KEYS, Scrolled

K = TypeVar("K", bound=Hashable)

_WIDEST_NUMBER = len("1,000,000,000")


class Rows(Scrolled, Generic[K]):
    """Rows are known by key, so the cursor stays on its row when the list changes under it.

    In a narrow list, the columns that must stay and do not fit go on further lines of each row.
    Given `across`, the indexes of some columns, the cursor is on one cell and moves sideways among them.
    `on_move` is called when the user has moved the cursor. With `click_enters`, a click on the row under the cursor
    does whatever Enter does there.
    """

    BINDINGS = [
        *SCROLL_KEYS,
        Binding("home", "turn(-1000000)", show=False),
        Binding("end", "turn(1000000)", show=False),
        Binding("left", "side(-1)", show=False),
        Binding("right", "side(1)", show=False),
    ]

    class Moved(Message):
        """The user moved the cursor."""

        def __init__(self, rows: "Rows[K]") -> None:
            super().__init__()
            self.rows = rows

    class Clicked(Moved):
        """The row under the cursor was clicked."""

    class Edited(Message):
        """A grid that takes typing posts it when a cell has changed."""

    def __init__(
        self,
        *columns: Column,
        id: str | None = None,
        classes: str = "",
        title: str = "",
        empty: Text = "",
        across: Sequence[int] = (),
        focusable: bool = True,
        on_move: Callable[[], object] = lambda: None,
        click_enters: bool = False,
    ) -> None:
        super().__init__(id, classes, title, focusable)
        self._on_move, self._click_enters = on_move, click_enters
        self.columns: Sequence[Column] = columns or (Column(grow=1),)
        self.empty = empty
        """Shown when there are no rows. It says what to press."""
        self.across = across
        self.column = across[0] if across else None
        self.keys: Sequence[K] = ()
        self.index = 0
        self.active = False
        """Draw the cursor as if focused, while a search field drives it."""
        self._row: Callable[[K], Row] = lambda key: ()
        self._made: dict[int, Row] = {}
        self._widths: tuple[object, list[Layout]] = (None, [])

    @property
    def key(self) -> K | None:
        """Of the row under the cursor."""
        return self.keys[self.index] if self.index < len(self.keys) else None

    def show(self, rows: Mapping[K, Row], columns: Sequence[Column] | None = None, at: K | None = None) -> None:
        self.show_lazily(list(rows), rows.__getitem__, columns, at)

    def show_lazily(
        self, keys: Sequence[K], row: Callable[[K], Row], columns: Sequence[Column] | None = None, at: K | None = None
    ) -> None:
        """Replace the rows. The cursor goes to `at`, or stays with its key, or else at its place."""
        wanted = self.key if at is None else at
        resized = len(keys) != len(self.keys)
        self.keys, self._row, self._made, self._widths = keys, row, {}, (None, [])
        if columns is not None:
            self.columns = columns
        self._settle_on(keys.index(wanted) if wanted is not None and wanted in keys else self.index, 1)
        if self.styles.auto_dimensions and (resized or self.size.width < PHONE):
            self.refresh(repaint=False, layout=True)

    def jump(self, index: int, direction: int = 1) -> None:
        """Move the cursor as the user would."""
        before = self.index
        self._settle_on(index, direction)
        if self.index != before:
            self.post_message(self.Moved(self))

    def go_to(self, key: K | None) -> None:
        """Move the cursor to a row, if it is there."""
        if key in self.keys:
            self.jump(self.keys.index(key))

    def action_step(self, lines: int) -> None:
        self.jump(self.index + lines, lines)

    def action_turn(self, pages: int) -> None:
        self.jump(self.index + pages * self.room, pages)

    def action_side(self, columns: int) -> None:
        if self.column is not None:
            place = self.across.index(self.column) + columns
            self.column = self.across[max(0, min(place, len(self.across) - 1))]
            self.repaint()
            self.post_message(self.Moved(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "side" or bool(self.across)

    def row_under(self, event: events.Click) -> int | None:
        """None on the titles, a heading, the scroll bar or the room below the rows."""
        if (offset := event.get_content_offset(self)) is None or self.is_on_scrollbar(event):
            return None
        index = self.top + offset.y // self._tall - self._header
        return index if self.top <= index < len(self.keys) and not isinstance(self._at(index), Styled) else None

    def on_click(self, event: events.Click) -> None:
        if (index := self.row_under(event)) is None:
            return
        offset = event.get_content_offset_capture(self)
        line = offset.y % self._tall
        before, x = (self.index, self.column), 1 + INDENT * (line > 0)
        for column, width in self.layout_of_columns()[line]:
            if x <= offset.x <= x + width and column in self.across:
                self.column = column
            x += width + 1
        self._settle_on(index, 1)
        self.post_message((self.Clicked if before == (index, self.column) else self.Moved)(self))

    def on_rows_moved(self) -> None:
        self._on_move()

    def on_rows_clicked(self) -> None:
        enter = (each for each in actions(self.screen, {}) if "enter" in each.binding.key.split(","))
        if self._click_enters and (action := next(enter, None)):
            self.call_later(self.app.run_action, action.binding.action, action.node)

    def on_resize(self) -> None:
        self._settle_on(self.index, 1)

    @property
    def extent(self) -> int:
        return len(self.keys)

    @property
    def room(self) -> int:
        return max(1, self.size.height // self._tall - self._header)

    @property
    def _tall(self) -> int:
        """The lines that each row takes."""
        return len(self.layout_of_columns()) if 0 < self.size.width < PHONE else 1

    @property
    def _header(self) -> int:
        return int(any(column.title for column in self.columns))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        tall = len(self._lay_out(width, viewport.height)) if width < PHONE else 1
        return (self._header + max(1, len(self.keys))) * tall

    def _settle_on(self, index: int, direction: int) -> None:
        last = len(self.keys) - 1
        index = max(0, min(index, last))
        ahead, behind = range(index, last + 1), range(index, -1, -1)
        for span in (ahead, behind) if direction > 0 else (behind, ahead):
            if (found := next((at for at in span if not isinstance(self._at(at), Styled)), None)) is not None:
                index = found
                break
        self.index = index
        if self.size.height:
            self.move_view(min(max(self.top, index - self.room + 1), index - (index == 1)))

    def _at(self, index: int) -> Row:
        if index not in self._made:
            self._made[index] = self._row(self.keys[index]) if index < len(self.keys) else ()
        return self._made[index]

    def layout_of_columns(self) -> list[Layout]:
        if self._widths[0] != (view := (self.size, self.top)):
            self._widths = (view, self._lay_out(self.size.width, self.size.height))
        return self._widths[1]

    def _lay_out(self, width: int, height: int) -> list[Layout]:
        shown = map(self._at, range(self.top, min(self.top + max(1, height - self._header), len(self.keys))))
        rows = [row for row in shown if not isinstance(row, Styled)]
        columns = [_widened(each, (row[at] for row in rows if at < len(row))) for at, each in enumerate(self.columns)]
        return stack(columns, width - 2) if 0 < width < PHONE else [share(columns, width - 2)]

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        width, layouts = max(1, size.width - 1), self.layout_of_columns()
        words = [muted(column.title) for column in self.columns]
        titles = [self._cells(words, layout, pen, at > 0) for at, layout in enumerate(layouts)] * self._header
        if self.keys:
            shown = range(self.top, min(self.top + self.room, len(self.keys)))
            lines = [self._line(index, at, pen, width) for index in shown for at in range(len(layouts))]
        else:
            empty = wrapped(muted(with_keys(self.empty, xptui(self).keymap)), max(1, width - 1)) if self.empty else []
            lines = [fitted(line.pad_left(1), width, pen) for line in empty]
        return [*titles, *self.with_scrollbar(lines, pen)]

    def _line(self, index: int, line: int, pen: Pen, width: int) -> Line:
        row, layout, below = self._at(index), self._widths[1][line], line > 0
        if isinstance(row, Styled):
            return fitted("" if below else row.pad_left(1), width, pen)
        if index != self.index or not (self.can_focus or self.active):
            return self._cells(row, layout, pen, below)
        if not (self.has_focus or self.active):
            return self._cells(row, layout, pen.plus("on $foreground 7%"), below, "▏")
        return self._cells(row, layout, pen.plus("on $primary 18%"), below, "▌", self.column)

    def _cells(
        self, cells: Sequence[Text], layout: Layout, pen: Pen, below: bool, mark: str = " ", cursor: int | None = None
    ) -> Line:
        room, gap = max(1, self._drawn_at.width - 1), pen.blank(1)
        used = 1 + INDENT * below
        segments = [Segment(mark.ljust(used), pen.plus("$primary").style)]
        for index, width in layout:
            cell, in_cell = cells[index] if index < len(cells) else "", pen
            if index == cursor:
                cell, in_cell = str(cell), pen.plus("bold $background on $primary")
            segments += fitted(cell, width, in_cell, self.columns[index].right)
            segments.append(gap)
            used += width + 1
        if used <= room + 1:
            return [*segments[:-1], pen.blank(room + 1 - used)] if used <= room else segments[:-1]
        return Segment.adjust_line_length(segments, room)


def _widened(column: Column, cells: Iterable[Text]) -> Column:
    if not (column.right or column.grow):
        return column
    widest = max((cell_len(str(cell)) for cell in cells), default=0)
    if column.right:
        return column._replace(width=max(column.width, min(widest, _WIDEST_NUMBER)))
    return column._replace(most=max(column.most, widest))
