"""SpaceMaster's tab in a player's browser."""

from pathlib import Path

from xptui.serve.web.page import SystemPages, Tab
from xptui.systems.spacemaster.pages.development import DevelopmentPage
from xptui.systems.spacemaster.state import SpaceMaster

_CHEVRONS = "M5 12l7-7 7 7M5 19l7-7 7 7"

PAGES = SystemPages(
    [
        Tab(
            "Develop",
            _CHEVRONS,
            (DevelopmentPage,),
            lambda seat, id: len(SpaceMaster.of(seat.state).sheet(id).to_develop),
        )
    ],
    Path(__file__).with_name("templates"),
)
