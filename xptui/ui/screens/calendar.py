"""Moving the calendar on and correcting it, from any screen."""

from xptui.core.views.calendar import advance_form, calendar_form
from xptui.ui.app import Xptui
from xptui.ui.screens.report import show_report
from xptui.ui.widgets.form import CommandForm


async def advance(app: Xptui) -> None:
    await show_report(app, await app.ask(CommandForm(*advance_form(lambda: app.seat.state), explain=None)))


async def correct(app: Xptui) -> None:
    await app.ask(CommandForm(*calendar_form(app.seat.state)))
