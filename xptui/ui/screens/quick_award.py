"""An award from any screen."""

from xptui.core.views.quick_award import Choice, QuickAward, choices
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick


async def award(app: Xptui) -> None:
    offered = choices(app.seat)
    choice: Choice | None = next(iter(offered.options))
    if len(offered.options) > 1:
        choice = await app.ask(Pick[Choice](*offered))
    if choice is None:
        return
    view = QuickAward(app.seat, choice)
    if who := await app.ask(Pick(*view.whom(app.chosen))):
        form = CommandForm(*view.form(who), explain=view.explain)
        form.RULES = view.rules
        await app.ask(form)
