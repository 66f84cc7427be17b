"""The table of years for each level."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from xptui.systems.spacemaster.rules.courses import Pace, general
from xptui.systems.spacemaster.rules.levels import xp_for


class Stretch(NamedTuple):
    """General training from one level to a higher one."""

    level: int
    to: int
    base: Fraction
    """Its years at a factor of 1."""
    years: Fraction
    days: int
    weeks: int


def stretch(level: int, to: int, pace: Pace) -> Stretch:
    quote = general(xp_for(to) - xp_for(level), pace)
    base = structs.replace(pace, factor=Fraction(1)).years(quote.points)
    return Stretch(level, to, base, quote.years, quote.days, quote.weeks)
