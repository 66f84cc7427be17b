"""The anime system's screens."""

from xptui.systems.anime.state import Anime
from xptui.ui.system_ui import Anywhere, SystemUI, Tab


class AnimeUI(SystemUI):
    key = Anime.key
    tabs = (Tab("shop", "Shop", "s", "systems.anime.screens.shop:Shop"),)
    anywhere = (
        Anywhere(
            "award", "x", "Award anime exp to one, several or all present", "systems.anime.screens.quick_award:award"
        ),
    )


UI = AnimeUI()
