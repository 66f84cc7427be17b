"""An award from any screen."""

from xptui.systems.anime.views.help import AWARDS
from xptui.systems.anime.views.quick_award import award_form, which_deed, whom
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick


class _AwardForm(CommandForm):
    RULES = AWARDS


async def award(app: Xptui) -> None:
    state = app.seat.state
    deed = await app.ask(Pick(*which_deed(state)))
    if deed is not None and (who := await app.ask(Pick(*whom(state, deed, app.chosen)))):
        await app.ask(_AwardForm(*award_form(state, deed, who)))
