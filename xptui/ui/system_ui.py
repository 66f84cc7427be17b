"""What a rule system gives the app."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from xptui.core.actor import Role
from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.look import Text

if TYPE_CHECKING:
    from xptui.core.seat import Seat
    from xptui.core.views.wizard_step import Step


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
    glance_columns: tuple[Column, ...] = ()
    """Its columns in a list of the party, on the roster. The first matters most."""
    steps: str | None = None
    """Its `Step`s in the award wizard, as a tuple, for `load`."""
    settings_elsewhere: str = ""
    """Says where its first screen keeps the settings that are not in the house rules' form."""
    mark: str = ""
    """What marking a row of the sheet does, for the footer. Empty if it does nothing."""

    def glance(self, state: State, character: str) -> Sequence[Text]:
        return ()

    def sheet(self, state: State, character: str) -> SheetView:
        raise NotImplementedError

    def marking(self, state: State, character: str, row: str) -> Command | None:
        return None

    def in_public(self, state: State, character: str) -> Sequence[tuple[Column, Text]]:
        """A character's cells on the table screen, the same columns for each. The first matters most."""
        return list(zip(self.glance_columns, self.glance(state, character), strict=True))

    def doings(self, state: State, character: str) -> Sequence[Text]:
        """What a character has under way, in a few words each, for the table screen: training, a course, a goal."""
        return ()

    def under_way(self, state: State) -> Sequence[Text]:
        """Lines for the table screen about the whole party, such as a tale."""
        return ()

    def footing(self, seat: "Seat", entry: int) -> Sequence[Text]:
        """Lines under an entry in the ledger, such as the balances that it left. It is called on a thread."""
        return ()

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        """The dice in an entry that has just been made, for the table screen to show for a while."""
        return None

    def award_steps(self) -> "Sequence[Step]":
        return load(self.steps) if self.steps else ()
