"""What the whole party has bought and not yet earned."""

from collections.abc import Iterator
from typing import Any

from xptui.common.key_names import key_for
from xptui.common.numbers import whole
from xptui.common.text import count, search
from xptui.core.calendar import MAX_DAYS
from xptui.core.state import Character
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.pending import Cancel, MarkEarned, pending
from xptui.systems.anime.rules.rating import MAX_VALUE
from xptui.systems.anime.state import Trait
from xptui.systems.anime.views.shop import Key, Listing, ShopPage


class Pending(ShopPage):
    title = "Pending"
    personal = False
    columns = (
        Column("Who", 14, grow=1, most=30),
        Column("What", 16, grow=1, most=34),
        Column("Value", 10, right=True),
        Column("Left", 4, right=True),
        Column(" To earn it", 21, grow=1, spare=1, most=26),
        Column("Paid", 5, right=True),
    )
    waiting: dict[Any, tuple[Character, Trait]] = {}
    """As of the last listing, by character and trait."""

    def listing(self) -> Listing:
        self.waiting = waiting = {(who.id, trait.id): (who, trait) for who, trait in pending(self.seat.state)}
        labels = {key: f"{who.name} {trait.name} {trait.activity}" for key, (who, trait) in waiting.items()}
        empty = (
            "Nothing matches."
            if labels
            else f"Nothing is pending. Press {key_for('shop.turn(-1)', '←')} to buy something for good."
        )
        return Listing(search(self.words, labels, labels.__getitem__), lambda key: _row(*waiting[key]), empty)

    def explain(self, key: Key | None) -> Iterator[look.Text]:
        if key is None:
            return
        who, trait = self.waiting[key]
        left = "a solo quest" if trait.quest else f"{count(trait.rating.untrained, 'point')} to earn: {trait.activity}"
        yield look.join(look.strong(who.name), f"{trait.name} ({trait.kind}) has {left}.", gap=" · ")
        lots = " + ".join(f"{lot.points:,} × {lot.price:,}" for lot in trait.rating.lots)
        yield look.muted(f"Cancelling refunds {f'{lots} = ' if lots else ''}{trait.paid:,} exp.")

    def earned_form(self, key: Key | None) -> FormView[MarkEarned]:
        who, trait = self.waiting[key]

        def build(values: Values) -> MarkEarned:
            days = whole(values["days"] or "0", "The number of days", 0, MAX_DAYS, "days")
            return MarkEarned(who.id, trait.id, _points(values), days)

        days = Field("days", "Days it took", placeholder="optional", note=lambda _: "the calendar does not move")
        fields = [*self._points_field(trait, "Points trained"), days]
        return FormView(f"{who.name}: {trait.name}, {trait.activity}", fields, build)

    def cancel_form(self, key: Key | None) -> FormView[Cancel]:
        """It has no fields when there is only one thing to cancel."""
        who, trait = self.waiting[key]
        fields = self._points_field(trait, "Points to cancel")
        return FormView(f"{who.name}: {trait.name}", fields, lambda values: Cancel(who.id, trait.id, _points(values)))

    def _points_field(self, trait: Trait, label: str) -> list[Field]:
        left = trait.rating.untrained
        value = str(self.quantity() or left)
        return [Field("points", label, value, needed=True, note=lambda _: f"of {left:,}")] if left > 1 else []


def _points(values: Values) -> int | None:
    return whole(values["points"], "The number of points", 1, MAX_VALUE, "points") if "points" in values else None


def _row(who: Character, trait: Trait) -> Row:
    value, untrained = look.info(trait.value_text), trait.rating.untrained
    left = look.strong(f"{untrained:,}") if untrained else ""
    return [who.name, trait.name, value, left, f" {trait.activity}", look.muted(f"{trait.paid:,}")]
