"""Purchases gathered one at a time, and bought as one entry or not at all."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from xptui.common.refusal import Refused, require
from xptui.core.command import Command
from xptui.core.seat import Outcome, Preview
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import xptui
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

T = TypeVar("T")


class Cart(Widget, Generic[T], inherit_bindings=False):
    """`command` buys some items; `row` is an item's name and price; `summary` is the total and the sheet after.

    Each buyer has a cart of their own, which is kept in the seat's draft `name` as items of the type `kind`.
    The screen binds a key to `buy`, and calls `show` when the buyer or the campaign changes.
    """

    DEFAULT_CSS = stylesheet("cart")
    BINDINGS = keys("cart", ("delete,backspace", "remove", "remove", "Take this out of the cart"))

    class Changed(Message):
        """The user took something out."""

    def __init__(
        self,
        name: str,
        kind: Any,
        command: Callable[[tuple[T, ...]], Command],
        row: Callable[[T], Sequence[look.Text]],
        summary: Callable[[Preview], Iterable[look.Text]],
        empty: str = "The cart is empty.",
    ) -> None:
        super().__init__(classes="panel")
        self.border_title = content("Cart")
        self.items: tuple[T, ...] = ()
        self.rows: Rows[int] = Rows(Column(grow=1), Column(width=7, right=True), empty=empty)
        self.summary = Prose()
        self._command, self._row, self._summarise = command, row, summary
        self._agreed: Preview | None = None
        self._draft, self._shape = name, dict[str, tuple[kind, ...]]
        self._buyer: str | None = None
        self._kept: dict[str, tuple[T, ...]] | None = None

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.summary

    def show(self, buyer: str) -> None:
        if buyer == self._buyer:
            self._price()
        else:
            self._buyer = buyer
            self.fill(self._carts().get(buyer, ()))

    def fill(self, items: Iterable[T]) -> None:
        before, self.items, carts, buyer = self.items, tuple(items), self._carts(), self._buyer or ""
        self._agreed = self._price()
        if new := [place for place, item in enumerate(self.items) if item not in before]:
            self.rows.go_to(new[-1])
        if carts.get(buyer, ()) != self.items:
            carts[buyer] = self.items
            xptui(self).seat.keep_draft(self._draft, {id: cart for id, cart in carts.items() if cart} or None)

    def _carts(self) -> dict[str, tuple[T, ...]]:
        if self._kept is None:
            self._kept = xptui(self).seat.draft(self._draft, self._shape) or {}
        return self._kept

    def action_remove(self) -> None:
        if self.rows.key is not None:
            xptui(self).say(look.join("Taken out of the cart: ", self._row(self.items[self.rows.key])[0]))
        self.fill(item for place, item in enumerate(self.items) if place != self.rows.key)
        self.post_message(self.Changed())

    def _price(self) -> Preview | None:
        """Price the cart afresh. If the total has changed unasked, `buy` says so before it charges anything."""
        self.rows.show({place: self._row(item) for place, item in enumerate(self.items)})
        try:
            preview = xptui(self).seat.preview(self._command(self.items)) if self.items else None
        except Refused as refusal:
            self.summary.show([look.bad(f"✗ {refusal}")])
            return None
        self.summary.show([*self._summarise(preview), *notes(preview)] if preview else [])
        return preview

    async def buy(self) -> Outcome | None:
        """Call it from a flow."""
        require(self.items, "The cart is empty.")
        items, self.items = self.items, ()
        outcome = None
        try:
            outcome = await xptui(self).perform(self._command(items), self._agreed)
        finally:
            self.fill(() if outcome else items)
        return outcome
