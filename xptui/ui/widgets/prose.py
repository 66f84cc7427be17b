"""Lines of text that wrap under their own indent, and scroll if there are too many."""

from collections.abc import Iterable, Sequence

from textual.geometry import Size

from xptui.core.views.look import GLUE, Text, as_styled
from xptui.core.views.styled import Styled
from xptui.ui.bindings import with_keys
from xptui.ui.drawing import Line, Pen, fitted, wrapped
from xptui.ui.flow import xptui
from xptui.ui.widgets.scrolled import SCROLL_KEYS, Scrolled


class Prose(Scrolled):
    """With `height: auto` it is as tall as its text. If it is `focusable`, the keys scroll it."""

    BINDINGS = SCROLL_KEYS

    def __init__(self, *text: Text, id: str | None = None, classes: str = "", title: str = "", focusable: bool = False):
        super().__init__(id, classes, title, focusable)
        self.text = text
        self._wrapped: tuple[int, list[Styled]] = (-1, [])

    def show(self, text: Iterable[Text], keep_place: bool = False) -> None:
        width, before = self._wrapped
        self.text, self._wrapped = tuple(text), (-1, [])
        self.move_view(self.top if keep_place else 0)
        if self.styles.auto_dimensions and (width < 0 or len(self._lines(width)) != len(before)):
            self.refresh(repaint=False, layout=True)

    @property
    def extent(self) -> int:
        return len(self._lines(self.size.width - 1)) if self.size.width > 1 else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if self.styles.text_wrap == "nowrap" else len(self._lines(width - 1))

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        width = max(1, size.width - 1)
        shown = self._lines(width)[self.top : self.top + size.height]
        return self.with_scrollbar([fitted(line, width, pen) for line in shown], pen)

    def _lines(self, width: int) -> list[Styled]:
        width = max(1, width)
        if self._wrapped[0] != width:
            keymap = xptui(self).keymap
            self._wrapped = (width, [line for text in self.text for line in wrap(with_keys(text, keymap), width)])
        return self._wrapped[1]


def wrap(text: Text, width: int) -> list[Styled]:
    line = as_styled(text)
    if (end := line.plain.find("\n")) >= 0:
        return [*wrap(line[:end], width), *wrap(line[end + 1 :], width)]
    if line.cell_length <= width:
        return [line]
    if 0 < (indent := len(line) - len(line.plain.lstrip(" "))) < width // 2:
        first, *rest = wrap(line[indent:], width - indent - 1)
        return [first.pad_left(indent), *(each.pad_left(indent + 1) for each in rest)]
    # Textual breaks a line at a no-break space too, so those are hidden from it.
    glued = wrapped(Styled(line.plain.replace(GLUE, "\ue000"), line.spans), width)
    return [Styled(each.plain.replace("\ue000", " "), each.spans) for each in glued]
