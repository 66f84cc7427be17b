"""The anime system's screens."""

from collections.abc import Sequence

from xptui.campaign.anime.book import Anime
from xptui.campaign.seat import Seat
from xptui.campaign.state import State
from xptui.ui import look
from xptui.ui.screens.anime.sheet import effect_line, goal_line, sheet_view, totals, trend
from xptui.ui.system_ui import Anywhere, SheetView, SystemUI, Tab
from xptui.ui.widgets.rows import Column


class AnimeUI(SystemUI):
    key = Anime.key
    tabs = (Tab("shop", "Shop", "s", "anime.shop:Shop"),)
    anywhere = (Anywhere("award", "x", "Award anime exp to one, several or all present", "anime.quick_award:award"),)
    glance_columns = (Column("Exp", 5, right=True), Column("", 8))
    steps = "anime.steps:STEPS"
    settings_elsewhere = "Prices and awards: press ← in the shop"

    def glance(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Anime.of(state).sheet(character)
        return [f"{sheet.exp:,}", trend(sheet, 8)]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(Anime.of(state).sheet(character), state.run)

    def footing(self, seat: Seat, entry: int) -> Sequence[look.Text]:
        from xptui.campaign.anime.account import left_by

        return [
            look.join(
                look.muted("="), seat.state.name_of(id), look.accent(f"{sheet.exp:,} exp"), totals(sheet), gap=" "
            )
            for id, sheet in left_by(seat, entry).items()
        ]

    def doings(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Anime.of(state).sheet(character)
        return [*map(effect_line, sheet.under_way(state.run)), *([goal_line(sheet)] if sheet.goal else [])]


UI = AnimeUI()
