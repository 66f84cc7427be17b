"""OrkFUDGE's tab in a player's browser."""

from pathlib import Path

from xptui.serve.web.page import SystemPages, Tab
from xptui.systems.orkfudge.pages.fana import FanaPage

_FLAME = "M12 3c1 5 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 3-5 0 2 1 3 2 3 1-3-1-6 1-10z"

PAGES = SystemPages([Tab("Fana", _FLAME, (FanaPage,))], Path(__file__).with_name("templates"))
