"""A cart on the screen."""

from collections.abc import Callable
from typing import Any

from xptui.core.seat import Outcome
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import xptui
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class CartPanel(Panel, inherit_bindings=False):
    """The screen binds a key to `buy`, and calls `show` when the cart has changed."""

    DEFAULT_CSS = stylesheet("cart")
    BINDINGS = keys("cart", ("delete,backspace", "remove", "remove", "Take this out of the cart"))

    def __init__(self, cart: Cart[Any], on_change: Callable[[], object] = lambda: None) -> None:
        self.rows: Rows[int] = Rows(Column(grow=1), Column(width=7, right=True), empty=cart.empty)
        self.summary = Prose()
        super().__init__(self.rows, self.summary, classes="panel")
        self.border_title = content("Cart")
        self.cart, self._shown, self._on_change = cart, cart.orders, on_change

    def on_mount(self) -> None:
        self.cart.shared.watch(self._changed)

    def on_unmount(self) -> None:
        self.cart.shared.unwatch(self._changed)

    def _changed(self) -> None:
        self.call_later(self._follow)

    def _follow(self) -> None:
        """Take in what another window has done."""
        cart = self.cart
        if cart.buyer and cart.shared.read().orders.get(cart.buyer, ()) != cart.orders:
            cart.open(cart.buyer)
            self.show()
            self._on_change()

    def show(self) -> None:
        orders = self.cart.orders
        new = [place for place, order in enumerate(orders) if order not in self._shown]
        self.rows.show({place: self.cart.line(place) for place in range(len(orders))}, at=max(new, default=None))
        self.summary.show(self.cart.summary)
        self._shown = orders

    def action_remove(self) -> None:
        if self.rows.key is not None:
            xptui(self).say(look.join("Taken out of the cart: ", self.cart.line(self.rows.key)[0]))
            self.cart.remove(self.rows.key)
            self.show()
            self._on_change()

    async def buy(self) -> Outcome | None:
        """Call it from a flow."""
        try:
            return await xptui(self).perform(self.cart.attempt())
        finally:
            self.cart.fill(self.cart.orders)
            self.show()
