"""The anime system's screens."""

from typing import TYPE_CHECKING

from xptui.ui.system_ui import GlobalAction, SystemUI
from xptui.ui.tab import PageType, Tab

if TYPE_CHECKING:
    from xptui.ui.app import Xptui


def _shop() -> PageType:
    from xptui.systems.anime.screens.shop import Shop

    return Shop


async def _award(app: "Xptui") -> None:
    from xptui.systems.anime.screens.quick_award import award

    await award(app)


UI = SystemUI(
    tabs=(Tab("shop", "Shop", "s", _shop),),
    actions=(GlobalAction("award", "x", "Award anime exp to one, several or all present", _award),),
)
