"""The cart of an ork or an item."""

from collections.abc import Iterator

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.seat import Preview, Seat
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.systems.orkfudge.commands.spending import Order, PricedCart, Raise, Spend, Zhoosha
from xptui.systems.orkfudge.events.purchases import TraitRaised, ZhooshaRaised
from xptui.systems.orkfudge.state import VIRTUE_IDS, Item, OrkFudge
from xptui.systems.orkfudge.views.drawing import short
from xptui.systems.orkfudge.views.offers import Offers


class FanaCart(Cart[Order]):
    empty = f"{key_for('fana.enter', 'Enter')} on a trait adds its next step."

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat, "orkfudge-carts", Order)

    @property
    def item(self) -> Item | None:
        return OrkFudge.of(self.seat.state).items.get(self.buyer)

    @property
    def ork(self) -> str:
        return self.item.holder if self.item else self.buyer

    def titles(self) -> tuple[str, str]:
        """Whose it is, and what an ork has to spend."""
        if self.item or not self.buyer:
            return self.item.name if self.item else "", ""
        state, game = self.seat.state, OrkFudge.of(self.seat.state)
        sheet, orkum = game.sheet(self.ork), game.orkum_of(state, self.ork)
        more = (f"{n:,} {name}" for n, name in ((sheet.trouble, "Trouble"), (sheet.bonus, "bonus")) if n)
        return state.name_of(self.ork), " · ".join((f"{orkum.ep:,} EP in {orkum.title}", *more))

    def command(self, orders: tuple[Order, ...]) -> Spend:
        return Spend(orders, item=self.buyer) if self.item else Spend(orders, self.buyer)

    def _quote(self, orders: tuple[Order, ...]) -> PricedCart:
        return self.command(orders).quote(self.seat.state)

    def line(self, place: int) -> list[look.Text]:
        order = self.orders[place]
        name = "Zhoosha" if isinstance(order, Zhoosha) else order.name
        try:
            bought = self._quote(self.orders[: place + 1]).bought[-1]
        except Refused:
            return [look.bad(name or "A trait that is gone")]
        if isinstance(bought, TraitRaised):
            what = f"{bought.name} → {short(bought.step.to)}"
        else:
            what = f"{name} → {bought.to}" if isinstance(bought, ZhooshaRaised) else f"Gift: {name}"
        return [what, look.strong(str(bought.cost))]

    def totals(self, preview: Preview) -> Iterator[look.Text]:
        priced = self._quote(self.orders)
        left = look.accent(f"{priced.balance - priced.total:,} {priced.unit}")
        yield look.join(look.muted(f"{priced.balance:,} − {priced.total:,} = "), left, look.muted(" left"))
        yield from map(look.info, priced.advice())

    def offers(self) -> Offers:
        """After what is in the cart, if that can still be priced. It may raise `Refused`."""
        try:
            return Offers(self.seat.state, self._quote(self.orders))
        except Refused:
            return Offers(self.seat.state, self._quote(()))

    def checked(self, order: Order) -> Order:
        self._quote(self._with(order))
        return order

    def add(self, order: Order) -> None:
        self.fill(self._with(self.checked(order)))

    def _with(self, order: Order) -> tuple[Order, ...]:
        """Virtues go first, which is never dearer."""
        orders = (*self.orders, order)
        return tuple(sorted(orders, key=lambda each: not (isinstance(each, Raise) and each.trait in VIRTUE_IDS)))
