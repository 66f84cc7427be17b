"""The shop with no screen, as a browser page uses it."""

import pytest

from tests.systems.anime.table import hero, player, sheet
from xptui.core.question import Changed
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.views.for_good import ForGood
from xptui.systems.anime.views.in_play import InPlay


def first_offer(page):
    key = page.listing().keys[0]
    return page.offers[key]


def test_a_spend_is_found_priced_and_paid_from_one_line(gm):
    mira = hero(gm, exp=100)
    page = InPlay(player(gm, mira), mira, "stall 3")
    offer = first_offer(page)
    assert str(next(page.explain((offer.item, offer.target)))) == "3 rounds × 10 = 30 exp"
    page.seat.run(page.spend(offer))
    assert sheet(gm, mira).exp == 70


def test_a_player_is_offered_nothing_for_another_character(gm):
    mira, other = hero(gm), hero(gm, name="Other")
    assert InPlay(player(gm, mira), other).listing().keys == []


def test_more_points_join_their_line_and_each_buyer_has_a_cart(gm):
    mira, other = hero(gm), hero(gm, name="Other")
    page = ForGood(gm, mira, "kendo 2")
    order = page.order(first_offer(page))
    page.cart.add(order)
    page.cart.add(order)
    assert (page.cart.line(0), page.funds()) == (["+4 Kendo", "40"], 1960)
    page.cart.open(other)
    assert page.cart.orders == ()
    page.cart.open(mira)
    assert str(page.cart.summary[0]) == "Total 40 exp"


def test_a_cart_whose_price_has_moved_charges_nothing(gm):
    mira = hero(gm)
    page = ForGood(gm, mira, "kendo")
    cart = page.cart
    cart.add(page.order(first_offer(page)))
    gm.run(Reprice("skill", 15))
    cart.open(mira)
    assert str(cart.summary[0]) == "Total 15 exp"
    with pytest.raises(Changed):
        gm.run(gm.attempt(cart.command(cart.orders), cart.agreed))
    assert sheet(gm, mira).exp == 2000
