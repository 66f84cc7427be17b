"""Changing the house rules and the systems in use, from any screen."""

from xptui.core.house_rules import settings
from xptui.core.views import house_rules, look
from xptui.ui.app import Xptui
from xptui.ui.registry import SYSTEM_UIS
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick


async def change(app: Xptui) -> None:
    state = app.seat.state
    chosen = await app.ask(Pick(*house_rules.menu(state)))
    if chosen == house_rules.SYSTEMS_IN_USE:
        await app.ask(CommandForm(*house_rules.systems_form(state)))
    elif chosen and settings(chosen):
        await app.ask(CommandForm(*house_rules.settings_form(state, chosen)))
    elif chosen:
        app.go(SYSTEM_UIS(chosen).tabs[0].name)
        app.say(look.info(house_rules.about(chosen)))
