"""Between runs: permanent purchases, and their cart."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from xptui.common.key_names import key_for
from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import MAX_NAME
from xptui.core.seat import Preview, Seat
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.systems.anime.commands.buying import Buy, Order, Quote, quote
from xptui.systems.anime.rules.catalogue import MAX_PRICE
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.state import Anime, Goal
from xptui.systems.anime.state.offers import CUSTOM, Offer
from xptui.systems.anime.views.shop import COSTS, NAME, Key, Listing, OffersPage


class AnimeCart(Cart[Order]):
    empty = f"{key_for('shop.choose', 'Enter')} adds a line, and {key_for('shop.buy', 'p')} pays."

    def command(self, orders: tuple[Order, ...]) -> Buy:
        return Buy(self.buyer, orders)

    def quote(self, order: Order) -> Quote:
        game = Anime.of(self.seat.state)
        return quote(game, game.sheet(self.buyer), order)

    def cost(self) -> int:
        """Of the orders that are still on offer."""
        cost = 0
        for order in self.orders:
            with suppress(Refused):
                cost += self.quote(order).cost
        return cost

    def add(self, order: Order) -> None:
        """More points of something that is in the cart join its line. It may raise `Refused`."""
        orders = [*self.orders, self.quote(order).order]
        for place, each in enumerate(self.orders):
            if structs.replace(each, quantity=order.quantity) == order:
                orders[place] = self.quote(structs.replace(each, quantity=each.quantity + orders.pop().quantity)).order
                break
        self.fill(orders)

    def take_out(self, key: Key | None) -> None:
        """The last line for this offer, or else the last of all."""
        places = [place for place, each in enumerate(self.orders) if (each.item, each.target) == key]
        self.remove(max(places, default=len(self.orders) - 1))

    def line(self, place: int) -> list[look.Text]:
        order = self.orders[place]
        try:
            quoted = self.quote(order)
        except Refused:
            return [look.bad(f"✗ {order.name or 'No longer on offer'}"), ""]
        row = quoted.offer.row
        what = f"+{order.quantity:,} {quoted.name}" if row.unit == "point" else quoted.offer.label
        if row.unit != "point" and order.name:
            what = f"{quoted.name}, {f'L{row.level}' if row.level else row.kind}"
        return [what, f"{quoted.cost:,}"]

    def totals(self, preview: Preview) -> Iterator[look.Text]:
        before, after = (Anime.of(state).sheet(self.buyer) for state in (self.seat.state, preview.state))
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


class ForGood(OffersPage):
    title = "For good"
    section = "for good"
    columns = (NAME, Column("Now", 7, right=True, spare=1), *COSTS)

    def __init__(self, seat: Seat, character: str = "", typed: str = "") -> None:
        super().__init__(seat, character, typed)
        self.cart = AnimeCart(seat, "anime-carts", Order)

    def listing(self) -> Listing:
        if self.cart.buyer != self.character:
            self.cart.open(self.character)
        return super().listing()

    def funds(self) -> int:
        return self.sheet.exp - self.cart.cost()

    def how_many(self, offer: Offer) -> int:
        return super().how_many(offer) if offer.row.unit == "point" else 1

    def own_cells(self, offer: Offer) -> list[look.Text]:
        now = offer.trait.value_text if offer.trait else str(self.sheet.mp or "") if offer.item == "max-mp" else ""
        return [look.info(now)]

    def explain(self, key: Key | None) -> Iterator[look.Text]:
        if not (offer := self.offers.get(key)):
            return
        if offer.obstacle or offer.row is CUSTOM:
            raise Refused(
                offer.obstacle
                or f"It has no printed price. {key_for('shop.choose', 'Enter')} asks for a name and a price."
            )
        quantity = self.how_many(offer)
        yield look.accent(offer.price.working(quantity, "point") if offer.row.unit == "point" else f"{offer.rate} exp")
        yield "It takes effect at once." if offer.activity == "at once" else f"Then to earn it: {offer.activity}."
        yield look.muted(offer.label)

    def suggested_goal(self, key: Key | None) -> Goal | None:
        offer = self.offers.get(key)
        return Goal(offer.price.of(1), offer.label[:MAX_NAME]) if offer and offer.price.exp else None

    def order(self, offer: Offer) -> Order:
        return Order(offer.item, self.how_many(offer), offer.target)

    def naming_form(self, offer: Offer) -> FormView[Order]:
        """In place of `order`. It asks for whatever the offer needs: a name, a number of points, a price."""
        custom, counted = offer.row is CUSTOM, offer.row.unit == "point"
        fields = [
            *([Field("name", "Name", "Control of Element" if custom else "", needed=True)] if offer.needs_name else []),
            *([Field("quantity", "Points", str(self.how_many(offer)))] if counted else []),
            *([Field("price", "Exp a point", needed=True)] if custom else []),
        ]

        def read(values: Values) -> Order:
            quantity = whole(values.get("quantity", "1"), "The number of points", 1, MAX_QUANTITY, "quantity")
            price = whole(values["price"], "A price", 1, MAX_PRICE, "price") if custom else 0
            return self.cart.quote(Order(offer.item, quantity, offer.target, values.get("name", ""), price)).order

        return FormView(offer.label, fields, read)
