"""The exact odds of a series of rolls, counting the rising target and the tenth failure.

Chances are integer weights over (tenths gained, failures), out of 100 to the power of the number of rolls.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import floor
from typing import NamedTuple

from xptui.common.numbers import Tenths
from xptui.common.refusal import require
from xptui.systems.percentile.rules import roll
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import FAILURES_FOR_A_TENTH, Standing

MAX_ROLLS = 1000

Streaks = Sequence[tuple[Fraction, int]]
"""Each modifier that rolls are made under, in order, with the number of rolls."""

Weights = dict[Tenths, list[int]]
"""By rank, then by the count of failures."""


class Odds(NamedTuple):
    weights: dict[Tenths, int]
    """By tenths gained, in rising order."""
    total: int

    @property
    def distribution(self) -> dict[Tenths, Fraction]:
        return {gain: Fraction(weight, self.total) for gain, weight in self.weights.items()}

    @property
    def chance(self) -> Fraction:
        """Of any gain."""
        return 1 - Fraction(self.weights.get(0, 0), self.total)

    @property
    def expected(self) -> Fraction:
        """In ranks."""
        return Fraction(sum(gain * weight for gain, weight in self.weights.items()), 10 * self.total)

    def likely(self, most: int) -> list[tuple[Tenths, Tenths, Fraction]]:
        """At most so many bars, each with its least and greatest gain, that leave out only the far tails."""
        peak = max(self.weights.values())
        seen = [gain for gain, weight in self.weights.items() if weight * 200 >= peak]
        step = (seen[-1] - seen[0]) // most + 1
        return [
            (low, low + step - 1, Fraction(sum(self.weights.get(low + n, 0) for n in range(step)), self.total))
            for low in range(seen[0], seen[-1] + 1, step)
        ]


def threshold(rank: Tenths, modifier: Fraction) -> int:
    """A die is whole, so a target counts only by its whole part."""
    return floor(roll.target(rank, modifier))


@cache
def faces(target: int) -> tuple[int, tuple[tuple[Tenths, int], ...]]:
    """How many faces of the die fail against a target, and how many give each gain."""
    gains, beaten, gain = Counter[int](), max(0, target), roll.gain(max(0, target) + 1, target)
    while beaten < 100:
        top = min(100, target + roll.STEP * gain)
        gains[gain], beaten, gain = top - beaten, top, gain + 1
    return 100 - gains.total(), tuple(gains.items())


def odds(standing: Standing, streaks: Streaks, rules: HouseRules) -> Odds:
    weights = outcomes(standing, streaks, rules)
    by_gain = {rank - standing.rank: total for rank in sorted(weights) if (total := sum(weights[rank]))}
    return Odds(by_gain, sum(by_gain.values()))


def outcomes(standing: Standing, streaks: Streaks, rules: HouseRules) -> Weights:
    rolls = sum(count for _, count in streaks)
    require(rolls <= MAX_ROLLS, f"Odds are worked out for up to {MAX_ROLLS:,} rolls, not {rolls:,}.", "rolls")
    weights = certain(standing)
    for modifier, count in streaks:
        for _ in range(count):
            weights = _roll_once(weights, threshold(0, modifier), rules)
    return weights


def certain(standing: Standing) -> Weights:
    return {standing.rank: [int(count == standing.failures) for count in range(FAILURES_FOR_A_TENTH)]}


def _roll_once(weights: Weights, shift: int, rules: HouseRules) -> Weights:
    resets = rules.failures_reset == "any gain"
    after: Weights = {}
    fresh: dict[Tenths, int] = {}
    for rank, row in weights.items():
        fails, gains = faces(rank + shift)
        if fails:
            if any(row[:-1]):
                _add(after, rank, [0, *[weight * fails for weight in row[:-1]]])
            if row[-1]:
                fresh[rank + 1] = fresh.get(rank + 1, 0) + row[-1] * fails
        total = sum(row)
        for gain, count in gains:
            if resets:
                fresh[rank + gain] = fresh.get(rank + gain, 0) + total * count
            else:
                _add(after, rank + gain, [weight * count for weight in row])
    for rank, weight in fresh.items():
        after.setdefault(rank, [0] * FAILURES_FOR_A_TENTH)[0] += weight
    return after


def _add(weights: Weights, rank: Tenths, row: list[int]) -> None:
    weights[rank] = [a + b for a, b in zip(weights[rank], row, strict=True)] if rank in weights else row


def expected_gains(targets: Iterable[int], most: int, rules: HouseRules) -> Iterator[dict[int, list[int]]]:
    """The tenths expected from 1, 2, … `most` rolls, by target and failures, out of 100 to the number of rolls.

    It works backward, so that one table serves every skill. Targets of 100 and over all stand under 100.
    """
    resets = rules.failures_reset == "any gain"
    span = range(min((100, *targets)), 101)
    table, total = dict.fromkeys(span, [0] * FAILURES_FOR_A_TENTH), 1
    for _ in range(most):
        longer = {}
        for target in span:
            fails, gains = faces(target)
            failed = (*table[target][1:], total + table[min(100, target + 1)][0])
            if resets:
                won = sum([count * (gain * total + table[min(100, target + gain)][0]) for gain, count in gains])
                longer[target] = [won + fails * value for value in failed]
                continue
            won = total * sum([count * gain for gain, count in gains])
            row = [won + fails * value for value in failed]
            for gain, count in gains:
                row = [a + count * b for a, b in zip(row, table[min(100, target + gain)], strict=True)]
            longer[target] = row
        table, total = longer, total * 100
        yield table
