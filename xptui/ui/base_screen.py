"""What the app asks of any screen, be it a page or a dialog."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from textual.screen import Screen
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.core.views.help import Rules
from xptui.core.views.styled import Text
from xptui.ui.conditions import Conditional

T = TypeVar("T")


class BaseScreen(Conditional, Screen[T]):
    RULES: Rules = ()
    """For the help."""
    PANELS: ClassVar[Mapping[type[Widget], str]] = {}
    """Its widgets that have keys of their own, for the palette. Each has a title, if the user must turn to it."""

    def follow(self) -> None:
        """The campaign has changed."""

    def follow_presence(self) -> None:
        """Someone has joined or left, or a request or the lock has changed."""

    def show_status(self) -> None:
        """The app's status line has changed."""

    def show_progress(self, text: Text) -> None:
        raise NotImplementedError

    def show_refusal(self, refusal: Refused) -> None:
        raise NotImplementedError

    def close(self, result: T | None) -> None:
        if self.is_modal and self.is_active:
            self.dismiss(result)
