"""Purchases gathered one at a time, and bought as one entry or not at all."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from xptui.campaign.act import Command
from xptui.campaign.seat import Outcome, Preview
from xptui.rules.refusal import Refused, require
from xptui.ui import look
from xptui.ui.flow import xptui
from xptui.ui.keys import keys
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Column, Rows
from xptui.ui.widgets.told import notes

T = TypeVar("T")


class Cart(Widget, Generic[T], inherit_bindings=False):
    """`command` buys some items; `row` is an item's name and price; `summary` is the total and the sheet after.

    The owner binds a key to `buy`, and calls `follow` when the campaign changes.
    """

    DEFAULT_CSS = look.stylesheet("cart")
    BINDINGS = keys("cart", ("delete,backspace", "remove", "remove", "Take this out of the cart"))

    class Changed(Message):
        """The user took something out."""

    def __init__(
        self,
        command: Callable[[tuple[T, ...]], Command],
        row: Callable[[T], Sequence[look.Text]],
        summary: Callable[[Preview], Iterable[look.Text]],
        empty: str = "The cart is empty.",
        id: str | None = None,
    ) -> None:
        super().__init__(id=id, classes="panel")
        self.border_title = Content("Cart")
        self.items: tuple[T, ...] = ()
        self.rows: Rows[int] = Rows(Column(grow=1), Column(width=7, right=True), empty=empty)
        self.summary = Prose()
        self._command, self._row, self._summarise = command, row, summary
        self._agreed: Preview | None = None

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.summary

    def fill(self, items: Iterable[T]) -> None:
        self.items = tuple(items)
        self._agreed = self.follow()

    def add(self, item: T) -> None:
        self.fill((*self.items, item))

    def action_remove(self) -> None:
        self.fill(item for place, item in enumerate(self.items) if place != self.rows.key)
        self.post_message(self.Changed())

    def follow(self) -> Preview | None:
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
