"""Starting and changing a course from the timeline."""

from xptui.core.views.bars import Bar, Spot
from xptui.systems.spacemaster.screens.course_forms import SkillCourse
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views.forms import adjustment
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm


async def add_at(app: Xptui, spot: Spot) -> None:
    pace_of(app.seat.state, spot.character), dp_of(app.seat.state, spot.character)
    await app.ask(SkillCourse(app.seat, spot.character))


async def edit_bar(app: Xptui, bar: Bar) -> None:
    await app.ask(CommandForm(*adjustment(app.seat, bar.character), None))
