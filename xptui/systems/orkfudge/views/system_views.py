"""What OrkFUDGE shows on the shared screens."""

from collections.abc import Callable, Sequence
from typing import Any

from xptui.common.key_names import app_key, key_for, tab_key
from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.as_made import Made
from xptui.core.views.dialogs import FormView
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.system_views import SystemViews
from xptui.core.views.tour import END_THE_RUN, Try
from xptui.core.views.wizard_step import Step
from xptui.systems.orkfudge.state import OrkFudge


class OrkFudgeViews(SystemViews):
    roster_columns = (Column("EP", 3, right=True), Column("Trouble", 7, right=True))
    tour = (
        Try(f"An ork has done a deed. {app_key('jot', 'j')} jots it down, from any screen.", "deed"),
        Try(
            f"The last tale is half told. {tab_key('tale', 'f')} opens it, "
            f"and {key_for('tale.roll', 'r')} rolls a deed.",
            "tale",
        ),
        Try(
            f"{tab_key('fana', 'F')} spends EP. {key_for('fana.enter', 'Enter')} picks an ork and a trait, "
            f"and {key_for('fana.buy', 'p')} pays.",
            "purchase",
        ),
        END_THE_RUN,
    )

    def roster_cells(self, state: State, character: str) -> Sequence[look.Text]:
        game = OrkFudge.of(state)
        orkum, trouble = game.orkum_of(state, character), game.sheet(character).trouble
        if orkum.id not in game.orkums:
            return ["", ""]
        ep = look.accent(f"{orkum.ep:,}") if orkum.ep else look.NIL
        return [ep, look.bad(str(trouble)) if trouble else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        from xptui.systems.orkfudge.views.sheet import sheet_view

        return sheet_view(state, character)

    def party_activities(self, state: State) -> Sequence[look.Text]:
        from xptui.systems.orkfudge.views.tallies import for_the_table

        return for_the_table(state)

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        from xptui.systems.orkfudge.views.turn import turn_of

        return turn_of(events, state)

    def correction(self, made: Made) -> FormView[Any] | None:
        from xptui.systems.orkfudge.views.correction import form

        return form(made)

    def choice_after(
        self, made: Made, now: Sequence[Event], allowed: Callable[[Command], bool]
    ) -> FormView[Any] | None:
        from xptui.systems.orkfudge.views.correction import push_or_not

        return push_or_not(made, now, allowed)

    def award_steps(self) -> Sequence[Step]:
        from xptui.systems.orkfudge.views.steps import Deeds

        return [Deeds()]
