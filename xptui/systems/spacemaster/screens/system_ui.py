"""SpaceMaster's screens."""

from xptui.ui.system_ui import SystemUI
from xptui.ui.tab import PageType, Tab


def _courses() -> PageType:
    from xptui.systems.spacemaster.screens.courses import CoursesPage

    return CoursesPage


UI = SystemUI(tabs=(Tab("courses", "Courses", "c", _courses),))
