"""The table of years for each level, at the campaign's level and one character's factor."""

from fractions import Fraction
from typing import NamedTuple

from xptui.common.numbers import rounded, show
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.rules.courses import Pace, between_levels
from xptui.systems.spacemaster.rules.house_rules import HouseRules
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, xp_for
from xptui.systems.spacemaster.state import Sheet

COLUMNS = (
    Column("Level", 7, grow=1, right=True),
    Column("From XP", 8, grow=1, right=True, spare=1),
    Column("Base", 5, grow=1, right=True, spare=2),
    Column("Years", 5, grow=1, right=True),
    Column("Days", 5, grow=1, right=True),
    Column("Weeks", 5, grow=1, right=True, spare=3),
)
_PRINTED = 20
"""The table goes up to this level, and further for a character who is near it."""


class Years(NamedTuple):
    """A row is known by the levels that it goes from and to."""

    pace: Pace
    level: int
    title: str

    @classmethod
    def of(cls, sheet: Sheet, rules: HouseRules) -> "Years":
        pace = Pace.under(rules, sheet.factor or Fraction(1))
        return cls(pace, sheet.level, f"At factor {show(pace.factor)}" if sheet.factor else "Base years")

    @property
    def steps(self) -> list[tuple[int, int]]:
        last = min(max(_PRINTED, self.level + 5), MAX_LEVEL)
        return [*((each, each + 1) for each in range(min(1, self.level), last)), (1, last)]

    def row(self, step: tuple[int, int]) -> Row:
        (level, to), each = step, between_levels(*step, self.pace)
        cells = [f"{level} → {to}", f"{xp_for(level):,}", rounded(each.base_years, 2)]
        cells += [rounded(each.years, 2), f"{each.days:,}", f"{each.weeks:,}"]
        if to > level + 1:
            return [look.strong(cell) for cell in (cells[0], "in all", *cells[2:])]
        return cells if level > self.level else [*map(look.muted if level < self.level else look.accent, cells)]
