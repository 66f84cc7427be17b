"""What SpaceMaster shows on the shared screens."""

from collections.abc import Iterable, Sequence
from typing import Any

from xptui.common.key_names import app_key, key_for, tab_key
from xptui.core.actor import Actor
from xptui.core.event import Event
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
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.views import sheet


class SpaceMasterViews(SystemViews):
    roster_columns = (Column("Level", 5, right=True), Column("DP", 3, right=True), Column("Course", 6))
    tour = (
        END_THE_RUN,
        Try(
            f"On Courses ({tab_key('courses', 'c')}), choose someone free. "
            f"{key_for('courses.general', 'g')} starts their training.",
            "course",
        ),
        Try(f"{app_key('advance', '>')} lets days pass. Type 4 weeks, and watch the courses go on.", "calendar"),
    )

    def roster_cells(self, state: State, character: str) -> Sequence[look.Text]:
        own = SpaceMaster.of(state).sheet(character)
        course = sheet.progress(own.course, state.day, 6) if own.course else look.NIL
        return [sheet.level(state, character), sheet.dp_to_spend(own), course]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet.sheet_view(state, character)

    def activities(self, state: State, character: str) -> Sequence[look.Text]:
        own = SpaceMaster.of(state).sheet(character)
        return [sheet.course_line(own, own.course, state.day)] if own.course else []

    def timeline(self, state: State, actor: Actor, days: Span) -> Iterable[Bar]:
        from xptui.systems.spacemaster.views.timeline import bars

        return bars(state, days)

    def report(self, state: State, actor: Actor, events: Sequence[Event], width: int) -> Iterable[look.Text]:
        from xptui.systems.spacemaster.views.timeline import report

        return report(state, actor, events)

    def correction(self, made: Made) -> FormView[Any] | None:
        from xptui.systems.spacemaster.views.correction import form

        return form(made)

    def award_steps(self) -> Sequence[Step]:
        from xptui.systems.spacemaster.views.steps import Xp

        return [Xp()]
