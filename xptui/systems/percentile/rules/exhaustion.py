"""What training costs, and the limits on a day of it.

Time is counted in whole minutes, so exhaustion is counted in sixtieths of a point: a minute of a skill with a
physical share of 6 costs 6 of them physical, 4 mental and 1 Meta.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from xptui.systems.percentile.rules.house_rules import HouseRules

POINT = 60
DAYS_IN_A_ROW = 6
SEVENTH_DAY = "seventh day"
DAILY = ("focus", "physical", "mental")
LIMITS = (*DAILY, "meta")
UNSTATED_DAY = 8 * 60
"""A full day for someone whose sheet sets no limit."""


class Strain(NamedTuple):
    """How tired someone is."""

    physical: int = 0
    mental: int = 0
    meta: int = 0
    minutes: int = 0
    """Of training today."""
    streak: int = 0
    """Days of training in a row, before today."""
    overtrained: bool = False


class Limits(NamedTuple):
    """None where the sheet's stats are blank, and the limit is skipped."""

    focus: int | None = None
    """In minutes."""
    pex: int | None = None
    mex: int | None = None
    meta: int | None = None

    @property
    def skipped(self) -> list[str]:
        return [name for name, value in zip(LIMITS, self, strict=True) if value is None]


class Gauge(NamedTuple):
    """In points."""

    name: str
    used: Fraction
    limit: Fraction | None


class Stay(NamedTuple):
    """How long a student stays in a lesson."""

    minutes: int
    limit: str = ""
    """What stops them, or what they go over if `pushed`."""
    pushed: bool = False


def limits(intelligence: int | None, drive: int | None, pex: int | None, mex: int | None, meta: int | None) -> Limits:
    total = None if intelligence is None or drive is None else intelligence + drive
    usual_meta = None if total is None else total * POINT * 3 // 2
    return Limits(
        None if total is None else total * 60 // 4,
        pex and pex * POINT,
        mex and mex * POINT,
        meta * POINT if meta else usual_meta,
    )


def gauges(strain: Strain, limits: Limits) -> tuple[Gauge, Gauge, Gauge]:
    def gauge(name: str, used: int, pool: int | None, parts: int) -> Gauge:
        return Gauge(name, Fraction(used, POINT), None if pool is None else Fraction(pool, POINT * parts))

    return (
        gauge("physical", strain.physical, limits.pex, 2),
        gauge("mental", strain.mental, limits.mex, 2),
        gauge("meta", strain.meta, limits.meta, 1),
    )


def room(strain: Strain, limits: Limits, share: int | None) -> dict[str, int]:
    """The minutes that each limit leaves today for a skill. Without a skill, the pools do not come into it."""
    left = {}
    if strain.streak >= DAYS_IN_A_ROW:
        left[SEVENTH_DAY] = 0
    if limits.focus is not None:
        left["focus"] = max(0, limits.focus - strain.minutes)
    if limits.pex and share:
        left["physical"] = max(0, (limits.pex // 2 - strain.physical) // share)
    if limits.mex and share is not None and share < 10:
        left["mental"] = max(0, (limits.mex // 2 - strain.mental) // (10 - share))
    if limits.meta is not None:
        left["meta"] = max(0, limits.meta - strain.meta)
    return left


def first_limit(strain: Strain, limits: Limits, share: int | None) -> tuple[str, int]:
    """The limit that comes first, and the minutes that it leaves. With none, no name and the rest of the day."""
    left = room(strain, limits, share)
    if not left:
        return "", 24 * 60 - strain.minutes
    name = min(left, key=left.__getitem__)
    return name, left[name]


def full_day(limits: Limits, share: int) -> int:
    """The minutes that someone who is rested can train."""
    name, most = first_limit(Strain(), limits, share)
    return most if name else UNSTATED_DAY


def stay(strain: Strain, limits: Limits, share: int, wanted: int, overridden: Collection[str] = ()) -> Stay:
    """An override is of one limit alone: the others still hold."""
    left, found = room(strain, limits, share), Stay(wanted)
    for name, minutes in left.items():
        if minutes < found.minutes and name not in overridden:
            found = Stay(minutes, name)
    if not overridden:
        return found
    pool, most = before_collapse(strain, limits, share)
    if most < found.minutes:
        return Stay(most, pool)
    over = min((name for name in left if left[name] < wanted), key=left.__getitem__, default="")
    return found if found.limit else Stay(wanted, over, bool(over))


def before_collapse(strain: Strain, limits: Limits, share: int) -> tuple[str, int]:
    """The pool that would run out first, and the most minutes that keep it under 100%."""
    pools = (("PEX", limits.pex, strain.physical, share), ("MEX", limits.mex, strain.mental, 10 - share))
    left = [(name, max(0, (pool - used - 1) // cost)) for name, pool, used, cost in pools if pool and cost]
    return min(left, key=lambda each: each[1], default=("", 24 * 60))


def train(strain: Strain, minutes: int, share: int) -> Strain:
    return Strain(
        strain.physical + minutes * share,
        strain.mental + minutes * (10 - share),
        strain.meta + minutes,
        strain.minutes + minutes,
        strain.streak,
        strain.overtrained or (minutes > 0 and strain.streak >= DAYS_IN_A_ROW),
    )


def exert(strain: Strain, physical: int, mental: int) -> Strain:
    """Points of exhaustion from play."""
    return strain._replace(
        physical=strain.physical + physical * POINT,
        mental=strain.mental + mental * POINT,
        meta=strain.meta + (physical + mental) * POINT // 10,
    )


def overnight(strain: Strain, rules: HouseRules) -> Strain:
    """The next morning. A day off is one that cost no exhaustion, in training or in play."""
    if strain.physical or strain.mental:
        return Strain(0, 0, strain.meta, 0, strain.streak + 1 if strain.minutes else 0, strain.overtrained)
    return Strain(meta=max(0, strain.meta - rules.day_off_clears * POINT) if rules.day_off_clears else 0)
