"""The anime system's screens."""

from xptui.ui.system_ui import SystemUI
from xptui.ui.tab import PageType, Tab


def _shop() -> PageType:
    from xptui.systems.anime.screens.shop import Shop

    return Shop


UI = SystemUI(tabs=(Tab("shop", "Shop", "s", _shop),))
