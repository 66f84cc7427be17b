"""SpaceMaster's screens."""

from typing import TYPE_CHECKING

from xptui.ui.system_ui import SystemUI
from xptui.ui.tab import Tab

if TYPE_CHECKING:
    from xptui.ui.widgets.page import Page


def _courses() -> "type[Page]":
    from xptui.systems.spacemaster.screens.courses import CoursesPage

    return CoursesPage


UI = SystemUI(tabs=(Tab("courses", "Courses", "c", _courses),))
