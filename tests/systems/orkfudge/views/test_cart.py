"""Spending EP with no screen, as a browser page does it."""

import pytest

from tests.systems.orkfudge.helpers import Band
from xptui.common.refusal import Refused
from xptui.systems.orkfudge.commands.spending import Gift
from xptui.systems.orkfudge.views.cart import FanaCart


@pytest.fixture
def cart():
    band = Band("A", EP=20)
    cart = FanaCart(band.gm)
    cart.open(band["A"])
    return cart


def test_a_virtue_goes_first_and_spares_its_skill_the_surcharge(cart):
    for name in ("Spear", "Prowess"):
        offers = cart.offers()
        cart.add(offers.order(next(each for each in offers.traits.values() if each.name == name)))
    lines = [[str(cell) for cell in cart.line(place)] for place in range(2)]
    assert lines == [["Prowess → Good", "6"], ["Spear → Good", "2"]]
    cart.seat.run(cart.seat.attempt(cart.command(cart.orders), cart.agreed))
    assert cart.titles() == ("A", "12 EP in Player A's Orkum")


def test_an_order_that_is_refused_stays_out(cart):
    with pytest.raises(Refused, match="6 or more"):
        cart.add(Gift("Night Sight", 5))
    assert cart.orders == ()
