"""Everything of the anime system. Each part is imported when it is first needed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xptui.cli_common.registry import SystemCli
    from xptui.core.system import System
    from xptui.core.views.system_views import SystemViews
    from xptui.serve.web.page import SystemPages
    from xptui.ui.system_ui import SystemUI


def load_system() -> "System":
    from xptui.systems.anime.system import AnimeSystem

    return AnimeSystem()


def load_views() -> "SystemViews":
    from xptui.systems.anime.views.system_views import AnimeViews

    return AnimeViews()


def load_screens() -> "SystemUI":
    from xptui.systems.anime.screens.system_ui import UI

    return UI


def load_pages() -> "SystemPages":
    from xptui.systems.anime.pages.system_pages import PAGES

    return PAGES


def load_cli() -> "SystemCli":
    from xptui.systems.anime.cli import CLI

    return CLI
