from fractions import Fraction

import pytest

from xptui.common.refusal import Refused
from xptui.systems.percentile.rules import exhaustion, hours, lesson
from xptui.systems.percentile.rules.exhaustion import POINT, Strain
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.lesson import Pace

RULES = HouseRules()


@pytest.mark.parametrize(
    ("student", "learning", "teacher", "teaching", "minutes"),
    [
        (30, 0, 40, 0, 300),
        (30, 0, 80, 40, 180),
        (30, 20, 80, 40, 150),
        (30, 30, 80, 40, 135),
        (30, 50, 80, 40, 135),
        (60, 0, 60, 0, 315),
        (60, 0, 30, 0, 360),
        (0, 0, 90, 100, 30),
        (0, 0, 100, 100, 15),
        (0, 0, 150, 100, 15),
        (34, 0, 73, 25, 219),
        (30, 0, None, 0, 300),
        (30, 20, None, 0, 270),
        (10, 20, None, 0, 285),
    ],
)
def test_minutes_for_a_roll(student, learning, teacher, teaching, minutes):
    pace = Pace(student, learning, teacher, teaching)
    assert pace.minutes == minutes
    assert pace.working()[-1].endswith(f"{minutes} min a roll")


def test_a_teacher_needs_half_the_real_rank():
    assert Pace(60, 0, 30).can_be_taught
    assert not Pace(60, 0, 29).can_be_taught
    assert not Pace(60, 30, 29).can_be_taught


def test_the_bonus():
    assert Pace(34, 0, 73, 25).bonus(1, RULES) == Fraction(35, 2)
    assert Pace(50, 20, 80, 40).bonus(1, RULES) == 28
    assert Pace(50, 20).bonus(1, RULES) == 6


@pytest.mark.parametrize(
    ("type", "base", "from_one", "chance"), [(1, 390, 300, 6), (4, 300, 210, 24), (6, 240, 150, 36), (10, 120, 30, 60)]
)
def test_danger_types(type, base, from_one, chance):
    assert lesson.base_minutes(type, RULES) == base
    assert lesson.base_minutes(type, HouseRules(five_hour_danger="type 1")) == from_one
    assert lesson.mishap_chance(type, RULES) == chance
    assert lesson.mishap_chance(type, HouseRules(mishaps="off")) == 0


def test_an_ordinary_lesson_has_no_mishap_under_either_setting():
    assert lesson.base_minutes(0, HouseRules(five_hour_danger="type 1")) == 300
    assert lesson.mishap_chance(0, RULES) == 0


def test_a_partner_sets_the_least_danger():
    assert [lesson.danger_of(type, "sparring") for type in (0, 3, 7)] == [4, 4, 7]
    assert [lesson.danger_of(type, "real weapons") for type in (0, 5, 7)] == [6, 6, 7]


@pytest.mark.parametrize(("type", "minutes"), [(1, 105), (4, 15), (10, 15)])
def test_the_bracket_is_capped_at_19(type, minutes):
    assert Pace(0, 0, 150, 100, type, lesson.base_minutes(type, RULES)).minutes == minutes


def test_class_sizes():
    sizes = (1, 2, 3, 7, 10)
    assert [lesson.class_bonus(n, RULES) for n in sizes] == [10, -5, -10, -30, -30]
    assert [lesson.class_bonus(n, HouseRules(class_bonus="sliding")) for n in sizes] == [10, 5, 0, -20, -30]


def test_a_mishap_is_at_or_under_the_chance():
    assert lesson.is_mishap(24, 24)
    assert not lesson.is_mishap(25, 24)


def bank(banked, minutes, a_roll):
    rolls, left = lesson.Banked(*banked.as_integer_ratio()).plus(minutes, a_roll)
    return rolls, left.value


def test_left_over_time_is_banked_as_part_of_a_roll():
    assert bank(Fraction(0), 240, 180) == (1, Fraction(1, 3))
    assert bank(Fraction(1, 3), 120, 150) == (1, Fraction(2, 15))


@pytest.mark.parametrize(("spent", "rolls", "left"), [(39, 0, 39), (40, 1, 0), (100, 2, 20)])
def test_passive_hours(spent, rolls, left):
    assert bank(Fraction(0), spent * 60, lesson.passive_minutes(RULES)) == (rolls, Fraction(left, 40))


def test_three_and_a_half_hours_of_karate():
    used = [gauge.used for gauge in exhaustion.gauges(exhaustion.train(Strain(), 210, 6), exhaustion.Limits())]
    assert used == [21, 14, Fraction(7, 2)]


@pytest.mark.parametrize(
    ("share", "pools", "meta", "limit", "minutes"),
    [
        (6, (60, 80), 0, "physical", 300),
        (6, (100, 100), 0, "focus", 390),
        (0, (60, 80), 0, "mental", 240),
        (6, (100, 100), 37, "meta", 120),
    ],
)
def test_the_limit_that_binds(share, pools, meta, limit, minutes):
    limits = exhaustion.limits(14, 12, *pools, None)
    assert exhaustion.first_limit(Strain(meta=meta * POINT), limits, share) == (limit, minutes)


def test_limits_with_blank_stats_are_skipped():
    limits = exhaustion.limits(14, None, None, 80, None)
    assert limits.skipped == ["focus", "physical", "meta"]
    assert exhaustion.first_limit(Strain(), limits, 6) == ("mental", 600)
    assert exhaustion.first_limit(Strain(), limits, 10) == ("", 24 * 60)


def test_exhaustion_from_play_keeps_its_remainder_and_is_no_day_off():
    morning = exhaustion.overnight(exhaustion.exert(Strain(streak=3), 12, 3), RULES)
    assert morning == Strain(meta=POINT * 3 // 2)


def test_days_off_stop_at_nothing():
    rules, strain, seen = HouseRules(day_off_clears=20), Strain(meta=30 * POINT, streak=7, overtrained=True), []
    for _ in range(3):
        seen.append(strain := exhaustion.overnight(strain, rules))
    assert seen == [Strain(meta=10 * POINT), Strain(), Strain()]


@pytest.mark.parametrize("text", ["3.5", "3,5", "3:30", "3h30", "3 h 30", "3.5 h", "210 min", "7/2"])
def test_hours_as_people_type_them(text):
    assert hours.read_hours(text) == 210


@pytest.mark.parametrize("text", ["25", "24:01", "0", "-1", "", "lots", "1000000", "3:75"])
def test_impossible_hours_are_refused(text):
    with pytest.raises(Refused) as refusal:
        hours.read_hours(text)
    assert refusal.value.field == "hours"


def test_a_lesson_starts_when_all_are_first_free():
    assert hours.first_free([], 120) == 8 * 60
    assert hours.first_free([(480, 600), (660, 720)], 120) == 720
    assert hours.first_free([], 20 * 60) == 4 * 60
    assert hours.first_free([(480, 600)], 15 * 60) is None
