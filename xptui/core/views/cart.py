"""Purchases gathered one at a time, and bought as one entry or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, structs

from xptui.common.refusal import Refused, require
from xptui.core.command import Command
from xptui.core.question import Changed
from xptui.core.seat import Attempt, Preview, Seat
from xptui.core.sharing.shared_draft import FromDraft, SharedDraft, merged
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes
from xptui.core.views.presence import answer_line

T = TypeVar("T")


class Carts(Struct, Generic[T], frozen=True):
    """One person's carts, as they are kept beside the save."""

    orders: dict[str, tuple[T, ...]] = {}
    """By buyer."""
    sent: dict[str, tuple[str, tuple[T, ...]]] = {}
    """The buyer and the orders of each request that waits for the GM."""
    allowed: dict[str, str] = {}
    """By buyer, the request that got a yes, until their cart next changes."""

    def changed(self, buyer: str, was: tuple[T, ...], now: tuple[T, ...]) -> "Carts[T]":
        orders = self.orders | {buyer: merged(was, now, self.orders.get(buyer, ()))}
        allowed = {id: request for id, request in self.allowed.items() if id != buyer}
        return Carts({id: each for id, each in orders.items() if each}, self.sent, allowed)

    def answered(self, request: str, refused: bool) -> "Carts[T]":
        if request not in self.sent:
            return self
        buyer, orders = self.sent[request]
        carts = structs.replace(self, sent={id: each for id, each in self.sent.items() if id != request})
        if refused:
            return carts.changed(buyer, (), orders)
        return structs.replace(carts, allowed=self.allowed | {buyer: request})


class Cart(Generic[T]):
    """A subclass gives `command`, `line` and `totals`. To pay, run `attempt()`, and `open` it again.

    Orders that go to the GM are out of the cart, and come back only with a no.
    """

    empty: ClassVar[str]
    """Says how to put something in."""

    def __init__(self, seat: Seat, draft: str, order_type: Any) -> None:
        """Each buyer has a cart of their own, which is the same in all this person's windows."""
        self.seat = seat
        self.shared: SharedDraft[Carts[T]] = seat.shared_draft(draft, Carts[order_type])
        self.buyer = ""
        self.orders: tuple[T, ...] = ()
        self.summary: list[look.Text] = []
        """The totals, or why the cart cannot be bought."""
        self.agreed: Preview | None = None
        """As of the cart's last change. If the price has moved since, paying says so and charges nothing."""

    def command(self, orders: tuple[T, ...]) -> Command:
        raise NotImplementedError

    def line(self, place: int) -> Sequence[look.Text]:
        """The name and the price of one of the orders."""
        raise NotImplementedError

    def totals(self, preview: Preview) -> Iterable[look.Text]:
        raise NotImplementedError

    def open(self, buyer: str) -> None:
        """Call it whenever the buyer, the campaign, a request or `shared` has changed."""
        self._take_answers()
        was = self.buyer, self.orders
        self.buyer, self.orders = buyer, self.shared.read().orders.get(buyer, ())
        preview = self._price()
        if was != (buyer, self.orders):
            self.agreed = preview

    def fill(self, orders: Iterable[T]) -> None:
        """What another window has changed meanwhile stays changed."""
        if (now := tuple(orders)) != self.orders:
            self.shared.edit(partial(Carts.changed, buyer=self.buyer, was=self.orders, now=now))
        self.orders = self.shared.read().orders.get(self.buyer, ())
        self.agreed = self._price()

    def remove(self, place: int) -> None:
        self.fill(self.orders[:place] + self.orders[place + 1 :])

    def attempt(self) -> Attempt:
        buyer, orders = self.buyer, self.orders
        require(orders, "The cart is empty.")

        def check() -> None:
            if self.shared.read().orders.get(buyer) != orders:
                raise Changed("This cart has just been changed or paid for in another window. Check it.")

        def close(entry: int, request: str) -> None:
            def emptied(carts: Carts[T]) -> Carts[T]:
                sent = carts.sent | {request: (buyer, orders)} if request else carts.sent
                return structs.replace(carts.changed(buyer, orders, ()), sent=sent)

            self.shared.edit_under_lock(emptied)

        command = self.command(orders)
        return self.seat.attempt(command, self.agreed, FromDraft(command, check, close))

    def _take_answers(self) -> None:
        """A request whose answer is no longer known may have been carried out, so it does not come back."""
        for request in self.shared.read().sent:
            approvals = self.seat.approvals
            if all(each.id != request for each in approvals.requests):
                refused = bool((verdict := approvals.verdict(request)) and not verdict.allowed)
                self.shared.edit(partial(Carts.answered, request=request, refused=refused))

    def _price(self) -> Preview | None:
        self.summary = list(self._requests())
        try:
            preview = self.seat.preview(self.command(self.orders)) if self.orders else None
        except Refused as refusal:
            self.summary.append(look.error(refusal))
            return None
        self.summary += [*self.totals(preview), *notes(preview)] if preview else []
        return preview

    def _requests(self) -> Iterator[look.Text]:
        carts = self.shared.read()
        if not (carts.sent or carts.allowed):
            return
        approvals = self.seat.approvals
        if verdict := approvals.verdict(carts.allowed.get(self.buyer, "")):
            yield answer_line(self.seat, verdict)
        for request in approvals.requests:
            if request.id in carts.sent and carts.sent[request.id][0] == self.buyer:
                yield look.warn("Waiting for the GM. On a yes:")
                yield from (look.muted(str(each)) for each in request.shown)
