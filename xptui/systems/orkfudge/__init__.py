"""Everything of OrkFUDGE. Each part is imported when it is first needed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xptui.cli_common.registry import SystemCli
    from xptui.core.system import System
    from xptui.core.views.system_views import SystemViews
    from xptui.serve.web.page import SystemPages
    from xptui.ui.system_ui import SystemUI


def load_system() -> "System":
    from xptui.systems.orkfudge.system import OrkFudgeSystem

    return OrkFudgeSystem()


def load_views() -> "SystemViews":
    from xptui.systems.orkfudge.views.system_views import OrkFudgeViews

    return OrkFudgeViews()


def load_screens() -> "SystemUI":
    from xptui.systems.orkfudge.screens.system_ui import UI

    return UI


def load_pages() -> "SystemPages":
    from xptui.systems.orkfudge.pages.system_pages import PAGES

    return PAGES


def load_cli() -> "SystemCli":
    from xptui.systems.orkfudge.cli import CLI

    return CLI
