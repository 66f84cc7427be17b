"""What a rule system gives the app."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from xptui.core.actor import Role

if TYPE_CHECKING:
    pass


def load(path: str) -> Any:
    """`module:name`, imported when it is first needed."""
    module, name = path.split(":")
    return getattr(import_module(f"xptui.{module}" if "systems" in module else f"xptui.ui.screens.{module}"), name)


class Tab(NamedTuple):
    """A screen in the header, one key away from every other."""

    name: str
    title: str
    key: str
    page: str
    """Its `Page` class, for `load`."""
    roles: tuple[Role, ...] = ("gm", "player")


class Anywhere(NamedTuple):
    """An action on every screen."""

    name: str
    key: str
    tooltip: str
    steps: str
    """For `load`: a coroutine function of the app, which is run as a flow."""
    roles: tuple[Role, ...] = ("gm",)


class SystemUI:
    """A system's package of screens defines one as `UI`. It is imported at start-up, so it stays light."""

    key: str
    tabs: tuple[Tab, ...] = ()
    anywhere: tuple[Anywhere, ...] = ()
