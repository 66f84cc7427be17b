"""A widget that is drawn again only where it has changed."""

from collections.abc import Sequence
from typing import Self

from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget


class _Title:
    """Textual draws a whole widget again, and all that is in it, whenever a title is set."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._own = name, vars(Widget)[name]

    def __get__(self, panel: "Panel", owner: type) -> str | None:
        return self._own.__get__(panel, owner)  # type: ignore[no-any-return]

    def __set__(self, panel: "Panel", title: Content) -> None:
        if self._name not in panel.titles or not title.is_same(panel.titles[self._name]):
            (width, height), (left, top) = panel.outer_size, panel.content_offset
            panel.titles[self._name] = title
            panel.only = (Region(-left, (0 if self._name == "border_title" else height - 1) - top, width, 1),)
            self._own.__set__(panel, title)
            panel.only = ()


class Panel(Widget, inherit_bindings=False):
    """Use it in place of a plain `Widget` around others, above all if it has a title that changes."""

    border_title = _Title()
    border_subtitle = _Title()

    # A layout sets this, and Textual would answer with a second layout and a repaint.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    only: tuple[Region, ...] = ()
    """While it is set, a refresh stands for just these."""
    _strips: tuple[object, list[Strip]] = (None, [])

    def __init__(self, *children: Widget, id: str | None = None, classes: str = "") -> None:
        self.titles: dict[str, Content] = {}
        super().__init__(*children, id=id, classes=classes)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if repaint:
            self._strips = (None, [])
            if not (regions := regions or self.only):
                self.forget()
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def forget(self) -> None:
        """All of it is about to be drawn afresh."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget for all its lines in each frame, whichever one has changed.

        Without a top or a bottom to its frame, all of a container's own lines are alike.
        """
        if self._strips[0] != (view := (crop, self.outer_size)):
            alike = max(1, crop.height) if self.is_container and not self.styles.gutter.height else 1
            self._strips = (view, super().render_lines(crop._replace(height=crop.height // alike)) * alike)
        return self._strips[1]

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our colours are the theme's, and never the terminal's own that this filter looks for."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]
