"""SpaceMaster's screens."""

from collections.abc import Sequence

from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, SheetView
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.views import sheet
from xptui.ui.system_ui import SystemUI, Tab


class SpaceMasterUI(SystemUI):
    key = SpaceMaster.key
    tabs = (Tab("courses", "Courses", "c", "systems.spacemaster.screens.courses:CoursesPage"),)
    glance_columns = (Column("Level", 5, right=True), Column("Course", 6))
    steps = "systems.spacemaster.views.steps:STEPS"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        course = SpaceMaster.of(state).sheet(character).course
        return [sheet.level(state, character), sheet.progress(course, state.day, 6) if course else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet.sheet_view(state, character)

    def doings(self, state: State, character: str) -> Sequence[look.Text]:
        own = SpaceMaster.of(state).sheet(character)
        return [sheet.course_line(own, own.course, state.day)] if own.course else []


UI = SpaceMasterUI()
