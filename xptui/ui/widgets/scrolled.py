"""A widget of lines that scrolls by itself, so that new content costs a repaint and never a layout."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType

from xptui.ui.drawing import Line, Pen, content
from xptui.ui.widgets.lines import Lines

SCROLL_KEYS: list[BindingType] = [
    Binding("up", "step(-1)", show=False),
    Binding("down", "step(1)", show=False),
    Binding("pageup", "turn(-1)", show=False),
    Binding("pagedown", "turn(1)", show=False),
]


class Scrolled(Lines):
    top = 0
    """The first line in view."""

    def __init__(self, id: str | None, classes: str = "", title: str = "", focusable: bool = False) -> None:
        super().__init__(id=id, classes=classes)
        self.can_focus = focusable
        if title:
            self.border_title = content(title)

    @property
    def extent(self) -> int:
        """How many lines there are."""
        raise NotImplementedError

    @property
    def room(self) -> int:
        """How many of them are in view at once."""
        return max(1, self.size.height)

    def move_view(self, top: int) -> None:
        self.top = max(0, min(top, self.extent - self.room))
        self.repaint()

    def action_step(self, lines: int) -> None:
        self.move_view(self.top + lines)

    def action_turn(self, pages: int) -> None:
        self.move_view(self.top + pages * max(1, self.room - 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.move_view(self.top + 3)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.move_view(self.top - 3)

    def is_on_scrollbar(self, event: events.MouseEvent) -> bool:
        offset = event.get_content_offset(self)
        return offset is not None and offset.x == self.size.width - 1 and self.extent > self.room

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.is_on_scrollbar(event):
            y = event.get_content_offset_capture(self).y
            self.move_view((self.extent - self.room) * y // max(1, self.size.height - 1))

    def with_scrollbar(self, lines: Sequence[Line], pen: Pen) -> Sequence[Line]:
        """Add a last column with a thumb where the view is, if not everything fits."""
        extent, room = self.extent, self.room
        if extent <= room:
            return lines
        length = max(1, room * room // extent)
        start = self.top * (room - length) // (extent - room)
        thumb = Segment("▐", pen.plus("$foreground 40%").style)
        tall = max(1, len(lines) // room)
        return [[*line, thumb] if start <= y // tall < start + length else line for y, line in enumerate(lines)]
