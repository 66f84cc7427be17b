"""What weeks of training in one skill will bring."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, count, islice

from xptui.common.abandon import stop_if_abandoned
from xptui.common.numbers import Exact, Tenths
from xptui.systems.percentile.rules import exhaustion, odds
from xptui.systems.percentile.rules.exhaustion import DAYS_IN_A_ROW, Limits, Strain
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.roll import FAILURES_FOR_A_TENTH, Standing

EXACT_ROLLS = 150
"""The expected rank is exact up to here, and an estimate beyond."""

ONE = 1 << 40
"""Estimates are worked in whole multiples of one part in this."""


def days_of(
    week: Sequence[int],
    strain: Strain,
    limits: Limits,
    share: int,
    rules: HouseRules,
    out: Callable[[int], bool] = lambda day: False,
) -> Iterator[int]:
    """The minutes trained on each day from day 0 on, when a week that starts then repeats but for the days `out`."""
    for day in count():
        minutes = 0 if out(day) else min(week[day % 7], exhaustion.first_limit(strain, limits, share)[1])
        strain = exhaustion.overnight(exhaustion.train(strain, minutes, share), rules)
        yield minutes


def fullest_week(free: Sequence[int], strain: Strain, limits: Limits, share: int, rules: HouseRules) -> list[int]:
    """The most minutes that can be kept up week after week, by day from today, given the time that is free."""
    wanted = [min(each, exhaustion.full_day(limits, share)) for each in free]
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


class Expected:
    """The exact gain to expect from up to `EXACT_ROLLS` rolls. One table serves every target from the lowest up."""

    def __init__(self, lowest: int, rules: HouseRules) -> None:
        self._more = odds.expected_gains([lowest], EXACT_ROLLS, rules)
        self._tables: list[dict[int, list[int]]] = []

    def gain(self, target: int, failures: int, rolls: int) -> Fraction:
        """In tenths."""
        while len(self._tables) < rolls:
            stop_if_abandoned()
            self._tables.append(next(self._more))
        return Fraction(self._tables[rolls - 1][min(100, target)][failures] if rolls else 0, 100**rolls)


@cache
def _rolls_for_a_tenth(target: int, resets: bool, failures: int = 0) -> int:
    """On average, in parts of ONE. `resets` is whether any gain sets the count of failures back."""
    fails, gains = odds.faces(target)
    fail, won = Fraction(fails, 100), Fraction(sum(gain * faces for gain, faces in gains), 100)
    waits = [sum(fail**nth for nth in range(FAILURES_FOR_A_TENTH - each)) for each in (0, failures)]
    tenth = fail**FAILURES_FOR_A_TENTH / waits[0] if resets else fail / FAILURES_FOR_A_TENTH
    return int(ONE * waits[1] / waits[0] / (won + tenth))


def on_average(rank: Tenths, part: int, rolls: int, shift: int, rules: HouseRules) -> tuple[Tenths, int]:
    """The rank after some rolls of average dice, and the parts of ONE roll that are made toward the next tenth."""
    part += rolls * ONE
    while part >= (needed := _rolls_for_a_tenth(min(100, rank + shift), rules.failures_reset == "any gain")):
        rank, part = rank + 1, part - needed
    return rank, part


class Climb:
    """Estimates of one skill's way up, a tenth at a time, when each day's rolls are made that night."""

    def __init__(self, standing: Standing, shift: int, pace: Pace, a_day: int, rules: HouseRules) -> None:
        self._standing, self._shift, self._pace, self._a_day = standing, shift, pace, a_day
        self._resets = rules.failures_reset == "any gain"
        self._made, self._spent = [0], [0]
        """To gain each number of tenths: the rolls, and the tenths of a minute, in parts of ONE."""
        self.most = None if pace.teacher is None else 2 * pace.teacher + 1 - standing.rank
        """The tenths after which the teacher is outgrown."""

    def gain(self, rolls: int) -> int:
        """Tenths, in parts of ONE."""
        while self._made[-1] <= rolls * ONE:
            self._go_on()
        return _place(self._made, rolls * ONE)

    def rolls_in(self, minutes: Exact) -> int:
        time = int(minutes * 10 * ONE)
        while self._spent[-1] <= time and (self.most is None or len(self._spent) <= self.most):
            self._go_on()
        if self.most is not None and self.most < len(self._spent) and self._spent[self.most] <= time:
            return self._made[self.most] // ONE
        tenths, part = divmod(_place(self._spent, time), ONE)
        return (self._made[tenths] + (self._made[tenths + 1] - self._made[tenths]) * part // ONE) // ONE

    def to_gain(self, tenths: Tenths) -> tuple[Fraction, Fraction]:
        """The rolls and the minutes."""
        while len(self._made) <= tenths:
            self._go_on()
        return Fraction(self._made[tenths], ONE), Fraction(self._spent[tenths], 10 * ONE)

    def _go_on(self) -> None:
        first, gained = self._standing.rank, len(self._made) - 1
        rank = first + gained
        rolls = _rolls_for_a_tenth(min(100, rank + self._shift), self._resets, 0 if gained else self._standing.failures)
        # A lesson meets the rank of that morning, which is on average half a day's gain behind.
        behind = gained and min(gained, 5 * self._a_day * ONE // (self._spent[-1] - self._spent[-2]))
        self._made.append(self._made[-1] + rolls)
        self._spent.append(self._spent[-1] + rolls * self._pace.time_at(rank - behind))


def _place(rising: list[int], value: int) -> int:
    """Where a value falls in a list, in parts of ONE."""
    at = bisect_right(rising, value) - 1
    return at * ONE + (value - rising[at]) * ONE // (rising[at + 1] - rising[at])


def any_mishap(chance: int, dice: int) -> Fraction:
    return 1 - Fraction(100 - chance, 100) ** dice


def until_a_mishap(climb: Climb, chance: int, rolls_by_die: Iterable[int], rolls: int) -> Fraction:
    """The tenths to expect if the first mishap ends the training, given the rolls earned by each mishap die."""
    going, total = ONE, 0
    for earned in rolls_by_die:
        stopped = going * chance // 100
        if stopped < ONE >> 12:
            rolls = earned
            break
        total += stopped * climb.gain(earned)
        going -= stopped
    return Fraction(total + going * climb.gain(rolls), ONE * ONE)
