"""The percentile system's tabs in a player's browser."""

from pathlib import Path

from xptui.serve.web.page import SystemPages, Tab
from xptui.systems.percentile.pages.dice import DicePage
from xptui.systems.percentile.pages.week import AdvicePage, PlanPage, WeekPage
from xptui.systems.percentile.state import Percentile

_DIE = "M4 4h16v16H4zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1"
_CALENDAR = "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4"

PAGES = SystemPages(
    [
        Tab("Dice", _DIE, (DicePage,), lambda seat, id: Percentile.of(seat.state).sheet(id).rolls_waiting),
        Tab("Week", _CALENDAR, (WeekPage, AdvicePage, PlanPage)),
    ],
    Path(__file__).with_name("templates"),
)
