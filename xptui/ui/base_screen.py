"""What the app asks of any screen, be it a page or a dialog."""

import asyncio
from collections.abc import Mapping
from typing import ClassVar, Self, TypeVar

from textual import events, on
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.core.views.help import Rules
from xptui.core.views.lists import PHONE
from xptui.core.views.styled import Text
from xptui.ui.conditions import Conditional

T = TypeVar("T")

_HOPS = 2
"""Turns of the event loop in which a message gets from a widget, through its panel, to the screen."""
_TEXTUALS_OWN = ("textual-tooltip", "textual-toastrack")


class BaseScreen(Conditional, Screen[T]):
    RULES: Rules = ()
    """For the help."""
    PANELS: ClassVar[Mapping[type[Widget], str]] = {}
    """Its widgets that have keys of their own, for the palette. Each has a title, if the user must turn to it."""

    on_terminal = False
    """Whether the terminal shows it, but for changes. The app clears this whenever the screen on top changes."""
    _styled_for = ""

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Textual asks for a whole screen several times over as it comes, goes or is covered. Once is enough."""
        if regions:  # Behind a dialog. To draw just these, Textual would drop what else has changed in the frame.
            self.on_terminal = False
        if repaint:
            repaint = not self.on_terminal and self.is_mounted and self.is_active
            self.on_terminal |= repaint
        return super().refresh(repaint=repaint, layout=layout, recompose=recompose)

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again. Only a new theme calls for that."""
        event.refresh_styles = self._styled_for not in ("", self.app.theme)
        self._styled_for = self.app.theme

    @on(events.Resize)
    def _follow_the_size(self, event: events.Resize) -> None:
        if event.size == self.app.size:
            self.set_class(event.size.width < PHONE, "-phone")
        else:
            # Each layout announces its size again, so two sizes in the queue could take turns for ever.
            event.prevent_default().stop()

    async def on_idle(self, event: events.Idle) -> None:
        """Textual draws as soon as the screen is idle. Let what is on its way arrive first, to share the frame."""
        for _ in range(_HOPS):
            await asyncio.sleep(0)
        if self.message_queue_size:
            event.prevent_default()

    async def mount_composed_widgets(self, widgets: list[Widget]) -> None:
        """Without the two that Textual adds to every screen, for tooltips and toasts. The app shows neither."""
        await super().mount_composed_widgets([each for each in widgets if each.id not in _TEXTUALS_OWN])

    def follow(self) -> None:
        """The campaign has changed."""

    def follow_presence(self) -> None:
        """Someone has joined or left, or a request or the lock has changed."""

    def show_anew(self) -> None:
        """Something else than the campaign has changed, such as a key that its text names."""

    def show_status(self) -> None:
        """The app's status line has changed."""

    def show_progress(self, text: Text) -> None:
        raise NotImplementedError

    def show_refusal(self, refusal: Refused) -> None:
        raise NotImplementedError

    def close(self, result: T | None) -> None:
        if self.is_modal and self.is_active:
            self.dismiss(result)
