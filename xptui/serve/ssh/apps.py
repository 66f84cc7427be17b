"""The app that a client gets."""

from textual.driver import Driver

from xptui.core.actor import TABLE
from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.ui.app import Xptui
from xptui.ui.navigation import TABS
from xptui.ui.screens.table.page import table_at
from xptui.ui.system_ui import load


def app_for(seat: Seat, driver: type[Driver]) -> Xptui:
    """It is given no library and no host, so it has no way to a file or a program."""
    if seat.actor == TABLE:
        return Xptui(table_at(seat.campaign), None, "table", driver)
    return Xptui(seat, None, "roster", driver)


async def warm_up(campaign: Campaign) -> None:
    """Import every screen and draw one, so that the first client does not wait for that, nor hold the others up."""
    for tab in TABS:
        load(tab.page)
    async with Xptui(table_at(campaign), None, "table").run_test():
        pass
