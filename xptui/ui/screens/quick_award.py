"""An award from any screen."""

from xptui.core.views.quick_award import Choice, QuickAward, choices
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick

_MOST_ROWS = 17
"""All that fit in 24 lines."""


async def award(app: Xptui) -> None:
    offered = choices(app.seat)
    choice: Choice | None = next(iter(offered.options))
    if len(offered.options) > 1:
        pick = Pick[Choice](*offered)
        pick.rows.styles.max_height = pick.rows.styles.height = min(len(offered.options), _MOST_ROWS)
        choice = await app.ask(pick)
    if choice is None:
        return
    view = QuickAward(app.seat, choice)
    if who := await app.ask(Pick(*view.whom(app.chosen))):
        form = CommandForm(*view.form(who), explain=view.explain)
        form.RULES = view.rules
        await app.ask(form)
