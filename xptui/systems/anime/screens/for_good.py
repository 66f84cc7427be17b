"""Between runs: a cart of permanent purchases."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import MAX_NAME
from xptui.core.seat import Preview
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.systems.anime.commands.buying import Buy, Order, Quote, quote
from xptui.systems.anime.rules.catalogue import MAX_PRICE
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.screens.counter import Counter
from xptui.systems.anime.state import Anime, Goal
from xptui.systems.anime.state.offers import CUSTOM, Offer
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.widgets.cart import Cart
from xptui.ui.widgets.form import Form


class ForGood(Counter):
    BINDINGS = keys(
        "shop",
        ("enter", "choose", "add", "Put this in the cart, for the points that are typed"),
        ("p", "buy", "pay", "Pay for all that is in the cart, as one entry"),
        ("delete,backspace", "remove", "take out", "Take this out of the cart, or else the cart's last line"),
    )
    title = "For good"
    section = "for good"
    prompt = "Type how many, or / to search"

    def __init__(self) -> None:
        super().__init__(Column("Now", 7, right=True, spare=1))
        self.cart: Cart[Order] = Cart(
            "anime-carts", Order, self._command, self._line, self._summary, "Enter adds a line, and p pays."
        )
        self.cart.rows.can_focus = False
        self.aside = self.cart

    @property
    def funds(self) -> int:
        return self.sheet.exp - sum(each.cost for each in map(self._quote, self.cart.items) if each)

    def how_many(self, offer: Offer) -> int:
        return super().how_many(offer) if offer.row.unit == "point" else 1

    def between(self, offer: Offer) -> list[look.Text]:
        now = offer.trait.value_text if offer.trait else str(self.sheet.mp or "") if offer.item == "max-mp" else ""
        return [look.info(now)]

    def show(self) -> None:
        self.cart.show(self.character)
        super().show()

    def explain(self) -> Iterator[look.Text]:
        if not (offer := self.offer):
            return
        if offer.obstacle or offer.row is CUSTOM:
            raise Refused(offer.obstacle or "It has no printed price. Enter asks for a name and a price.")
        quantity = self.how_many(offer)
        yield look.accent(offer.price.working(quantity, "point") if offer.row.unit == "point" else f"{offer.rate} exp")
        yield "It takes effect at once." if offer.activity == "at once" else f"Then to earn it: {offer.activity}."
        yield look.muted(offer.label)

    def suggested_goal(self) -> Goal | None:
        offer = self.offer
        return Goal(offer.price.of(1), offer.label[:MAX_NAME]) if offer and offer.price.exp else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("buy", "remove"):
            return bool(self.cart.items)
        return self.offer is not None if action == "choose" else super().check_action(action, parameters)

    @flow
    async def action_choose(self) -> None:
        if not (offer := self.offer):
            return
        order: Order | None = Order(offer.item, self.how_many(offer), offer.target)
        if order and offer.needs_name:
            order = await self.app.ask(self._naming(offer, order))
        if order:
            self.cart.fill(self._with(quote(self.book, self.sheet, order).order))
            self.action_clear()

    def _naming(self, offer: Offer, order: Order) -> Form[Order]:
        custom, counted = offer.row is CUSTOM, offer.row.unit == "point"
        fields = [
            Field("name", "Name", "Control of Element" if custom else "", needed=True),
            *([Field("quantity", "Points", str(order.quantity))] if counted else []),
            *([Field("price", "Exp a point", needed=True)] if custom else []),
        ]

        def read(values: Values) -> Order:
            quantity = whole(values.get("quantity", "1"), "The number of points", 1, MAX_QUANTITY, "quantity")
            price = whole(values["price"], "A price", 1, MAX_PRICE, "price") if custom else 0
            return quote(self.book, self.sheet, Order(order.item, quantity, "", values["name"], price)).order

        return Form(offer.label, fields, read)

    def _with(self, order: Order) -> list[Order]:
        """More points of something that is in the cart join its line."""
        orders = list(self.cart.items)
        for place, each in enumerate(orders):
            if structs.replace(each, quantity=order.quantity) == order:
                more = structs.replace(order, quantity=each.quantity + order.quantity)
                orders[place] = quote(self.book, self.sheet, more).order
                return orders
        return [*orders, order]

    def action_remove(self) -> None:
        orders = list(self.cart.items)
        pointed = [each for each in orders if (each.item, each.target) == self.rows.key]
        orders.remove((pointed or orders)[-1])
        self.cart.fill(orders)
        self.show()

    @flow
    async def action_buy(self) -> None:
        try:
            await self.cart.buy()
        finally:
            self.show()

    def _command(self, orders: tuple[Order, ...]) -> Buy:
        return Buy(self.character, orders)

    def _quote(self, order: Order) -> Quote | None:
        with suppress(Refused):
            return quote(self.book, self.sheet, order)
        return None

    def _line(self, order: Order) -> list[look.Text]:
        quoted = self._quote(order)
        if quoted is None:
            return [look.bad(f"✗ {order.name or 'No longer on offer'}"), ""]
        row = quoted.offer.row
        what = f"+{order.quantity:,} {quoted.name}" if row.unit == "point" else quoted.offer.label
        if row.unit != "point" and order.name:
            what = f"{quoted.name}, {f'L{row.level}' if row.level else row.kind}"
        return [what, f"{quoted.cost:,}"]

    def _summary(self, preview: Preview) -> Iterator[look.Text]:
        before, after = self.sheet, Anime.of(preview.state).sheet(self.character)
        yield look.accent(f"Total {before.exp - after.exp:,} exp")
        yield _change("Exp", f"{before.exp:,}", f"{after.exp:,}")
        if before.mp != after.mp:
            yield _change("MP", str(before.mp or 0), str(after.mp))
        for trait in after.everything():
            old = before.find(trait.id)
            if old != trait and trait.quest:
                yield look.join(look.muted(trait.name), trait.value_text, look.muted("by quest"), gap=" ")
            elif old != trait:
                yield _change(trait.name, old.value_text if old else "none", trait.value_text)


def _change(name: str, before: str, after: str) -> look.Text:
    return look.join(look.muted(name), before, look.muted("→"), look.strong(after), gap=" ")
