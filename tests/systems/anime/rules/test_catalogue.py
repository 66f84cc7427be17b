from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.anime.rules.awards import deed_named, offered, range_objection
from xptui.systems.anime.rules.catalogue import PRINTED, ROWS
from xptui.systems.anime.rules.prices import Price, staying_up
from xptui.systems.anime.rules.rating import Lot, Rating

RANGES = {
    "role-playing": (10, 40),
    "idea": (5, 30),
    "natural-01": (10, 10),
    "natural-00": (10, 10),
    "risk": (50, 100),
    "bad-power": (5, 20),
    "fancy": (5, 5),
    "difficult": (10, 10),
    "minor-quest": (10, 20),
    "major-quest": (35, 100),
    "silly": (2, 2),
    "equipment": (2, 10),
    "nemesis": (50, 75),
}
RATES = {
    "own-roll": "1 per 2",
    "own-damage": "2 each",
    "other-roll": "1 each",
    "other-damage": "5 each",
    "stall": "10 a round",
    "neutralize-1": "10 a round",
    "neutralize-2": "20 a round",
    "neutralize-3": "60 a round",
    "double-1": "25 a round",
    "double-2": "50 a round",
    "double-3": "150 a round",
    "suspend": "20 a round",
    "smp": "1 each",
    "temporary-mp": "1 each",
    "overreach": "25",
    "borrow": "50",
    "conscious": "10 a round",
    "alive": "20 a round",
    "attribute": "20 each",
    "skill": "10 each",
    "max-mp": "20 each",
    "spell": "100",
    "sf-owned": "50 each",
    "sf-new": "100 each",
    "force-power": "100",
    "minor-ability": "100",
    "power-1": "250",
    "power-2": "500",
    "power-3": "1,500",
    "remove-1": "250",
    "remove-2": "500",
    "remove-3": "1,500",
}
DEEDS = [row for row in ROWS if row.section == "award"]


def test_the_three_tables_are_complete():
    assert Counter(row.section for row in ROWS) == {"award": 13, "in play": 18, "for good": 14}
    assert PRINTED.keys() == RANGES.keys() | RATES.keys()


@pytest.mark.parametrize("key", RANGES)
def test_an_award_has_its_printed_range(key):
    least, most = RANGES[key]
    deed = PRINTED[key]
    assert (deed.exp, deed.most) == (least, most)
    assert least <= offered(deed) <= most
    assert [bool(range_objection(deed, exp)) for exp in (least - 1, least, most, most + 1)] == [1, 0, 0, 1]


@pytest.mark.parametrize("key", RATES)
def test_a_spend_has_its_printed_price(key):
    assert PRINTED[key].rate == RATES[key]


@pytest.mark.parametrize(("typed", "key"), [("role", "role-playing"), ("01", "natural-01"), ("FANCY", "fancy")])
def test_a_few_letters_name_a_deed(typed, key):
    assert deed_named(typed, DEEDS).key == key


@pytest.mark.parametrize(("typed", "problem"), [("quest", "several deeds.*Minor.*Major"), ("nap", "no deed")])
def test_letters_that_name_no_one_deed_are_refused_with_the_choices(typed, problem):
    with pytest.raises(Refused, match=problem):
        deed_named(typed, DEEDS)


@pytest.mark.parametrize(("hp", "exp"), [(0, 0), (-1, 10), (-30, 10), (-31, 30)])
def test_staying_conscious_is_priced_from_hp(hp, exp):
    assert staying_up(Rating(hp, 30), True, PRINTED).exp == exp


@pytest.mark.parametrize(("conscious", "rounds"), [(True, 2), (False, 3)])
def test_65_exp_at_deaths_door(conscious, rounds):
    price = staying_up(Rating(-31, 30), conscious, PRINTED)
    assert (price.most_for(65), 65 - price.of(rounds)) == (rounds, 5)


def test_the_working_is_shown():
    assert Price(1, 2).working(9, "point") == "9 points ÷ 2, rounded up, × 1 = 5 exp"
    assert staying_up(Rating(-31, 30), True, PRINTED).working(2, "round") == "2 rounds × (10 + 20) = 60 exp"


@given(st.integers(1, 200), st.integers(1, 2), st.integers(0, 5000))
def test_a_balance_buys_the_most_that_it_can_pay_for(exp, per, balance):
    price = Price(exp, per)
    most = price.most_for(balance)
    assert price.of(most) <= balance < price.of(most + 1)


@given(st.integers(0, 3), st.lists(st.tuples(st.sampled_from("btc"), st.integers(1, 4), st.integers(1, 3))))
def test_lots_agree_with_a_list_of_every_untrained_point(given_with_sheet, steps):
    rating, points = Rating(10, 10 + given_with_sheet), [0] * given_with_sheet
    for step, number, price in steps:
        if step == "b":
            rating, points = rating.bought(number, price), points + [price] * number
        elif number <= len(points):
            rating = rating.trained(number) if step == "t" else rating.cancelled(number)
            points = points[number:] if step == "t" else points[:-number]
        assert (rating.untrained, rating.paid) == (len(points), sum(points))


def test_points_at_one_price_share_a_lot():
    assert Rating(1, 1).bought(2, 20).bought(3, 20).lots == (Lot(5, 20),)
