"""SpaceMaster's tab in a player's browser."""

from pathlib import Path

from xptui.serve.web.page import SystemPages, Tab
from xptui.systems.spacemaster.pages.development import DevelopmentPage

_CHEVRONS = "M5 12l7-7 7 7M5 19l7-7 7 7"

PAGES = SystemPages([Tab("Develop", _CHEVRONS, (DevelopmentPage,))], Path(__file__).with_name("templates"))
