"""The screens and actions that a rule system adds to the terminal app. It imports no Textual."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from xptui.core.actor import Role
from xptui.ui.tab import Tab

if TYPE_CHECKING:
    from xptui.core.views.bars import Bar, Spot
    from xptui.ui.app import Xptui


class GlobalAction(NamedTuple):
    """An action on every screen."""

    name: str
    key: str
    tooltip: str
    run: "Callable[[Xptui], Awaitable[object]]"
    """It is run as a flow."""
    roles: tuple[Role, ...] = ("gm",)


class TimelineAction(NamedTuple):
    """An action on the timeline, at its cursor."""

    name: str
    key: str
    label: str
    tooltip: str
    run: "Callable[[Xptui, Spot], Awaitable[object]]"
    roles: tuple[Role, ...] = ("gm", "player")


class SystemUI(NamedTuple):
    """A system's `screens/system_ui.py` defines one as `UI`. That is imported at start-up, so it stays light."""

    tabs: tuple[Tab, ...] = ()
    actions: tuple[GlobalAction, ...] = ()
    on_timeline: tuple[TimelineAction, ...] = ()
    """A campaign has a timeline if one of its systems has any of these."""
    edit_bar: "Callable[[Xptui, Bar], Awaitable[object]] | None" = None
    """Changes what one of its bars stands for."""
