"""A screen in the header, one key away from every other."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from xptui.core.actor import Role

if TYPE_CHECKING:
    from xptui.ui.base_screen import BaseScreen


class Tab(NamedTuple):
    name: str
    title: str
    key: str
    page: "Callable[[], type[BaseScreen[None]]]"
    """Imports its `Page` class."""
    roles: tuple[Role, ...] = ("gm", "player")
