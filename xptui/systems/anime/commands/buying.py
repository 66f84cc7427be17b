"""A cart of permanent purchases, bought as one entry or not at all."""

from msgspec import Struct

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.core.command import Decision
from xptui.core.sheet_edits import MAX_CELLS
from xptui.core.sheet_form import Cell
from xptui.systems.anime.commands.spending import OwnCommand
from xptui.systems.anime.events.exp import GoalSet
from xptui.systems.anime.events.purchases import MpBought, PointsBought, QuestBought
from xptui.systems.anime.rules.catalogue import MAX_PRICE
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.rules.traits import KNOWN_OR_NOT, LEVELLED
from xptui.systems.anime.sheet_form import AnimeForm
from xptui.systems.anime.state import Anime, Sheet, Trait
from xptui.systems.anime.state.offers import CUSTOM, Offer, offer_of

MAX_ORDERS = 100


class Order(Struct, frozen=True):
    item: str
    quantity: int = 1
    target: str = ""
    """The attribute or trait that it acts on."""
    name: str = ""
    """Of something new."""
    price: int = 0
    """Of each point of a custom purchase."""


class Quote(Struct, frozen=True):
    """An order with its price, and the trait that it is for, if the sheet has that already."""

    order: Order
    offer: Offer
    name: str
    trait: Trait | None
    cost: int


def quote(game: Anime, sheet: Sheet, order: Order) -> Quote:
    """Price an order whatever the balance, or raise `Refused`."""
    offer = offer_of(game, sheet, "for good", order.item, order.target)
    kind, trait = offer.row.kind, offer.trait
    name = trait.name if trait else offer.label
    if kind and offer.needs_name:
        name = text.name(order.name, f"name for the {'purchase' if kind == 'custom' else kind}")
        require(kind != "skill" or not AnimeForm().stat_for(Cell(name)), f"{name} is a stat, not a skill.", "name")
        trait = sheet.named(name, kind)
        if trait and kind in ("skill", "SF move"):
            offer = offer_of(game, sheet, "for good", order.item, trait.id)
        if trait and (kind in KNOWN_OR_NOT or (kind in LEVELLED and trait.level >= offer.row.level)):
            raise Refused(f"The sheet already has {trait.name} ({trait.value_text}).", "name")
        require(not (trait and trait.quest), f"{name} is already waiting for a quest.", "name")
    if offer.row.unit == "use":
        require(order.quantity == 1, f"{name} is bought once, not {order.quantity:,} times.", "quantity")
    within(order.quantity, "The number of points", 1, MAX_QUANTITY, "quantity")
    if offer.row is CUSTOM:
        within(order.price, "The price of a point", 1, MAX_PRICE, "price")
    return Quote(order, offer, trait.name if trait else name, trait, (offer.price.exp or order.price) * order.quantity)


class Buy(OwnCommand, frozen=True):
    title = "Spent for good"
    kind = "spent for good"
    spends = True
    orders: tuple[Order, ...]

    def decide(self, decision: Decision) -> None:
        require(self.orders, "The cart is empty.")
        require(len(self.orders) <= MAX_ORDERS, f"A cart holds at most {MAX_ORDERS} lines.")
        game, sheet = Anime.of(decision.state), self.sheet(decision)
        total = sum(quote(game, sheet, order).cost for order in self.orders)
        if total > sheet.exp:
            raise Refused(f"That costs {total:,} exp, {total - sheet.exp:,} more than the {sheet.exp:,} there is.")
        for order in self.orders:
            self._buy(decision, sheet, quote(game, sheet, order))
        require(len(sheet.traits) <= MAX_CELLS, f"A sheet holds at most {MAX_CELLS} skills and the like.")

    def _buy(self, decision: Decision, sheet: Sheet, quoted: Quote) -> None:
        order, offer, trait = quoted.order, quoted.offer, quoted.trait
        row = offer.row
        if row is CUSTOM and not decision.actor.is_gm:
            decision.needs_approval(f"{quoted.name} has no set price. {order.price:,} exp a point is proposed.")
        if row.kind is None:
            decision.emit(MpBought(self.character, quoted.cost, order.quantity))
        else:
            id = trait.id if trait else decision.new_id(f"{row.kind} {quoted.name}")
            common = (self.character, quoted.cost, id, quoted.name, row.kind, offer.activity, trait is None)
            if row.kind in LEVELLED:
                decision.emit(QuestBought(*common, trait.level if trait else 0, row.level if offer.needs_name else 0))
            else:
                decision.emit(PointsBought(*common, order.quantity))
        goal = sheet.goal
        if goal and quoted.cost >= goal.exp and text.fold(goal.name) in map(text.fold, (quoted.name, offer.label)):
            decision.emit(GoalSet(self.character))
