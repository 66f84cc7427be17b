"""What the shop's two catalogues share: offers priced for the quantity that is typed."""

from contextlib import suppress
from typing import ClassVar

from xptui.common.refusal import Refused
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.rules.catalogue import Section
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.state.offers import CUSTOM, Offer, offers
from xptui.ui.widgets.rows import Rows

_ALSO = {"own-roll": "missed by hit", "other-roll": "missed by hit ally", "conscious": "hp", "alive": "hp"}
"""Words that find an offer, beside those of its label."""


class Counter(Pane):
    section: ClassVar[Section]

    def __init__(self, *more: Column) -> None:
        columns = (
            Column("", 20, grow=1, most=44),
            *more,
            Column("Price", 11, right=True, spare=2),
            Column("Cost", 6, right=True),
            Column("Short", 7, right=True),
        )
        super().__init__(Rows(*columns))
        self.offers: dict[tuple[str, str], Offer] = {}

    @property
    def offer(self) -> Offer | None:
        return self.offers.get(self.rows.key or ("", ""))

    @property
    def funds(self) -> int:
        """What there is to spend."""
        return self.sheet.exp

    def how_many(self, offer: Offer) -> int:
        return self.quantity() or 1

    def between(self, offer: Offer) -> list[look.Text]:
        """The cells of the subclass's own columns."""
        return []

    def fill(self) -> None:
        found = offers(self.book, self.sheet, self.section) if self.shop.may_shop else []
        self.offers = {(offer.item, offer.target): offer for offer in found}
        labels = {key: f"{o.label} {o.row.kind or ''} {_ALSO.get(o.item, '')}" for key, o in self.offers.items()}
        self.rows.empty = "Nothing matches. Press Esc." if found else self.shop.why_not
        funds = self.funds
        self.rows.show_lazily(self.matching(labels), lambda key: self._row(self.offers[key], funds))

    def _row(self, offer: Offer, funds: int) -> Row:
        if offer.row is CUSTOM:
            return [offer.label, *self.between(offer), look.muted("the GM's")]
        rate = look.muted(offer.rate)
        if offer.obstacle:
            return [look.muted(offer.label), *self.between(offer), rate, look.muted("–")]
        cost = offer.price.of(1)
        with suppress(Refused):
            cost = offer.price.of(self.how_many(offer))
        if cost > funds:
            short = look.bad(f"✗ {cost - funds:,}")
            return [look.muted(offer.label), *self.between(offer), rate, look.muted(f"{cost:,}"), short]
        return [offer.label, *self.between(offer), rate, look.strong(f"{cost:,}")]
