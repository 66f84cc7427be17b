"""The percentile system's screens."""

from collections.abc import Sequence

from xptui.campaign.act import Command
from xptui.campaign.event import Event
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.spotlight import Turn
from xptui.campaign.state import State
from xptui.ui import look
from xptui.ui.screens.percentile.sheet import sheet_view
from xptui.ui.system_ui import SheetView, SystemUI, Tab
from xptui.ui.widgets.rows import Column


class PercentileUI(SystemUI):
    key = Percentile.key
    tabs = (
        Tab("dice", "Dice", "d", "percentile.dice:DicePage"),
        Tab("training", "Training", "t", "percentile.training.page:Training"),
    )
    glance_columns = (Column("Rolls", 5, right=True), Column("Used", 4, right=True))
    steps = "percentile.steps:STEPS"
    mark = "used"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Percentile.of(state).sheet(character)
        waiting, used = sheet.rolls_waiting, sum(skill.used for skill in sheet.skills.values())
        return [look.accent(str(waiting)) if waiting else look.NIL, str(used) if used else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(Percentile.of(state), character)

    def in_public(self, state: State, character: str) -> Sequence[tuple[Column, look.Text]]:
        from xptui.ui.screens.percentile.table import exhaustion

        rolls, *_ = super().in_public(state, character)
        return [rolls, (Column("Exhaustion"), exhaustion(Percentile.of(state).sheet(character)))]

    def doings(self, state: State, character: str) -> Sequence[look.Text]:
        from xptui.ui.screens.percentile.table import training

        return training(Percentile.of(state), character)

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        from xptui.ui.screens.percentile.turn import landed

        return landed(events)

    def marking(self, state: State, character: str, row: str) -> Command | None:
        from xptui.campaign.percentile.awards import MarkSkill

        return MarkSkill(character, row, not Percentile.of(state).sheet(character).skill(row).used)


UI = PercentileUI()
