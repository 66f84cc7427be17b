"""Moving the calendar on, from any screen."""

from xptui.common.numbers import whole
from xptui.core.calendar import MAX_DAYS, AdvanceDays
from xptui.core.state import show_day
from xptui.core.views.fields import Field
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm


def read_days(text: str) -> int:
    return whole(text, "The number of days", 1, MAX_DAYS, "days")


async def advance(app: Xptui) -> None:
    days = Field("days", "Days", "7", note=lambda text: f"to {show_day(app.seat.state.day + read_days(text))}")
    intro = ["Training and courses run their days in order. One advance is one undo."]
    await app.ask(CommandForm("Advance", [days], lambda values: AdvanceDays(read_days(values["days"])), intro, None))
