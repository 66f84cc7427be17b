"""The anime system's tab in a player's browser."""

from pathlib import Path

from xptui.serve.web.page import SystemPages, Tab
from xptui.systems.anime.pages.shop import AccountPage, ForGoodPage, InPlayPage

_BAG = "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5"

PAGES = SystemPages([Tab("Shop", _BAG, (InPlayPage, ForGoodPage, AccountPage))], Path(__file__).with_name("templates"))
