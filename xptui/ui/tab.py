"""A screen in the header, one key away from every other."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from xptui.core.actor import Role
from xptui.core.seat import Seat

if TYPE_CHECKING:
    from xptui.ui.base_screen import BaseScreen

PageType: TypeAlias = "type[BaseScreen[None]]"


class Tab(NamedTuple):
    name: str
    title: str
    key: str
    page: Callable[[], PageType]
    """Imports its `Page` class."""
    roles: tuple[Role, ...] = ("gm", "player")
    short: str = ""
    """In place of the title, where the tabs would not fit otherwise."""
    waiting: Callable[[Seat], Iterable[Hashable]] | None = None
    """What waits there for a player. When something new does, they are taken to it."""
