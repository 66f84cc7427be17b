"""How long a course takes, and what fits in the time that there is."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from msgspec import Meta, Struct

from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.systems.spacemaster.rules import weeks
from xptui.systems.spacemaster.rules.costs import MAX_DP, MAX_RANKS, Cost
from xptui.systems.spacemaster.rules.house_rules import HouseRules
from xptui.systems.spacemaster.rules.levels import MAX_XP, xp_for

YEAR = 365
"""Study days, of 8 hours each."""
XP_A_YEAR = 5000
"""For each campaign level, at a factor of 1."""
POINTS_A_LEVEL = 10_000
"""What one level's DP count as."""
MAX_FREE = 36_500

Positive = Annotated[int, Meta(ge=1)]
Week = Annotated[int, Meta(ge=1, le=7)]


class Pace(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """All that sets how fast one character studies. A course keeps the pace at which it began."""

    factor: Fraction
    campaign_level: Positive
    week: Week
    multiplier: Positive

    @classmethod
    def under(cls, rules: HouseRules, factor: Fraction) -> "Pace":
        return cls(factor, rules.campaign_level, rules.study_days, rules.skill_multiplier)

    def years(self, points: int) -> Fraction:
        return Fraction(points, self.campaign_level * XP_A_YEAR) * self.factor

    def xp_in(self, days: Fraction | int) -> int:
        """What so many study days of general training earn."""
        return floor(days / (self.years(1) * YEAR))


class Ranks(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """So many ranks of one skill."""

    name: str
    cost: Cost
    count: Annotated[int, Meta(ge=1, le=MAX_RANKS)]

    @property
    def dp(self) -> int:
        return self.cost.of(self.count)


class Quote(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A course, priced in time. With no ranks it is general training, and its points are the XP gained."""

    pace: Pace
    points: int
    years: Fraction
    days: Positive
    ranks: tuple[Ranks, ...] = ()
    dp: int = 0
    dp_a_level: int = 0

    @property
    def weeks(self) -> int:
        return weeks.weeks(self.days, self.pace.week)

    @property
    def base_years(self) -> Fraction:
        """At a factor of 1."""
        return self.years / self.pace.factor

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.points, POINTS_A_LEVEL)


def general(xp: int, pace: Pace) -> Quote:
    within(xp, "The XP to gain", 1, MAX_XP, "xp")
    years = pace.years(xp)
    return Quote(pace, xp, years, ceil(years * YEAR))


def between_levels(level: int, to: int, pace: Pace) -> Quote:
    return general(xp_for(to) - xp_for(level), pace)


def in_skills(ranks: Sequence[Ranks], dp_a_level: int, pace: Pace) -> Quote:
    require(ranks, "Choose at least one rank of one skill.", "ranks")
    within(dp_a_level, "DP per level", 1, MAX_DP, "dp")
    for each in ranks:
        within(each.count, "The number of ranks", 1, MAX_RANKS, "ranks")
    dp = sum(each.dp for each in ranks)
    points, years, days = _time_for(dp, dp_a_level, pace)
    return Quote(pace, points, years, days, tuple(ranks), dp, dp_a_level)


def most_ranks(cost: Cost, days: int, dp_a_level: int, pace: Pace, other_dp: int = 0) -> int:
    """The ranks of one skill that fit in so many study days, in a course whose other skills cost `other_dp`."""
    counts = range(1, MAX_RANKS + 1)
    return bisect_right(counts, days, key=lambda count: _time_for(other_dp + cost.of(count), dp_a_level, pace)[2])


def xp_kept(quote: Quote, studied: int, days: int) -> int:
    """What general training has earned part-way. Days that the GM added or removed stretch every day alike."""
    return min(quote.points, quote.pace.xp_in(Fraction(studied * quote.days, days)))


def _time_for(dp: int, dp_a_level: int, pace: Pace) -> tuple[int, Fraction, int]:
    ratio = Fraction(floor(Fraction(dp, dp_a_level) * 100 + Fraction(1, 2)), 100)
    points = int(ratio * POINTS_A_LEVEL)
    years = pace.years(points) * pace.multiplier
    # A ratio can round to 0.00, and still no rank comes in no time.
    return points, years, max(1, ceil(years * YEAR))
