"""A widget of lines that scrolls by itself, so that new content costs a repaint and never a layout."""

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from xptui.ui.drawing import content

SCROLL_KEYS: list[BindingType] = [
    Binding("up", "step(-1)", show=False),
    Binding("down", "step(1)", show=False),
    Binding("pageup", "turn(-1)", show=False),
    Binding("pagedown", "turn(1)", show=False),
]


class Scrolled(Widget, inherit_bindings=False):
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
        self.refresh()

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

    def with_scrollbar(self, strip: Strip, y: int) -> Strip:
        """Add the last column: a thumb where the view is, if not everything fits."""
        extent, room = self.extent, self.room
        length = max(1, room * room // max(1, extent))
        start = self.top * (room - length) // max(1, extent - room)
        thumb = extent > room and y >= 0 and start <= y < start + length
        style = self.visual_style + Style.parse("$foreground 40%")
        return Strip([*strip, Segment("▐" if thumb else " ", style.rich_style)], strip.cell_length + 1)
