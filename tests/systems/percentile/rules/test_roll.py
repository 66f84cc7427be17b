from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.percentile.rules import roll
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.roll import Standing

RULES, TENTH_ONLY = HouseRules(), HouseRules(failures_reset="tenth failure")
NOTHING = Fraction(0)


def rolled(standing, dice, off=NOTHING, rules=RULES):
    """Where the skill stands before the first die, and after each."""
    path = [Standing(*standing)]
    for die in dice:
        path.append(roll.roll(path[-1], die, off, rules))
    return path


@pytest.mark.parametrize(
    ("target", "gains"),
    [(30, {30: 0, 31: 1, 70: 1, 71: 2, 100: 2}), (10, {90: 2, 91: 3}), (-21, {1: 1, 99: 3, 100: 4})],
)
def test_a_tenth_for_each_forty_begun(target, gains):
    assert {die: roll.gain(die, target) for die in gains} == gains


def test_the_target_is_exact():
    off = roll.modifier(5, 47, 0)
    assert roll.target(45, off) == Fraction("35.3")
    assert [rolled((45, 0), [die], off)[-1].rank for die in (35, 36, 75, 76)] == [45, 46, 46, 47]


def test_teaching_and_class_count_for_training_and_only_learning_for_play():
    bonuses = Pace(50, 20, 80, 40).bonus(1, RULES), roll.play_bonus(20, RULES)
    assert [roll.target(50, roll.modifier(5, 50, bonus)) for bonus in bonuses] == [12, 34]
    assert roll.play_bonus(20, HouseRules(play_bonus="nothing")) == 0


def test_the_target_rises_after_each_die():
    *before, last = rolled((30, 0), [71, 32, 33])
    assert ([roll.target(each.rank, NOTHING) for each in before], last) == ([30, 32, 32], (33, 0))


def test_the_tenth_failure_gains_a_tenth():
    assert rolled((100, 0), [100] * 10)[-2:] == [(100, 9), (101, 0)]


@pytest.mark.parametrize(("rules", "after"), [(RULES, (51, 1)), (TENTH_ONLY, (52, 0))])
def test_what_resets_the_failures(rules, after):
    assert rolled((50, 9), [60, 1], rules=rules)[-1] == after


def test_dice_as_people_type_them():
    assert roll.read_dice(" 71, 7;07 00 100 x ") == [71, 7, 7, 100, 100, None]


@pytest.mark.parametrize("text", ["0", "000", "101", "-5", "7.5", "ten", "7132", "٧"])
def test_what_no_d100_shows_is_refused(text):
    with pytest.raises(Refused) as refusal:
        roll.read_dice(f"50 {text}")
    assert refusal.value.field == "dice"


dice = st.integers(1, 100)
standings = st.builds(Standing, st.integers(0, 200), st.integers(0, 9))
modifiers = st.integers(-300, 1000).map(lambda tenths: Fraction(tenths, 10))


@given(st.lists(dice | st.none()))
def test_dice_read_back_as_they_are_shown(thrown):
    assert roll.read_dice(" ".join(map(roll.show_die, thrown))) == thrown


@given(dice, modifiers)
def test_the_gain_is_the_number_of_steps_that_the_die_is_over(die, off):
    target = roll.target(40, off)
    assert roll.gain(die, target) == sum(die > target + 40 * step for step in range(10))


@given(standings, st.lists(dice, max_size=40), modifiers, st.sampled_from([RULES, TENTH_ONLY]))
def test_a_rank_never_falls_and_never_stands_still_for_ten_dice(standing, thrown, off, rules):
    path = rolled(standing, thrown, off, rules)
    ranks = [each.rank for each in path]
    assert ranks == sorted(ranks)
    assert all(0 <= each.failures <= 9 for each in path)
    assert all(later > rank for rank, later in zip(ranks, ranks[10:], strict=False))
