"""A widget that draws its own lines, and sends the terminal only those that have changed."""

from collections.abc import Sequence

from textual.geometry import Region, Size
from textual.strip import Strip

from xptui.ui.drawing import Line, Pen, pen_for
from xptui.ui.widgets.panel import Panel


class Lines(Panel):
    """A subclass gives `lines`, and calls `repaint` when they may have changed."""

    _drawn: Sequence[Line] | None = None
    _drawn_at = Size()
    _stale = False

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        """From the top, and none wider than `size`."""
        raise NotImplementedError

    def repaint(self) -> None:
        if self._drawn is not None:
            self._stale = True
            self.check_idle()

    def forget(self) -> None:
        self._drawn, self._stale = None, False

    def on_idle(self) -> None:
        if self._stale and (old := self._drawn) is not None and self.is_attached:
            new, (width, height) = self._draw(), self._drawn_at
            if changed := [Region(0, y, width, 1) for y in range(height) if old[y : y + 1] != new[y : y + 1]]:
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.outer_size - self.styles.gutter.totals:
            self.forget()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        lines = self._draw() if self._drawn is None else self._drawn
        return Strip(lines[y] if y < len(lines) else ())

    def _draw(self) -> Sequence[Line]:
        self._drawn_at, self._stale = self.size, False
        self._drawn = self.lines(pen_for(self.app.theme, self.visual_style), self._drawn_at)
        return self._drawn
