from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.orkfudge.rules import dice, prices, tale
from xptui.systems.orkfudge.rules.house_rules import HouseRules, tidy_virtues
from xptui.systems.orkfudge.rules.ladder import (
    FAIR,
    GOOD,
    GREAT,
    HIGHEST,
    LEGENDARY,
    POOR,
    SUPERB,
    TERRIBLE,
    read_level,
    show_level,
)


def costs(*arguments, **named):
    return [step.cost for step in prices.steps(*arguments, **named)]


def test_the_whole_ladder_of_prices():
    top = read_level("Legendary 4th")
    assert costs(TERRIBLE, top) == [1, 1, 1, 2, 4, 8, 16, 30, 50, 50]
    assert costs(TERRIBLE, top, attribute=True) == [3, 3, 3, 6, 12, 24, 48, 90, 150, 150]


def test_each_step_that_ends_above_the_virtue_costs_two_more():
    assert costs(FAIR, SUPERB, virtue=GOOD) == [2, 6, 10]
    assert costs(TERRIBLE, FAIR, virtue=POOR) == [1, 3, 3]


def test_the_surcharge_is_added_after_the_tripling():
    assert costs(FAIR, GOOD, virtue=FAIR, attribute=True) == [8]


def test_legendary_needs_permission():
    superb, legendary = prices.steps(GREAT, LEGENDARY, virtue=SUPERB)
    assert (legendary.cost, legendary.needs_permission, superb.needs_permission) == (18, True, False)


def test_advice_is_given_only_when_one_level_of_the_virtue_would_save_something():
    advice = prices.virtue_first("Cunning", FAIR, prices.steps(FAIR, GOOD, FAIR))
    assert "8 for both, against 10" in advice
    assert prices.virtue_first("Cunning", GOOD, prices.steps(FAIR, GOOD, GOOD)) is None
    assert prices.virtue_first("Cunning", POOR, prices.steps(FAIR, GOOD, POOR)) is None


@pytest.mark.parametrize(("witnessed", "ways"), [(True, [66, 50, 31, 15]), (False, [50, 31, 15, 5])])
def test_a_good_tellers_chances(witnessed, ways):
    chances = [dice.chance(GOOD, tale.to_meet(each, witnessed)) for each in (FAIR, GOOD, GREAT, SUPERB)]
    assert chances == [Fraction(each, 81) for each in ways]


def test_every_chance_agrees_with_icepool():
    fudge = 4 @ icepool.Die([-1, 0, 1])
    for skill in range(TERRIBLE, 9):
        for difficulty in range(TERRIBLE, 9):
            assert dice.chance(skill, difficulty) == (fudge + skill).probability(">=", difficulty)


def test_the_apps_dice_reach_all_81_outcomes():
    random = Random(1)
    rolls = {dice.roll(random) for _ in range(2000)}
    assert len(rolls) == 81
    assert all(dice.read_roll(each.faces) == each for each in rolls)


@pytest.mark.parametrize(
    ("typed", "total"), [("+-0+", 1), ("0000", 0), ("+ + − 0", 1), ("----", -4), ("0", 0), ("-2", -2), ("3", 3)]
)
def test_dice_are_typed_as_faces_or_a_total(typed, total):
    assert dice.read_roll(typed).total == total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("+-0++", "5 dice"), ("+-0", "3 dice"), ("+0", "2 dice"), ("+", "1 die"), ("5", "not a roll"), ("+x0+", "not a")],
)
def test_other_dice_are_refused_with_what_would_do(typed, cause):
    with pytest.raises(Refused, match=rf"{cause}.*such as \+-0\+"):
        dice.read_roll(typed)


@given(st.integers(TERRIBLE, HIGHEST))
def test_every_level_reads_back(level):
    assert read_level(show_level(level)) == read_level(show_level(level).upper()) == level


@pytest.mark.parametrize(("typed", "level"), [("gr", 2), ("leg 2", 5), ("Legendary 3rd", 6), ("-2", -2), ("+1", 1)])
def test_a_level_may_be_cut_short(typed, level):
    assert read_level(typed) == level


@pytest.mark.parametrize("typed", ["Awesome", "g", "Good 2nd", "Legendary 21st", "-4", ""])
def test_an_unknown_word_is_refused_with_the_ladder(typed):
    with pytest.raises(Refused, match="Terrible, Poor, Mediocre, Fair, Good, Great, Superb or Legendary"):
        read_level(typed)


def test_a_success_earns_one_or_one_and_the_margin():
    assert [tale.gain(result, FAIR, HouseRules()) for result in (-1, 0, 3)] == [0, 1, 1]
    assert [tale.gain(result, FAIR, HouseRules(success="1 + margin")) for result in (-1, 0, 3)] == [0, 1, 4]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A, B", "five names"),
        ("A, a, B, C, D", "Two"),
        ("A, B, C, D, Trouble", "already"),
        ("A, B, C, D, (E)", "letters"),
    ],
)
def test_virtues_need_five_names_of_their_own(typed, cause):
    with pytest.raises(Refused, match=cause):
        tidy_virtues(typed)
