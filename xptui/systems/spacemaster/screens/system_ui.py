"""SpaceMaster's screens."""

from xptui.systems.spacemaster.state import SpaceMaster
from xptui.ui.system_ui import SystemUI, Tab


class SpaceMasterUI(SystemUI):
    key = SpaceMaster.key
    tabs = (Tab("courses", "Courses", "c", "systems.spacemaster.screens.courses:CoursesPage"),)


UI = SpaceMasterUI()
