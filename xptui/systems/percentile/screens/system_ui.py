"""The percentile system's screens."""

from collections.abc import Sequence

from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, SheetView
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views.sheet import sheet_view
from xptui.ui.system_ui import SystemUI, Tab


class PercentileUI(SystemUI):
    key = Percentile.key
    tabs = (
        Tab("dice", "Dice", "d", "systems.percentile.screens.dice:DicePage"),
        Tab("training", "Training", "t", "systems.percentile.screens.training.page:Training"),
    )
    glance_columns = (Column("Rolls", 5, right=True), Column("Used", 4, right=True))
    steps = "systems.percentile.views.steps:STEPS"
    mark = "used"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Percentile.of(state).sheet(character)
        waiting, used = sheet.rolls_waiting, sum(skill.used for skill in sheet.skills.values())
        return [look.accent(str(waiting)) if waiting else look.NIL, str(used) if used else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(Percentile.of(state), character)

    def in_public(self, state: State, character: str) -> Sequence[tuple[Column, look.Text]]:
        from xptui.systems.percentile.views.table import exhaustion

        rolls, *_ = super().in_public(state, character)
        return [rolls, (Column("Exhaustion"), exhaustion(Percentile.of(state).sheet(character)))]

    def doings(self, state: State, character: str) -> Sequence[look.Text]:
        from xptui.systems.percentile.views.table import training

        return training(Percentile.of(state), character)

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        from xptui.systems.percentile.views.turn import landed

        return landed(events)

    def marking(self, state: State, character: str, row: str) -> Command | None:
        from xptui.systems.percentile.commands.awards import MarkSkill

        return MarkSkill(character, row, not Percentile.of(state).sheet(character).skill(row).used)


UI = PercentileUI()
