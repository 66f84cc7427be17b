"""OrkFUDGE's screens."""

from typing import TYPE_CHECKING

from xptui.ui.system_ui import GlobalAction, SystemUI
from xptui.ui.tab import PageType, Tab

if TYPE_CHECKING:
    from xptui.ui.app import Xptui


def _tale() -> PageType:
    from xptui.systems.orkfudge.screens.tale import TalePage

    return TalePage


def _fana() -> PageType:
    from xptui.systems.orkfudge.screens.fana import FanaPage

    return FanaPage


async def _jot(app: "Xptui") -> None:
    from xptui.systems.orkfudge.screens.jot import jot

    await jot(app)


UI = SystemUI(
    tabs=(
        Tab("tale", "Tale", "f", _tale, ("gm",)),
        Tab("fana", "Fana", "F", _fana),
    ),
    actions=(GlobalAction("jot", "j", "Jot down a deed for the tale", _jot),),
)
