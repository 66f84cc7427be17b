"""The table of years for each level, at the campaign's level and one character's factor."""

from fractions import Fraction

from xptui.common.numbers import rounded, show
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.rules import years
from xptui.systems.spacemaster.rules.courses import Pace
from xptui.systems.spacemaster.rules.house_rules import HouseRules
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, xp_for
from xptui.systems.spacemaster.state import Sheet
from xptui.ui.drawing import content
from xptui.ui.widgets.rows import Rows

_PRINTED = 20
"""The table goes up to this level, and further for a character who is near it."""


class YearsTable(Rows[tuple[int, int]]):
    """A row is known by the levels that it goes from and to."""

    def __init__(self) -> None:
        super().__init__(
            Column("Level", 7, grow=1, right=True),
            Column("From XP", 8, grow=1, right=True, spare=1),
            Column("Base", 5, grow=1, right=True, spare=2),
            Column("Years", 5, grow=1, right=True),
            Column("Days", 5, grow=1, right=True),
            Column("Weeks", 5, grow=1, right=True, spare=3),
            id="years",
            classes="panel",
        )
        self._of: tuple[Pace, int] | None = None

    def show_for(self, sheet: Sheet, rules: HouseRules) -> None:
        pace, level = Pace.under(rules, sheet.factor or Fraction(1)), sheet.level
        if self._of == (pace, level):
            return
        self._of = (pace, level)
        self.border_title = content(f"At factor {show(pace.factor)}" if sheet.factor else "Base years")
        self.border_subtitle = content(f"campaign level {rules.campaign_level}")
        last = min(max(_PRINTED, level + 5), MAX_LEVEL)
        steps = [(each, each + 1) for each in range(min(1, level), last)]

        def row(key: tuple[int, int]) -> Row:
            each = years.stretch(*key, pace)
            cells = [f"{each.level} → {each.to}", f"{xp_for(each.level):,}", rounded(each.base, 2)]
            cells += [rounded(each.years, 2), f"{each.days:,}", f"{each.weeks:,}"]
            if each.to > each.level + 1:
                return [look.strong(cell) for cell in (cells[0], "in all", *cells[2:])]
            return [
                look.accent(c) if each.level == level else look.muted(c) if each.level < level else c for c in cells
            ]

        self.show_lazily([*steps, (1, last)], row, at=(level, level + 1))
        self._look_ahead()

    def on_resize(self) -> None:
        self._look_ahead()

    def _look_ahead(self) -> None:
        """The levels to come matter more than those behind."""
        self.move_view(self.index - 1)
