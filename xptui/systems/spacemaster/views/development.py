"""The cart of one level's development, and the skills that it is filled from."""

from collections.abc import Iterator

from msgspec import structs

from xptui.common import text
from xptui.common.refusal import require
from xptui.core.seat import Preview, Seat
from xptui.core.views import look
from xptui.core.views.cart import Cart
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.commands.development import Develop, Order, next_level
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost
from xptui.systems.spacemaster.state import Sheet, Skill, SpaceMaster

COLUMNS = (
    Column("Skill", 12, grow=1, most=34),
    Column("Cost", 6),
    Column("Ranks", 7, right=True),
    Column("Next rank", 9, right=True),
)


class DevelopmentCart(Cart[Order]):
    """A row for each skill, known by its id, or by its name if it is new."""

    empty = "Enter on a skill adds a rank."

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat, "spacemaster-carts", Order)

    @property
    def sheet(self) -> Sheet:
        return SpaceMaster.of(self.seat.state).sheet(self.buyer)

    def command(self, orders: tuple[Order, ...]) -> Develop:
        return Develop(self.buyer, next_level(self.seat.state, self.buyer), orders)

    def order(self, key: str) -> Order:
        return next((each for each in self.orders if each.skill == key), Order(key, 0))

    def skill(self, order: Order) -> Skill:
        """As it would be on the sheet."""
        skill = self.sheet.find(order.skill) or Skill(
            order.skill, order.skill if order.cost else "A skill that is gone"
        )
        return structs.replace(skill, cost=read_cost(order.cost)) if order.cost else skill

    def price(self, order: Order) -> int:
        cost = self.skill(order).cost
        return cost.of(order.ranks) if cost else 0

    @property
    def left(self) -> int:
        return self.sheet.budget - sum(map(self.price, self.orders))

    def heading(self) -> list[look.Text]:
        """What is left of this level's DP."""
        levels, budget = self.sheet.to_develop, self.sheet.budget
        if not levels:
            return [look.muted("Every level has been developed.")]
        later = look.muted(f"then {text.count(len(levels) - 1, 'more level')}") if levels[1:] else ""
        left = (look.bad if self.left < 0 else look.accent)(f"{self.left:,} of {budget:,} DP left")
        return [look.join(look.strong(f"Level {levels[0]}"), look.gauge(self.left, budget, 17), left, later, gap="  ")]

    def line(self, place: int) -> list[look.Text]:
        order = self.orders[place]
        return [f"{self.skill(order).name} +{order.ranks}", look.strong(f"{self.price(order):,}")]

    def totals(self, preview: Preview) -> Iterator[look.Text]:
        budget = self.sheet.budget
        yield look.join(look.muted(f"{budget:,} − {budget - self.left:,} = "), look.accent(f"{self.left:,} DP"))

    @property
    def keys(self) -> list[str]:
        known = sorted(self.sheet.skills.values(), key=lambda skill: text.alphabetical(skill.name))
        new = [each.skill for each in self.orders if each.cost and each.skill not in self.sheet.skills]
        return [*(skill.id for skill in known), *new]

    def row(self, key: str) -> Row:
        order = self.order(key)
        skill = self.skill(order)
        ranks = look.accent(f"{skill.ranks} → {skill.ranks + order.ranks}") if order.ranks else str(skill.ranks)
        if not skill.cost:
            return [skill.name, look.warn("none"), ranks]
        price = skill.cost.of(order.ranks + 1) - skill.cost.of(order.ranks)
        more = look.good(f"{price} DP") if price <= self.left else look.muted(f"✗ {price} DP")
        return [skill.name, str(skill.cost), ranks, look.muted("at limit") if self._at_limit(order) else more]

    def _at_limit(self, order: Order) -> bool:
        cost = self.skill(order).cost
        return not cost or order.ranks >= cost.ranks_a_level

    def more(self, key: str, ranks: int) -> None:
        order = self.order(key)
        self.put(structs.replace(order, ranks=max(0, min(order.ranks + ranks, MAX_RANKS))))

    def put(self, order: Order) -> None:
        """It refuses what the level cannot pay for, unless that makes the cart cheaper."""
        next_level(self.seat.state, self.buyer)
        extra = self.price(order) - self.price(self.order(order.skill))
        require(extra <= max(0, self.left), f"That takes {extra:,} DP, and {max(0, self.left):,} are left.", "cost")
        orders = {each.skill: each for each in (*self.orders, order)}
        self.fill(each for each in orders.values() if each.ranks)

    def warning(self) -> str:
        """Before paying, if DP would be lost that could still buy a rank."""
        if SpaceMaster.of(self.seat.state).rules.left_over_dp == "lost":
            for order in map(self.order, self.keys):
                more = structs.replace(order, ranks=order.ranks + 1)
                if not self._at_limit(order) and self.price(more) - self.price(order) <= self.left:
                    return f"{self.left:,} DP would be lost, enough for a rank of {self.skill(order).name}."
        return ""

    def cost_form(self, key: str | None) -> FormView[Order]:
        """For a skill's cost, or for a new skill. It gives an order for `put`."""
        skill = self.skill(self.order(key)) if key else None
        fields = [] if skill else [Field("skill", "Skill", needed=True)]
        cost = str(skill.cost or "") if skill else ""
        fields.append(Field("cost", "Cost", cost, needed=True, note=lambda _: "such as 5, 1/2, 1/2/2 or 2/*"))

        def read(values: Values) -> Order:
            name = key or text.name(values["skill"], "skill's name", "skill")
            known = key or text.find(name, self.keys, lambda each: self.skill(self.order(each)).name) or name
            return Order(known, self.order(known).ranks or 1, str(read_cost(values["cost"])))

        return FormView(skill.name if skill else "New skill", fields, read)
