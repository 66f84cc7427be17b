"""SpaceMaster's screens."""

from typing import TYPE_CHECKING

from xptui.ui.system_ui import SystemUI, TimelineAction
from xptui.ui.tab import PageType, Tab

if TYPE_CHECKING:
    from xptui.core.views.bars import Bar, Spot
    from xptui.ui.app import Xptui


def _courses() -> PageType:
    from xptui.systems.spacemaster.screens.courses import CoursesPage

    return CoursesPage


async def _add(app: "Xptui", spot: "Spot") -> None:
    from xptui.systems.spacemaster.screens.timeline import add_at

    await add_at(app, spot)


async def _edit(app: "Xptui", bar: "Bar") -> None:
    from xptui.systems.spacemaster.screens.timeline import edit_bar

    await edit_bar(app, bar)


UI = SystemUI(
    tabs=(Tab("courses", "Courses", "c", _courses),),
    on_timeline=(TimelineAction("course", "N", "course", "Start a skill course today", _add, ("gm",)),),
    edit_bar=_edit,
)
