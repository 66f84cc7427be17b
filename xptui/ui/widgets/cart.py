"""A cart on the screen."""

from collections.abc import Callable
from typing import Any

from textual.widget import Widget

from xptui.common.refusal import require
from xptui.core.seat import Outcome
from xptui.core.sharing.approvals import Queued
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import xptui
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class CartPanel(Widget, inherit_bindings=False):
    """The screen binds a key to `buy`, and calls `show` when the cart has changed."""

    DEFAULT_CSS = stylesheet("cart")
    BINDINGS = keys("cart", ("delete,backspace", "remove", "remove", "Take this out of the cart"))

    def __init__(self, cart: Cart[Any], on_remove: Callable[[], object] = lambda: None) -> None:
        self.rows: Rows[int] = Rows(Column(grow=1), Column(width=7, right=True), empty=cart.empty)
        self.summary = Prose()
        super().__init__(self.rows, self.summary, classes="panel")
        self.border_title = content("Cart")
        self.cart, self._shown, self._on_remove = cart, cart.orders, on_remove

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
            self._on_remove()

    async def buy(self) -> Outcome | None:
        """Call it from a flow."""
        cart, outcome = self.cart, None
        require(cart.orders, "The cart is empty.")
        # Meanwhile it is empty, so that it is not priced again on a sheet that has paid for it.
        orders, cart.orders = cart.orders, ()
        try:
            outcome = await xptui(self).perform(cart.command(orders), cart.agreed)
        except Queued as queued:
            cart.send(orders, queued.request)
            orders = cart.orders
            raise
        finally:
            cart.fill(() if outcome else orders)
            self.show()
        return outcome
