"""Spending an Orkum's EP on its orks, and an item's Fana on itself."""

from xptui.common.refusal import Refused
from xptui.core.views.styled import Styled
from xptui.serve.web.page import GONE, CartPage, Form
from xptui.systems.orkfudge.events.purchases import ZHOOSHA
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.views import fana_forms
from xptui.systems.orkfudge.views.balances import balance_rows
from xptui.systems.orkfudge.views.cart import FanaCart
from xptui.systems.orkfudge.views.offers import Offers

_ADD = "Add to the cart"


class FanaPage(CartPage):
    name, title, template = "fana", "Fana", "orkfudge/fana.html"
    keeps = ("for",)
    cart: FanaCart

    def open(self) -> None:
        rows = balance_rows(self.state, self.seat.actor)
        self.buyers = {id: row for id, row in rows.items() if not isinstance(row, Styled)}
        cart = FanaCart(self.seat)
        self.open_cart(cart, self.query["for"] if self.query.get("for") in self.buyers else self.character)
        self.bonus = 0 if cart.item else OrkFudge.of(self.state).sheet(cart.ork).bonus
        self.offers: Offers | None = None
        try:
            self.offers = cart.offers()
        except Refused as refusal:
            self.closed = str(refusal)

    def needs_form(self, key: str) -> bool:
        return bool(self.cart.item) or key == ZHOOSHA

    def act(self, action: str, key: str) -> None:
        if action == "add" and self.offers and key in self.offers.traits:
            self.cart.add(self.offers.order(self.offers.traits[key]))
        else:
            super().act(action, key)

    def form(self, name: str, key: str) -> Form:
        cart, offers = self.cart, self.offers
        if name == "trade":
            return Form(fana_forms.trade_form(self.state, cart.ork), "Trade", numbers=("points",))
        if not offers:
            raise Refused(GONE)
        if name == "gift":
            view = fana_forms.gift_form(offers.bearer, cart.checked)
        elif key == ZHOOSHA and offers.zhoosha is not None:
            view = fana_forms.zhoosha_form(offers.zhoosha, cart.checked)
        else:
            view = fana_forms.trait_form(self.state, offers.bearer, cart.checked, offers.traits.get(key))
        return Form(view, _ADD, cart.add, numbers=("price",))
