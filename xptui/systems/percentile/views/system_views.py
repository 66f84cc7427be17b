"""What the percentile system shows on the shared screens."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from xptui.common.key_names import key_for, tab_key
from xptui.core.actor import Actor
from xptui.core.calendar import DaysPassed
from xptui.core.command import Command
from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.as_made import Made
from xptui.core.views.bars import Bar
from xptui.core.views.dialogs import FormView
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.system_views import SystemViews
from xptui.core.views.tour import END_THE_RUN, Try
from xptui.core.views.wizard_step import Step
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Percentile, Sheet
from xptui.systems.percentile.views.sheet import sheet_view
from xptui.systems.percentile.views.turn import saved_turn


class PercentileViews(SystemViews):
    roster_columns = (Column("Rolls", 5, right=True), Column("Used", 4, right=True))
    can_mark = True
    tour = (
        END_THE_RUN,
        Try(
            f"On Dice ({tab_key('dice', 'd')}), {key_for('dice.suggest', 'g')} places the rolls for the best gain, "
            f"and {key_for('dice.screen.roll', 'r')} rolls them.",
            "rolls",
        ),
        Try(
            f"{tab_key('training', 't')} shows the week's lessons. There, "
            f"{key_for('training.advance(7)', 'w')} lets a week pass.",
            "calendar",
        ),
    )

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
        own = [each for each in game.lessons_of(character, None, Span(0, state.day + 6)) if each.student(character)]
        lessons = [each for each in own if not any(map(each.waits_for, own))]
        if not lessons:
            return []
        pace = look.muted(f"{show_hours(sum(each.minutes * len(each.days) for each in lessons))} a week")
        pace = next((look.info(x.reason) for x in state.absences_of(character) if x.span.holds(state.day)), pace)
        pace = look.bad("halted by a mishap") if game.sheet(character).injury(state.day) else pace
        return [look.join(", ".join(dict.fromkeys(map(game.subject, lessons))), pace, gap=" ")]

    def timeline(self, state: State, actor: Actor, days: Span) -> Iterable[Bar]:
        from xptui.systems.percentile.views.timeline import bars

        return bars(state, actor, days)

    def report(self, state: State, actor: Actor, events: Sequence[Event], width: int) -> Iterable[look.Text]:
        from xptui.systems.percentile.views.report import report

        return report(state, actor, events, width)

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        """Rolls that are made as days pass are no one's turn."""
        for event in reversed(events):
            if isinstance(event, DaysPassed):
                break
            if isinstance(event, RollsMade):
                return saved_turn(event)
        return None

    def mark_used(self, state: State, character: str, row: str, used: bool | None = None) -> Command:
        from xptui.systems.percentile.commands.awards import MarkSkill

        was = Percentile.of(state).sheet(character).skill(row).used
        return MarkSkill(character, row, not was if used is None else used)

    def correction(self, made: Made) -> FormView[Any] | None:
        from xptui.systems.percentile.views.correction import form

        return form(made)

    def choice_after(
        self, made: Made, now: Sequence[Event], allowed: Callable[[Command], bool]
    ) -> FormView[Any] | None:
        from xptui.systems.percentile.views.correction import rolls_to_drop

        return rolls_to_drop(made, now)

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
