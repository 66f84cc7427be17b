"""Purchases gathered one at a time, and bought as one entry or not at all."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from xptui.common.refusal import Refused
from xptui.core.command import Command
from xptui.core.seat import Preview, Seat
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes

T = TypeVar("T")


class Cart(Generic[T]):
    """A subclass gives `command`, `line` and `totals`. To pay, run `command(orders)` with `agreed` as its preview."""

    empty: ClassVar[str]
    """Says how to put something in."""

    def __init__(self, seat: Seat, draft: str, order_type: Any) -> None:
        """Each buyer has a cart of their own. All are kept in the seat's draft of that name."""
        self.seat, self._draft = seat, draft
        self._kept: dict[str, tuple[T, ...]] = seat.draft(draft, dict[str, tuple[order_type, ...]]) or {}
        self.buyer = ""
        self.orders: tuple[T, ...] = ()
        self.summary: list[look.Text] = []
        """The totals, or why the cart cannot be bought."""
        self.agreed: Preview | None = None
        """As of the buyer's last change. If the price has moved since, paying says so and charges nothing."""

    def command(self, orders: tuple[T, ...]) -> Command:
        raise NotImplementedError

    def line(self, place: int) -> Sequence[look.Text]:
        """The name and the price of one of the orders."""
        raise NotImplementedError

    def totals(self, preview: Preview) -> Iterable[look.Text]:
        raise NotImplementedError

    def open(self, buyer: str) -> None:
        """Call it whenever the buyer or the campaign has changed."""
        if buyer == self.buyer:
            self._price()
        else:
            self.buyer = buyer
            self.fill(self._kept.get(buyer, ()))

    def fill(self, orders: Iterable[T]) -> None:
        self.orders = tuple(orders)
        self.agreed = self._price()
        if self._kept.get(self.buyer, ()) != self.orders:
            self._kept[self.buyer] = self.orders
            self.seat.keep_draft(self._draft, {id: cart for id, cart in self._kept.items() if cart} or None)

    def remove(self, place: int) -> None:
        self.fill(self.orders[:place] + self.orders[place + 1 :])

    def _price(self) -> Preview | None:
        try:
            preview = self.seat.preview(self.command(self.orders)) if self.orders else None
        except Refused as refusal:
            self.summary = [look.error(refusal)]
            return None
        self.summary = [*self.totals(preview), *notes(preview)] if preview else []
        return preview
