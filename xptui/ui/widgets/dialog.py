"""A box over the screen. Esc always closes it with no result."""

from typing import Self, TypeVar

from textual.app import ComposeResult
from textual.geometry import Region
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.strip import Strip

from xptui.common.refusal import Refused
from xptui.core.views import look
from xptui.ui.app import Xptui
from xptui.ui.base_screen import BaseScreen
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.presence import ANSWER
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.backdrop import dimmed_lines
from xptui.ui.widgets.header_footer import Footer, request_line
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose

T = TypeVar("T")


class Dialog(ModalScreen[T], BaseScreen[T]):
    """A subclass gives `body`, and calls `close`. The class `-large` makes it fill most of the screen."""

    app: Xptui

    DEFAULT_CSS = stylesheet("dialog")
    BINDINGS = [
        ANSWER,
        *keys(
            "dialog",
            ("escape", "cancel", "cancel", "Close this, and change nothing"),
            ("f1", "app.help", "", "Show the keys and rules"),
            ("ctrl+q", "app.quit", "", "Quit"),
        ),
    ]

    _behind: tuple[Region | None, list[Strip]] = (None, [])

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.heading = title
        self.message_line = Prose(id="message_line")
        self._box = Panel(id="box")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self._box as box:
            box.border_title = content(self.heading)
            yield from self.body()
            yield self.message_line
            yield Footer()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if regions or not self.on_terminal:
            self._behind = (None, [])
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """What is behind it is dimmed once, and again only when that changes."""
        if self._behind[0] != crop:
            if not isinstance(behind := self.render(), BackgroundScreen):
                return super().render_lines(crop)
            self._behind = (crop, dimmed_lines(behind, self.app.console))
        return self._behind[1]

    def on_screen_resume(self) -> None:
        self.show_notice(request_line(self.app))

    def follow_presence(self) -> None:
        self.show_notice(request_line(self.app) or self.app.presence.news)

    def show_notice(self, text: look.Text) -> None:
        """On the border, where it moves nothing."""
        if text or self._box.border_subtitle:
            self._box.border_subtitle = content(text)

    def show_refusal(self, refusal: Refused | None) -> None:
        self.message_line.show([look.error(refusal)] if refusal else [])

    def show_progress(self, text: look.Text) -> None:
        self.message_line.show([text])

    def action_cancel(self) -> None:
        self.close(None)
