"""SpaceMaster's screens."""

from collections.abc import Sequence

from xptui.campaign.spacemaster.book import SpaceMaster
from xptui.campaign.state import State
from xptui.ui import look
from xptui.ui.screens.spacemaster import sheet
from xptui.ui.system_ui import SheetView, SystemUI, Tab
from xptui.ui.widgets.rows import Column


class SpaceMasterUI(SystemUI):
    key = SpaceMaster.key
    tabs = (Tab("courses", "Courses", "c", "spacemaster.courses:CoursesPage"),)
    glance_columns = (Column("Level", 5, right=True), Column("Course", 6))
    steps = "spacemaster.steps:STEPS"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        course = SpaceMaster.of(state).sheet(character).course
        return [sheet.level(state, character), sheet.progress(course, state.day, 6) if course else look.muted("·")]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet.sheet_view(state, character)

    def under_way(self, state: State) -> Sequence[look.Text]:
        book = SpaceMaster.of(state)
        return [
            look.join(look.strong(state.name_of(id)), sheet.course_line(book.sheet(id), course, state.day), gap=" ")
            for id, course in book.courses().items()
        ]


UI = SpaceMasterUI()
