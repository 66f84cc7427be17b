"""OrkFUDGE's screens."""

from collections.abc import Sequence

from xptui.core.event import Event
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, SheetView
from xptui.systems.orkfudge.state import OrkFudge
from xptui.ui.system_ui import Anywhere, SystemUI, Tab, load


class OrkFudgeUI(SystemUI):
    key = OrkFudge.key
    tabs = (
        Tab("tale", "Tale", "f", "systems.orkfudge.screens.tale:TalePage", ("gm",)),
        Tab("fana", "Fana", "F", "systems.orkfudge.screens.fana:FanaPage"),
    )
    anywhere = (Anywhere("jot", "j", "Jot down a deed for the tale", "systems.orkfudge.screens.jot:jot"),)
    glance_columns = (Column("EP", 3, right=True), Column("Trouble", 7, right=True))
    steps = "systems.orkfudge.views.steps:STEPS"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        game = OrkFudge.of(state)
        orkum, trouble = game.orkum_of(state, character), game.sheet(character).trouble
        if orkum.id not in game.orkums:
            return ["", ""]
        ep = look.accent(f"{orkum.ep:,}") if orkum.ep else look.NIL
        return [ep, look.bad(str(trouble)) if trouble else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        view: SheetView = load("systems.orkfudge.views.sheet:sheet_view")(state, character)
        return view

    def under_way(self, state: State) -> Sequence[look.Text]:
        lines: list[look.Text] = load("systems.orkfudge.views.standing:for_the_table")(state)
        return lines

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        turn: Turn | None = load("systems.orkfudge.views.turn:landed")(events, state)
        return turn


UI = OrkFudgeUI()
