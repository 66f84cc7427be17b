"""What the percentile system shows on the shared screens."""

from collections.abc import Sequence

from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.system_views import SystemViews
from xptui.core.views.wizard_step import Step
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.sheet import sheet_view


class PercentileViews(SystemViews):
    roster_columns = (Column("Rolls", 5, right=True), Column("Used", 4, right=True))
    can_mark = True

    def roster_cells(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Percentile.of(state).sheet(character)
        waiting, used = sheet.rolls_waiting, sum(skill.used for skill in sheet.skills.values())
        return [look.accent(str(waiting)) if waiting else look.NIL, str(used) if used else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(Percentile.of(state), character)

    def table_cells(self, state: State, character: str) -> Sequence[tuple[Column, look.Text]]:
        from xptui.systems.percentile.views.table import exhaustion

        rolls, *_ = super().table_cells(state, character)
        return [rolls, (Column("Exhaustion"), exhaustion(Percentile.of(state).sheet(character)))]

    def activities(self, state: State, character: str) -> Sequence[look.Text]:
        from xptui.systems.percentile.views.table import training

        return training(Percentile.of(state), character)

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        from xptui.systems.percentile.views.turn import landed

        return landed(events)

    def mark_used(self, state: State, character: str, row: str) -> Command:
        from xptui.systems.percentile.commands.awards import MarkSkill

        return MarkSkill(character, row, not Percentile.of(state).sheet(character).skill(row).used)

    def award_steps(self) -> Sequence[Step]:
        from xptui.systems.percentile.views.steps import STEPS

        return STEPS


VIEWS = PercentileViews()
