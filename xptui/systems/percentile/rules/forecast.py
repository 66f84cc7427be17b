"""What weeks of training in one skill will bring."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count, islice

from xptui.common.numbers import Tenths
from xptui.systems.percentile.rules import exhaustion, odds
from xptui.systems.percentile.rules.exhaustion import DAYS_IN_A_ROW, Limits, Strain
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import FAILURES_FOR_A_TENTH, Standing

EXACT_ROLLS = 150
"""The expected rank is exact up to here, and an estimate beyond."""
UNSTATED_DAY = 8 * 60
"""What a plan fills for someone whose sheet sets no limit."""

ONE = 1 << 40
"""Estimates are worked in whole multiples of one part in this."""


def days_of(week: Sequence[int], strain: Strain, limits: Limits, share: int, rules: HouseRules) -> Iterator[int]:
    """The minutes trained on each day from today on, when a week that starts today repeats."""
    for day in count():
        minutes = min(week[day % 7], exhaustion.first_limit(strain, limits, share)[1])
        strain = exhaustion.overnight(exhaustion.train(strain, minutes, share), rules)
        yield minutes


def fullest_week(free: Sequence[int], strain: Strain, limits: Limits, share: int, rules: HouseRules) -> list[int]:
    """The most minutes that can be kept up week after week, by day from today, given the time that is free."""
    name, most = exhaustion.first_limit(Strain(), limits, share)
    wanted = [min(each, most if name else UNSTATED_DAY) for each in free]
    # Of equally full weeks, the first rests as late as the days already trained allow.
    order = [(DAYS_IN_A_ROW - min(strain.streak, DAYS_IN_A_ROW) - back) % 7 for back in range(7)]
    best = [0] * 7
    for days_off in range(1, 7):
        for off in combinations(order, days_off):
            week = [0 if day in off else minutes for day, minutes in enumerate(wanted)]
            if sum(week) > sum(best):
                best = max(best, *(_kept_up(week, day, limits, share, rules) for day in off), key=sum)
    return best


def _kept_up(week: list[int], off: int, limits: Limits, share: int, rules: HouseRules) -> list[int]:
    """What is left of a week for someone who comes to its day off at their Meta limit. That much can always be done."""
    from_off = week[off:] + week[:off]
    trained = list(islice(days_of(from_off, Strain(meta=limits.meta or 0), limits, share, rules), 7))
    return trained[7 - off :] + trained[: 7 - off]


def rolls_at_each_rank(standing: Standing, modifier: Fraction, rules: HouseRules) -> Iterator[int]:
    """How many rolls are made, on average and in parts of ONE, at the present rank and at each tenth above it."""
    shift, resets = odds.threshold(0, modifier), rules.failures_reset == "any gain"
    arriving = {standing.rank: [ONE * weight for weight in odds.certain(standing)[standing.rank]]}
    for rank in count(standing.rank):
        fails, gains = odds.faces(rank + shift)
        here = made = 0
        for failures, weight in enumerate(arriving.pop(rank, ())):
            here += weight
            made += here
            for gain, faces in gains:
                row = arriving.setdefault(rank + gain, [0] * FAILURES_FOR_A_TENTH)
                row[0 if resets else failures] += here * faces // 100
            here = here * fails // 100
        arriving.setdefault(rank + 1, [0] * FAILURES_FOR_A_TENTH)[0] += here
        yield made


class Growth:
    """The expected rank of one skill under one modifier, for any number of rolls."""

    def __init__(self, standing: Standing, modifier: Fraction, rules: HouseRules) -> None:
        self._exact = odds.expected_ranks(standing, modifier, rules)
        self._known: list[Fraction] = []
        self._more = rolls_at_each_rank(standing, modifier, rules)
        self._at_rank: list[int] = []
        self._spent = [0]

    def after(self, rolls: int) -> Fraction:
        """In tenths."""
        exact = min(rolls, EXACT_ROLLS)
        self._known += islice(self._exact, max(0, exact + 1 - len(self._known)))
        beyond = self._passed(rolls) - self._passed(exact) if rolls > exact else 0
        return self._known[exact] + beyond

    def rolls_to_gain(self, tenths: Tenths) -> list[int]:
        """The rolls made at each rank on the way, in parts of ONE."""
        while len(self._at_rank) < tenths:
            self._climb()
        return self._at_rank[:tenths]

    def _passed(self, rolls: int) -> Fraction:
        """The tenths that take this many rolls on average."""
        while self._spent[-1] <= rolls * ONE:
            self._climb()
        tenths = bisect_right(self._spent, rolls * ONE) - 1
        return tenths + Fraction(rolls * ONE - self._spent[tenths], self._at_rank[tenths])

    def _climb(self) -> None:
        self._at_rank.append(next(self._more))
        self._spent.append(self._spent[-1] + self._at_rank[-1])


def any_mishap(chance: int, dice: int) -> Fraction:
    return 1 - Fraction(100 - chance, 100) ** dice


def until_a_mishap(growth: Growth, chance: int, rolls_by_die: Iterator[int], rolls: int) -> Fraction:
    """The expected rank if the first mishap ends the training, given the rolls earned by each mishap die."""
    going, total = ONE, 0
    for earned in rolls_by_die:
        stopped = going * chance // 100
        if stopped < ONE >> 20:
            rolls = earned
            break
        total += int(stopped * growth.after(earned))
        going -= stopped
    return (total + going * growth.after(rolls)) / ONE
