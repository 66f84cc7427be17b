"""A line to type in."""

from collections.abc import Iterable
from typing import Any

from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import SuggestFromList
from textual.widgets import Input

from xptui.common.text import MAX_TEXT, clean
from xptui.ui.drawing import pen_for
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.rows import Rows
from xptui.ui.widgets.scrolled import SCROLL_KEYS

_PARTS = {
    "input--cursor": "reverse",
    "input--selection": "on $primary 25%",
    "input--placeholder": "$foreground 45%",
    "input--suggestion": "$foreground 45%",
}


class TextEntry(Input, inherit_css=False):
    """Enter is left to the screen's own binding, so that the footer can say what it does."""

    DEFAULT_CSS = stylesheet("entry")

    # An `Input` lays the whole screen out again for each key, though its own size never changes.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None, suggest: Iterable[str] = ()):
        suggest = list(suggest)
        suggester = SuggestFromList(suggest, case_sensitive=False) if suggest else None
        super().__init__(value, placeholder, id=id, suggester=suggester, max_length=MAX_TEXT)
        self.cursor_blink = False
        self.touched = False
        """Since it took the focus, even if with the text that it had."""

    def get_component_rich_style(self, *names: str, partial: bool = False, default: Style | None = None) -> Style:
        """Through the stylesheet, these would make a field five times as slow to style."""
        return pen_for(self.app.theme, self.visual_style).plus(_PARTS[names[0]]).style

    def update_node_styles(self, animate: bool = True) -> None:
        """An `Input` styles itself for each class that it takes, though mounting it does that anyway."""
        if self.parent:
            super().update_node_styles(animate)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "submit"

    def on_key(self, event: events.Key) -> None:
        self.touched |= event.is_printable or event.key in ("backspace", "delete")

    def on_blur(self) -> None:
        self.touched = False

    def on_paste(self, event: events.Paste) -> None:
        self.touched = True
        event.text = clean(event.text[:MAX_TEXT])


class Search(TextEntry):
    """Typing narrows a list, and the arrows move the list's cursor. The owner filters on `Input.Changed`."""

    BINDINGS = SCROLL_KEYS

    def __init__(self, rows: Rows[Any], placeholder: str = "Type to search") -> None:
        super().__init__("", placeholder)
        self.rows = rows

    def action_step(self, rows: int) -> None:
        self.rows.action_step(rows)

    def action_turn(self, pages: int) -> None:
        self.rows.action_turn(pages)

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.rows.active = has_focus
        self.rows.repaint()
