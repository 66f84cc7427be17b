"""OrkFUDGE's screens."""

from collections.abc import Sequence

from xptui.campaign.event import Event
from xptui.campaign.orkfudge.book import OrkFudge
from xptui.campaign.spotlight import Turn
from xptui.campaign.state import State
from xptui.ui import look
from xptui.ui.system_ui import Anywhere, SheetView, SystemUI, Tab, load
from xptui.ui.widgets.rows import Column


class OrkFudgeUI(SystemUI):
    key = OrkFudge.key
    tabs = (
        Tab("tale", "Tale", "f", "orkfudge.tale:TalePage", ("gm",)),
        Tab("fana", "Fana", "F", "orkfudge.fana:FanaPage"),
    )
    anywhere = (Anywhere("jot", "j", "Jot down a deed for the tale", "orkfudge.jot:jot"),)
    glance_columns = (Column("EP", 3, right=True), Column("Trouble", 7, right=True))
    steps = "orkfudge.steps:STEPS"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        book = OrkFudge.of(state)
        orkum, trouble = book.orkum_of(state, character), book.sheet(character).trouble
        if orkum.id not in book.orkums:
            return ["", ""]
        ep = look.accent(f"{orkum.ep:,}") if orkum.ep else look.NIL
        return [ep, look.bad(str(trouble)) if trouble else look.NIL]

    def sheet(self, state: State, character: str) -> SheetView:
        view: SheetView = load("orkfudge.sheet:sheet_view")(state, character)
        return view

    def under_way(self, state: State) -> Sequence[look.Text]:
        lines: list[look.Text] = load("orkfudge.standing:for_the_table")(state)
        return lines

    def turn_of(self, events: Sequence[Event], state: State) -> Turn | None:
        turn: Turn | None = load("orkfudge.turn:landed")(events, state)
        return turn


UI = OrkFudgeUI()
