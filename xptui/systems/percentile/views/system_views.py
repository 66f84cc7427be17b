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
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Percentile, Sheet
from xptui.systems.percentile.views.sheet import sheet_view
from xptui.systems.percentile.views.turn import saved_turn


class PercentileViews(SystemViews):
    roster_columns = (Column("Rolls", 5, right=True), Column("Used", 4, right=True))
    can_mark = True

    def roster_cells(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Percentile.of(state).sheet(character)
        waiting, used = sheet.rolls_waiting, sum(skill.used for skill in sheet.skills.values())
        return [look.accent(str(waiting)) if waiting else look.NIL, str(used) if used else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(state, character)

    def table_cells(self, state: State, character: str) -> Sequence[tuple[Column, look.Text]]:
        rolls, *_ = super().table_cells(state, character)
        return [rolls, (Column("Exhaustion"), _exhaustion(Percentile.of(state).sheet(character)))]

    def activities(self, state: State, character: str) -> Sequence[look.Text]:
        game = Percentile.of(state)
        sheet, studies = game.sheet(character), game.studies(character)
        if not studies:
            return []
        minutes = sum(each.minutes * len(each.days) for each in game.lessons if each.student(character))
        pace = look.bad("halted by a mishap") if sheet.mishap else look.muted(f"{show_hours(minutes)} a week")
        return [look.join(", ".join(each.name for each in studies), pace, gap=" ")]

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        for event in reversed(events):
            if isinstance(event, RollsMade):
                return saved_turn(event)
        return None

    def mark_used(self, state: State, character: str, row: str) -> Command:
        from xptui.systems.percentile.commands.awards import MarkSkill

        return MarkSkill(character, row, not Percentile.of(state).sheet(character).skill(row).used)

    def award_steps(self) -> Sequence[Step]:
        from xptui.systems.percentile.views.steps import STEPS

        return STEPS


def _exhaustion(sheet: Sheet) -> look.Text:
    """The gauge that is nearest to its limit."""
    known = [(used / limit, name) for name, used, limit in sheet.gauges if limit]
    if not known:
        return look.NIL
    part, name = max(known)
    label = look.bad("over") if sheet.strain.overtrained else look.muted(name[:4] if part else "")
    return look.join(look.gauge(part, 1, 5, "secondary" if part < 1 else "error"), label, gap=" ")


VIEWS = PercentileViews()
