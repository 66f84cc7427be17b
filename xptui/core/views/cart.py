"""Purchases gathered one at a time, and bought as one entry or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from xptui.common.refusal import Refused
from xptui.core.command import Command
from xptui.core.seat import Preview, Seat
from xptui.core.sharing.approvals import Verdict
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes
from xptui.core.views.presence import answer_line
from xptui.core.views.sent import Sent

T = TypeVar("T")


class Cart(Generic[T]):
    """A subclass gives `command`, `line` and `totals`. To pay, run `command(orders)` with `agreed` as its preview.

    If that raises `Queued`, call `send`. The orders are then out of the cart, and come back only with a no.
    """

    empty: ClassVar[str]
    """Says how to put something in."""

    def __init__(self, seat: Seat, draft: str, order_type: Any) -> None:
        """Each buyer has a cart of their own. All are kept in the seat's draft of that name."""
        self.seat, self._draft = seat, draft
        self._kept: dict[str, tuple[T, ...]] = seat.draft(draft, dict[str, tuple[order_type, ...]]) or {}
        self._sent: Sent[tuple[str, tuple[T, ...]]] = Sent(seat, draft, tuple[str, tuple[order_type, ...]])
        self._answers: dict[str, Verdict] = {}
        """By buyer, until their cart next changes."""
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
        """Call it whenever the buyer, the campaign or a request has changed."""
        answered = self._sent.take_answered()
        for (id, orders), verdict in answered:
            self._keep(id, (*(() if verdict.allowed else orders), *self._kept.get(id, ())))
            self._answers[id] = verdict
        if buyer == self.buyer and not answered:
            self._price()
        else:
            self.buyer = buyer
            self.fill(self._kept.get(buyer, ()))

    def fill(self, orders: Iterable[T]) -> None:
        self.orders = tuple(orders)
        self._keep(self.buyer, self.orders)
        self.agreed = self._price()

    def send(self, orders: tuple[T, ...], request: str) -> None:
        self._sent.add(request, (self.buyer, orders))
        self.fill(())
        self.open(self.buyer)

    def remove(self, place: int) -> None:
        self.fill(self.orders[:place] + self.orders[place + 1 :])

    def _keep(self, buyer: str, orders: tuple[T, ...]) -> None:
        if self._kept.get(buyer, ()) != orders:
            self._kept[buyer] = orders
            self._answers.pop(buyer, None)
            self.seat.keep_draft(self._draft, {id: cart for id, cart in self._kept.items() if cart} or None)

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
        if (verdict := self._answers.get(self.buyer)) and verdict.allowed:
            yield answer_line(self.seat, verdict)
        for (buyer, _), request in self._sent.waiting():
            if buyer == self.buyer:
                yield look.warn("Waiting for the GM. On a yes:")
                yield from (look.muted(str(each)) for each in request.shown)
