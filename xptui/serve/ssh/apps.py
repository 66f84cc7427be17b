"""The app that a client gets."""

from textual.driver import Driver

from xptui.core.actor import TABLE
from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.core.views import hosting
from xptui.core.views.table import table_at
from xptui.serve.visitor import Visitor
from xptui.ui.main_app import MainApp
from xptui.ui.navigation import TABS
from xptui.ui.screens.hosting.inviting import Invitation


def app_for(visitor: Visitor, driver: type[Driver]) -> MainApp:
    """It is given no library and no host, so it has no way to a file or a program."""
    actor, campaign = visitor.guest.actor, visitor.campaign
    seat, screen = (table_at(campaign), "table") if actor == TABLE else (Seat(campaign, actor), "roster")
    app = MainApp(seat, None, screen, driver)
    app.presence.visit = visitor
    if code := visitor.new_code:
        app.on_first_frame = lambda: app.push_screen(Invitation(*hosting.way_back(code)))
    return app


async def warm_up(campaign: Campaign) -> None:
    """Import every screen and draw one, so that the first client does not wait for that, nor hold the others up."""
    for tab in TABS:
        tab.page()
    async with MainApp(table_at(campaign), None, "table").run_test():
        pass
