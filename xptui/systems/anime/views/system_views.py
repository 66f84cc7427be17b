"""What the anime system shows on the shared screens."""

from collections.abc import Sequence
from typing import Any

from xptui.common.key_names import key_for, tab_key
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.as_made import Made
from xptui.core.views.dialogs import FormView
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.system_views import SystemViews
from xptui.core.views.tour import END_THE_RUN, Try
from xptui.core.views.wizard_step import Step
from xptui.systems.anime.state import Anime
from xptui.systems.anime.views.sheet import effect_line, goal_line, sheet_view, totals, trend


class AnimeViews(SystemViews):
    roster_columns = (Column("Exp", 5, right=True), Column("", 8))
    settings_elsewhere = "On the shop's Prices page"
    tour = (
        END_THE_RUN,
        Try(
            f"{tab_key('shop', 's')} is the shop. Type 5, and {key_for('shop.choose', 'Enter')} shifts a roll by 5.",
            "spent in play",
        ),
        Try(
            f"{key_for('shop.turn(1)', '→')} shows what is bought for good. "
            f"{key_for('shop.choose', 'Enter')} picks, and {key_for('shop.buy', 'p')} pays.",
            "spent for good",
        ),
    )

    def roster_cells(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Anime.of(state).sheet(character)
        return [f"{sheet.exp:,}", trend(sheet, 8)]

    def sheet(self, state: State, character: str) -> SheetView:
        return sheet_view(Anime.of(state).sheet(character), state.run)

    def entry_footer(self, seat: Seat, entry: int) -> Sequence[look.Text]:
        from xptui.systems.anime.views.account import left_by

        return [
            look.join(
                look.muted("="), seat.state.name_of(id), look.accent(f"{sheet.exp:,} exp"), totals(sheet), gap=" "
            )
            for id, sheet in left_by(seat, entry).items()
        ]

    def activities(self, state: State, character: str) -> Sequence[look.Text]:
        sheet = Anime.of(state).sheet(character)
        return [*map(effect_line, sheet.under_way(state.run)), *([goal_line(sheet)] if sheet.goal else [])]

    def correction(self, made: Made) -> FormView[Any] | None:
        from xptui.systems.anime.views.correction import form

        return form(made)

    def award_steps(self) -> Sequence[Step]:
        from xptui.systems.anime.views.steps import Exp

        return [Exp()]
