from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.numbers import rounded
from xptui.common.refusal import Refused
from xptui.systems.spacemaster.rules import weeks, working
from xptui.systems.spacemaster.rules.costs import Cost, read_cost
from xptui.systems.spacemaster.rules.courses import Pace, Ranks, between_levels, general, in_skills, most_ranks, xp_kept
from xptui.systems.spacemaster.rules.factor import factor_of, read_factor
from xptui.systems.spacemaster.rules.house_rules import HouseRules
from xptui.systems.spacemaster.rules.levels import MAX_XP, level_of, xp_for, xp_to_reach


def pace(factor="0.1", **rules):
    return Pace.under(HouseRules(**rules), Fraction(factor))


def ranks(cost, count, name="Piloting"):
    return Ranks(name, read_cost(cost), count)


paces = st.builds(
    Pace,
    st.integers(10, 1000).map(lambda n: Fraction(n, 1000)),
    st.integers(1, 5),
    st.integers(1, 7),
    st.integers(1, 4),
)
prices = st.lists(st.integers(1, 20), min_size=1, max_size=3).map(tuple)
costs = st.builds(Cost, prices, st.booleans())


@pytest.mark.parametrize(
    ("stats", "factor"),
    [([90] * 5, "0.1"), ([70] * 5, "0.3"), ([95, 88, 76, 91, 83], "0.134"), ([101] * 5, "0.01"), ([100] * 5, "0.01")],
)
def test_the_factor_comes_from_the_mean_of_five_stats(stats, factor):
    assert factor_of(stats) == Fraction(factor)


@pytest.mark.parametrize("typed", ["0", "0.009", "-1", "90", "fast", ""])
def test_a_typed_factor_out_of_range_is_refused(typed):
    with pytest.raises(Refused, match=r"from 0\.01 to 10"):
        read_factor(typed)


@pytest.mark.parametrize(
    ("xp", "level"),
    [(0, 0), (9_999, 0), (10_000, 1), (69_999, 5), (70_000, 6), (499_999, 19), (500_000, 20), (550_000, 21)],
)
def test_the_level_follows_from_xp(xp, level):
    assert level_of(xp) == level


@given(st.integers(0, MAX_XP) | st.integers(0, 600_000))
def test_all_xp_lies_between_its_level_and_the_next(xp):
    assert xp_for(level_of(xp)) <= xp < xp_for(level_of(xp) + 1)


@pytest.mark.parametrize("level", [0, 4, 5])
def test_a_level_already_reached_is_refused(level):
    with pytest.raises(Refused, match=r"63,500 XP is already level 5\. Choose level 6 or higher"):
        xp_to_reach(level, 63_500)


PRINTED = """
    1  10000 0.67 0.07 0.20
    2  20000 0.67 0.07 0.20
    3  30000 0.67 0.07 0.20
    4  40000 0.67 0.07 0.20
    5  50000 1.33 0.13 0.40
    6  70000 1.33 0.13 0.40
    7  90000 1.33 0.13 0.40
    8 110000 1.33 0.13 0.40
    9 130000 1.33 0.13 0.40
   10 150000 2.00 0.20 0.60
   11 180000 2.00 0.20 0.60
   12 210000 2.00 0.20 0.60
   13 240000 2.00 0.20 0.60
   14 270000 2.00 0.20 0.60
   15 300000 2.67 0.27 0.80
   16 340000 2.67 0.27 0.80
   17 380000 2.67 0.27 0.80
   18 420000 2.67 0.27 0.80
   19 460000 2.67 0.27 0.80
"""


def test_every_cell_of_the_printed_table_of_years():
    made = [
        [
            str(level),
            str(xp_for(level)),
            *(rounded(each, 2) for each in (quick.base_years, quick.years, slow.years)),
        ]
        for level in range(1, 20)
        for quick, slow in [[between_levels(level, level + 1, pace(factor)) for factor in ("0.1", "0.3")]]
    ]
    assert made == [line.split() for line in PRINTED.strip().splitlines()]
    assert xp_for(20) == 500_000


def test_the_totals_of_the_table():
    quick, slow = between_levels(1, 20, pace("0.1")), between_levels(1, 20, pace("0.3"))
    assert [rounded(each, 2) for each in (quick.base_years, quick.years, slow.years)] == ["32.67", "3.27", "9.80"]


@pytest.mark.parametrize(
    ("xp", "at", "days", "in_weeks"),
    [
        (10_000, pace("0.1"), 25, 5),
        (10_000, pace("0.3"), 73, 15),
        (26_500, pace("0.134", campaign_level=2), 130, 26),
        (30_000, pace(campaign_level=1), 219, 44),
        (10_000, pace(study_days=7), 25, 4),
    ],
)
def test_general_training(xp, at, days, in_weeks):
    quote = general(xp, at)
    assert (quote.days, quote.weeks) == (days, in_weeks)


def test_training_to_a_level_is_for_the_xp_that_is_lacking():
    quote = general(xp_to_reach(7, 63_500), pace("0.134", campaign_level=2))
    assert (quote.points, quote.years) == (26_500, Fraction("0.3551"))


@pytest.mark.parametrize(("level", "minutes"), [(1, "10.512"), (5, "2.1024")])
def test_the_minutes_for_one_xp_round_the_clock(level, minutes):
    assert pace(campaign_level=level).years(1) * 365 * 24 * 60 == Fraction(minutes)


@pytest.mark.parametrize(("studied", "xp"), [(0, 0), (10, 4_109), (24, 9_863), (25, 10_000)])
def test_general_training_keeps_what_it_has_earned(studied, xp):
    assert xp_kept(general(10_000, pace()), studied, 25) == xp


def test_added_days_cannot_be_dodged_by_breaking_off():
    assert xp_kept(general(10_000, pace()), 20, 50) == 4_109


@pytest.mark.parametrize(
    ("cost", "count", "dp", "ladder"),
    [
        ("5", 4, 50, "5 + 15 × 3"),
        ("1/2", 4, 15, "1 + 2 + 6 + 6"),
        ("1/2/2", 5, 13, "1 + 2 + 2 + 4 + 4"),
        ("2/*", 5, 10, "2 × 5"),
        ("1/2", 1, 1, "1"),
        (" 2 * ", 2, 4, "2 + 2"),
        ("1 / 2", 16, 87, "1 + 2 + 6 × 14"),
        ("1/2/2/4/*", 5, 13, "1 + 2 + 2 + 4 + 4"),
    ],
)
def test_the_price_of_ranks(cost, count, dp, ladder):
    assert (ranks(cost, count).dp, working.prices(ranks(cost, count))) == (dp, ladder)


@pytest.mark.parametrize(
    "cost", ["1//2", "", "0", "1/0", "*", "*/2", "1/2/", "1/2/3/4", "1.5", "-1", "100", "1 2", "٣"]
)
def test_a_bad_cost_is_refused_with_the_forms_that_would_do(cost):
    with pytest.raises(Refused, match=r"5, 1/2, 1/2/2 or 2/\*"):
        read_cost(cost)


@given(costs)
def test_a_cost_is_read_as_it_is_written(cost):
    assert read_cost(str(cost)) == cost


def test_the_texts_pilot():
    quote = in_skills([ranks("1/2", 16)], 34, pace())
    assert (quote.dp, quote.ratio, quote.points, quote.years) == (87, Fraction("2.56"), 25_600, Fraction("0.512"))
    assert (quote.days, quote.weeks, weeks.calendar_days(0, quote.days, 5)) == (187, 38, 261)
    assert list(map(str, working.steps(quote))) == [
        "Piloting: 1 + 2 + 6 × 14 = 87 DP",
        "Ratio: 87 ÷ 34 DP ≈ 2.56",
        "Points: 2.56 × 10,000 = 25,600",
        "Years: 25,600 ÷ (3 × 5,000) × 0.1 × 3 = 0.512",
        "Study days: 0.512 × 365 = 186.88, up to 187",
        "Weeks: 187 ÷ 5 = 37.4, up to 38",
    ]


@pytest.mark.parametrize(
    ("rules", "days"), [({"campaign_level": 1}, 561), ({"campaign_level": 5}, 113), ({"skill_multiplier": 1}, 63)]
)
def test_the_pilot_under_other_house_rules(rules, days):
    assert in_skills([ranks("1/2", 16)], 34, pace(**rules)).days == days


def test_the_ratio_is_rounded_half_up():
    quote = in_skills([ranks("5/*", 9)], 40, pace())
    assert (quote.dp, quote.ratio, quote.days) == (45, Fraction("1.13"), 83)


def test_the_skills_of_one_course_are_summed_before_the_rounding():
    quote = in_skills([ranks("1/2", 3), ranks("5", 2, "Gunnery")], 34, pace())
    assert (quote.dp, quote.ratio, quote.days, quote.weeks) == (29, Fraction("0.85"), 63, 13)
    assert str(working.steps(quote)[2]) == "All skills: 9 + 20 = 29 DP"


def test_a_course_whose_ratio_rounds_to_nothing_takes_a_day():
    assert in_skills([ranks("1", 1)], 300, pace()).days == 1


def test_the_working_never_shows_a_whole_number_being_rounded_up():
    assert str(working.steps(general(411, pace()))[1]) == "Study days: 0.0027 × 365 = 1.0001, up to 2"


@pytest.mark.parametrize(("studies", "dp"), [([], 34), ([ranks("5", 0)], 34), ([ranks("5", 1)], 0)])
def test_a_course_needs_ranks_and_dp(studies, dp):
    with pytest.raises(Refused):
        in_skills(studies, dp, pace())


@pytest.mark.parametrize(("days", "span"), [(5, 5), (6, 8), (10, 12)])
def test_study_days_from_a_monday(days, span):
    assert weeks.calendar_days(0, days, 5) == span


@pytest.mark.parametrize("week", range(1, 8))
@pytest.mark.parametrize("first", range(7))
def test_the_calendar_agrees_with_counting_day_by_day(first, week):
    studied = 0
    for span in range(1, 40):
        if (first + span - 1) % 7 < week:
            studied += 1
            assert weeks.calendar_days(first, studied, week) == span
        assert weeks.study_days(first, span, week) == studied


@given(paces, st.integers(1, 2000))
def test_the_xp_for_some_days_fits_them_and_one_more_does_not(at, days):
    xp = at.xp_in(days)
    assert general(xp, at).days <= days < general(xp + 1, at).days


@given(paces, costs, st.integers(0, 100), st.integers(20, 60), st.integers(1, 4))
def test_the_ranks_for_some_days_fit_them_and_one_more_does_not(at, cost, days, dp, others):
    other = ranks("1/2", others)
    most = most_ranks(cost, days, dp, at, other.dp)
    assert most == 0 or in_skills([other, Ranks("", cost, most)], dp, at).days <= days
    assert most == 999 or in_skills([other, Ranks("", cost, most + 1)], dp, at).days > days
