"""OrkFUDGE's screens."""

from xptui.systems.orkfudge.state import OrkFudge
from xptui.ui.system_ui import Anywhere, SystemUI, Tab


class OrkFudgeUI(SystemUI):
    key = OrkFudge.key
    tabs = (
        Tab("tale", "Tale", "f", "systems.orkfudge.screens.tale:TalePage", ("gm",)),
        Tab("fana", "Fana", "F", "systems.orkfudge.screens.fana:FanaPage"),
    )
    anywhere = (Anywhere("jot", "j", "Jot down a deed for the tale", "systems.orkfudge.screens.jot:jot"),)


UI = OrkFudgeUI()
