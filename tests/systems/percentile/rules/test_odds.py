from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.percentile.rules import forecast, odds, roll
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.rules.suggest import Budget, Candidate, suggest

RULES = HouseRules()
any_rules = st.sampled_from([RULES, HouseRules(failures_reset="tenth failure")])
standings = st.builds(Standing, st.integers(0, 125), st.integers(0, 9))
modifiers = st.integers(-200, 700).map(lambda tenths: Fraction(tenths, 10))


@settings(max_examples=15)
@given(standings, st.lists(st.tuples(modifiers, st.integers(0, 3)), min_size=1, max_size=2), any_rules)
def test_odds_are_icepools(standing, streaks, rules):
    die = icepool.Die([tuple(standing)])
    for modifier, rolls in streaks:
        for _ in range(rolls):

            def step(state, face, modifier=modifier):
                return tuple(roll.roll(Standing(*state), face, modifier, rules))

            die = icepool.map(step, die, icepool.d100, star=False)
    ranks = die.marginals[0]
    expected = {rank - standing.rank: Fraction(ranks.quantity(rank), ranks.denominator()) for rank in ranks}
    assert odds.odds(standing, streaks, rules).distribution == expected


def test_the_tenth_failure_is_counted():
    assert odds.odds(Standing(100, 0), [(Fraction(0), 9)], RULES).chance == 0
    assert odds.odds(Standing(100, 0), [(Fraction(0), 10)], RULES).distribution == {1: 1}


def test_a_million_rolls_are_refused():
    with pytest.raises(Refused, match="up to 1,000 rolls"):
        odds.odds(Standing(30, 0), [(Fraction(0), 10**6)], RULES)


def test_bars_are_grouped_to_fit():
    bars = odds.odds(Standing(0, 0), [(Fraction(0), 48)], RULES).likely(8)
    assert len(bars) <= 8
    assert sum(chance for _, _, chance in bars) > Fraction(99, 100)


@given(standings, modifiers, any_rules)
def test_the_estimate_is_within_a_tenth_of_the_exact_gain(standing, modifier, rules):
    climb = forecast.Climb(standing, odds.threshold(0, modifier), Pace(standing.rank), 300, rules)
    assert abs(climb.gain(35) / forecast.ONE - 10 * odds.odds(standing, [(modifier, 35)], rules).expected) < 1


candidates = st.builds(
    Candidate,
    standings | st.builds(Standing, st.integers(95, 110), st.integers(4, 9)),
    st.integers(0, 150).map(lambda tenths: Fraction(tenths, 10)),
    st.integers(0, 3),
    st.booleans(),
    st.integers(1, 2),
    st.lists(st.tuples(modifiers, st.integers(1, 2)), max_size=1).map(tuple),
)


@settings(max_examples=300)
@given(
    st.lists(candidates, min_size=1, max_size=4), st.builds(Budget, *(st.integers(0, n) for n in (7, 3, 6))), any_rules
)
def test_suggest_is_as_good_as_brute_force(skills, budget, rules):
    @cache
    def worth(at, rolls):
        skill = skills[at]
        return skill.weight * odds.odds(skill.standing, [*skill.training, (skill.modifier, rolls)], rules).expected

    def legal(experience):
        unused = sum(rolls for rolls, skill in zip(experience, skills, strict=True) if not skill.used)
        return sum(experience) <= budget.experience and unused <= budget.unused

    blocks = set(filter(legal, product(*(range(skill.room + 1) for skill in skills))))
    frees = {each for each in product(range(budget.free + 1), repeat=len(skills)) if sum(each) == budget.free}
    totals = {tuple(map(sum, zip(block, free, strict=True))) for block in blocks for free in frees}
    best = max(sum(worth(*each) for each in enumerate(total)) for total in totals)
    block, free = zip(*suggest(skills, budget, rules), strict=True)
    assert block in blocks
    assert free in frees
    assert sum(worth(at, block[at] + free[at]) for at in range(len(skills))) == best


def test_suggest_sees_past_the_next_roll():
    """Each of the first two rolls in the master's skill is worth nothing, and the third a whole tenth."""
    skills = [Candidate(Standing(90, 0), Fraction(0), 3, True), Candidate(Standing(120, 7), Fraction(0), 3, True)]
    assert suggest(skills, Budget(3, 0, 0), RULES) == [(0, 0), (3, 0)]
