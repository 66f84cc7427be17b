"""The legal placement of a run's rolls with the highest expected gain.

The tenth failure makes a skill's gain rise unevenly with its rolls, so taking the best next roll each time is
not enough. That greedy pass only sets a price on each limit. The prices give a ceiling on any placement's worth,
and an exact search then visits just the placements that come close enough to the ceiling to matter.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from xptui.systems.percentile.rules import odds
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.roll import Standing

FAVOUR = 2
"""A gain in a favoured skill counts this many times."""


class Candidate(NamedTuple):
    standing: Standing
    modifier: Fraction
    """On its play rolls."""
    room: int
    """How many experience rolls it may take."""
    used: bool
    weight: int = 1
    training: odds.Streaks = ()
    """Rolled before its play rolls."""


class Budget(NamedTuple):
    experience: int
    unused: int
    """How many of those may go to skills that were not used."""
    free: int
    """Character and scenario rolls, which may go anywhere."""


Load = tuple[int, int, int]
"""Rolls in all; those that cannot be experience rolls in used skills; those that cannot be experience rolls."""

Found = dict[Load, tuple[int, tuple[int, ...]]]
"""For each load that can be reached, the least regret and the rolls that give it."""


def suggest(skills: Sequence[Candidate], budget: Budget, rules: HouseRules) -> list[tuple[int, int]]:
    """For each skill, its experience rolls and its free rolls."""
    if not skills:
        return []
    unused = min(budget.unused, budget.experience)
    caps = (budget.free + budget.experience, budget.free + unused, budget.free)
    worths = _worths(skills, budget.free, rules)
    return _into_pools(skills, _best(skills, worths, caps), budget)


def _load(skill: Candidate, rolls: int) -> Load:
    beyond = max(0, rolls - skill.room)
    return rolls, beyond if skill.used else rolls, beyond


def _worths(skills: Sequence[Candidate], free: int, rules: HouseRules) -> list[list[int]]:
    """What 0, 1, 2, … play rolls are worth in each skill, all over one denominator."""
    most = free + max(skill.room for skill in skills)
    trained = [sum(rolls for _, rolls in skill.training) for skill in skills]
    starts = []
    for skill in skills:
        shift = odds.threshold(0, skill.modifier)
        weights = odds.outcomes(skill.standing, skill.training, rules)
        starts.append(
            [(min(100, rank + shift), n, each) for rank, row in weights.items() for n, each in enumerate(row) if each]
        )
    scales = [skill.weight * 100 ** (max(trained) - rolls) for skill, rolls in zip(skills, trained, strict=True)]
    worths = [[0] for _ in skills]
    targets = [target for start in starts for target, _, _ in start]
    for rolls, table in enumerate(odds.expected_gains(targets, most, rules), 1):
        common = 100 ** (most - rolls)
        for skill, start, scale, worth in zip(skills, starts, scales, worths, strict=True):
            if rolls <= free + skill.room:
                worth.append(sum([weight * table[target][n] for target, n, weight in start]) * common * scale)
    return worths


def _prices(skills: Sequence[Candidate], worths: list[list[int]], caps: Load) -> list[int]:
    """What one more roll under each limit would be worth, were each skill's curve smoothed to its upper hull."""
    units = []
    for skill, worth in zip(skills, worths, strict=True):
        hull = [0]
        for n in range(1, len(worth)):
            while len(hull) > 1 and _slope(worth, hull[-2], hull[-1]) <= _slope(worth, hull[-1], n):
                hull.pop()
            hull.append(n)
        for low, high in pairwise(hull):
            slope = _slope(worth, low, high)
            units += [(slope, 3 if n >= skill.room else 1 if skill.used else 2) for n in range(low, high)]
    left, closing = list(caps), [0, 0, 0]
    for slope, depth in sorted(units, reverse=True):
        if all(left[:depth]):
            left[:depth] = [each - 1 for each in left[:depth]]
        elif not closing[full := left.index(0)]:
            closing[full] = slope
    whole, middle = closing[0], max(closing[:2])
    return [whole, middle - whole, max(closing) - middle]


def _slope(worth: list[int], low: int, high: int) -> int:
    return (worth[high] - worth[low]) // (high - low)


def _best(skills: Sequence[Candidate], worths: list[list[int]], caps: Load) -> list[int]:
    """A placement is worth the ceiling, less each skill's regret and the price of the room left under each limit."""
    prices = _prices(skills, worths, caps)

    def cost(load: Load) -> int:
        return prices[0] * load[0] + prices[1] * load[1] + prices[2] * load[2]

    choices = []
    for skill, worth in zip(skills, worths, strict=True):
        loads = [_load(skill, n) for n in range(len(worth)) if not n or worth[n] > worth[n - 1]]
        profits = [worth[load[0]] - cost(load) for load in loads]
        top = max(profits)
        choices.append(sorted((top - profit, load) for profit, load in zip(profits, loads, strict=True)))
    unused = [at for at, skill in enumerate(skills) if not skill.used]
    used = [at for at, skill in enumerate(skills) if skill.used]
    allowed = max(prices) // 256 + 1
    while True:
        # Rolls in used skills weigh alike on the last two limits, so from here on only the tighter one counts.
        found: Found = {}
        for load, (regret, rolls) in _extend({(0, 0, 0): (0, ())}, [choices[at] for at in unused], caps, allowed):
            left = min(caps[1] - load[1], caps[2] - load[2])
            tight = (load[0], caps[1] - left, caps[2] - left)
            regret += cost(tight) - cost(load)
            if regret < found.get(tight, (allowed + 1,))[0]:
                found[tight] = (regret, rolls)
        ends = _extend(found, [choices[at] for at in used], caps, allowed)
        shortfall, rolls = min(
            ((regret + cost(caps) - cost(load), rolls) for load, (regret, rolls) in ends), default=(allowed * 2, ())
        )
        if shortfall <= allowed:
            return [count for _, count in sorted(zip(unused + used, rolls, strict=True))]
        allowed = min(shortfall, allowed * 2)


def _extend(
    found: Found, choices: list[list[tuple[int, Load]]], caps: Load, allowed: int
) -> Iterable[tuple[Load, tuple[int, tuple[int, ...]]]]:
    """Add one skill after another, keeping what stays under the limits with no more than the allowed regret."""
    for options in choices:
        longer: Found = {}
        for (a, b, c), (before, rolls) in found.items():
            for more, (x, y, z) in options:
                if (regret := before + more) > allowed:
                    break
                if a + x <= caps[0] and b + y <= caps[1] and c + z <= caps[2]:
                    load = (a + x, b + y, c + z)
                    if load not in longer or regret < longer[load][0]:
                        longer[load] = (regret, (*rolls, x))
        found = longer
    return found.items()


def _into_pools(skills: Sequence[Candidate], totals: Sequence[int], budget: Budget) -> list[tuple[int, int]]:
    """Draw on experience rolls first. Rolls that add nothing tonight are still placed, for their failures count."""
    experience = [0] * len(skills)
    left, unused = budget.experience, budget.unused
    order = sorted(range(len(skills)), key=lambda at: (not skills[at].used, -skills[at].weight))
    for topping_up in (False, True):
        for at in order:
            skill = skills[at]
            wanted = (skill.room if topping_up else min(skill.room, totals[at])) - experience[at]
            more = min(wanted, left, left if skill.used else unused)
            experience[at] += more
            left -= more
            unused -= 0 if skill.used else more
    free = [max(0, total - placed) for total, placed in zip(totals, experience, strict=True)]
    free[order[0]] += budget.free - sum(free)
    return list(zip(experience, free, strict=True))
