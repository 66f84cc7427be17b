"""What a rule system shows on the screens that all systems share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from xptui.core.actor import Actor
from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.views.as_made import Made
from xptui.core.views.bars import Bar
from xptui.core.views.dialogs import FormView
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.styled import Text
from xptui.core.views.tour import Try
from xptui.core.views.wizard_step import Step


class SystemViews:
    """A system's `views/system_views.py` has a subclass. Only `sheet` is required.

    It is imported for the first frame, so a method imports whatever the roster does not need.
    """

    roster_columns: tuple[Column, ...] = ()
    """Its columns in the list of the party. The first matters most."""
    can_mark = False
    """Whether a row of the sheet can be marked as used, with `mark_used`."""
    settings_elsewhere = ""
    """Says where its first screen keeps the settings that are not in the house rules' form."""

    tour: tuple[Try, ...] = ()
    """What to try first in its sample."""

    def roster_cells(self, state: State, character: str) -> Sequence[Text]:
        return ()

    def sheet(self, state: State, character: str) -> SheetView:
        raise NotImplementedError

    def mark_used(self, state: State, character: str, row: str, used: bool | None = None) -> Command:
        """None turns the mark over."""
        raise NotImplementedError

    def table_cells(self, state: State, character: str) -> Sequence[tuple[Column, Text]]:
        """A character's cells on the table screen, the same columns for each. The first matters most."""
        return list(zip(self.roster_columns, self.roster_cells(state, character), strict=True))

    def activities(self, state: State, character: str) -> Sequence[Text]:
        """What a character has under way, in a few words each, for the table screen: training, a course, a goal."""
        return ()

    def party_activities(self, state: State) -> Sequence[Text]:
        """Lines for the table screen about the whole party, such as a tale."""
        return ()

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        """The dice in an entry that has just been made, for the table screen to show for a while."""
        return None

    def entry_footer(self, seat: Seat, entry: int) -> Sequence[Text]:
        """Lines under an entry in the ledger, such as the balances that it left. It is called on a thread."""
        return ()

    def timeline(self, state: State, actor: Actor, days: Span) -> Iterable[Bar]:
        """What takes up some days from today on. It may be called on a thread."""
        return ()

    def report(self, state: State, actor: Actor, events: Sequence[Event], width: int) -> Iterable[Text]:
        """What the days that passed in one entry came to."""
        return ()

    def correction(self, made: Made) -> FormView[Any] | None:
        """The form that changes a command, if it is one of this system's. `as_made.py` has the parts."""
        return None

    def choice_after(
        self, made: Made, now: Sequence[Event], allowed: Callable[[Command], bool]
    ) -> FormView[Any] | None:
        """The GM's say in a later entry that a correction has left with only the events `now`, if there is any."""
        return None

    def award_steps(self) -> Sequence[Step]:
        """Its pages in the award wizard."""
        return ()
