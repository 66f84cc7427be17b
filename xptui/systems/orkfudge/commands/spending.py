"""Spending an Orkum's EP on an ork, or an item's Fana on itself."""

from copy import deepcopy
from typing import Any

from msgspec import Struct

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.sheet_edits import MAX_CELLS
from xptui.core.state import State
from xptui.systems.orkfudge.commands.orkums import same_orkum
from xptui.systems.orkfudge.events.purchases import ZHOOSHA, Bought, GiftGained, TraitRaised, ZhooshaRaised
from xptui.systems.orkfudge.rules import prices
from xptui.systems.orkfudge.rules.ladder import Level, show_level
from xptui.systems.orkfudge.sheet_form import MAX_EP, MAX_GIFTS, MAX_ZHOOSHA
from xptui.systems.orkfudge.state import VIRTUE_IDS, Bearer, Item, OrkFudge, Sheet, Trait

MAX_ORDERS = 100


class Raise(Struct, frozen=True, tag=True):
    """One step of a Virtue or a trait, by its id. With a name instead, the trait is taken up if it is new."""

    trait: str = ""
    name: str = ""
    virtue: int | None = None
    """Of a new skill."""
    condition: str = ""
    """Of an item's trait. Blank keeps the one that it has."""


class Gift(Struct, frozen=True, tag=True):
    name: str
    price: int = prices.LEAST_GIFT


class Zhoosha(Struct, frozen=True, tag=True):
    """One point more. The rules give it no price."""

    price: int


Order = Raise | Gift | Zhoosha


def tied_level(bearer: Bearer, trait: Trait) -> Level | None:
    """Of the Virtue that a skill is tied to."""
    return bearer.virtues[trait.virtue] if isinstance(bearer, Sheet) and trait.virtue is not None else None


def next_step(bearer: Bearer, trait: Trait) -> prices.Step:
    return prices.step(trait.level, tied_level(bearer, trait), attribute=trait.id in VIRTUE_IDS)


def virtue_traits(game: OrkFudge, bearer: Bearer) -> list[Trait]:
    levels = bearer.virtues if isinstance(bearer, Sheet) else ()
    return list(map(Trait, VIRTUE_IDS, game.rules.virtue_names, levels))


class Spend(Command, frozen=True):
    """Orders are priced one after another, so a Virtue that comes first spares its skills the surcharge."""

    title = "Fana spent"
    kind = "purchase"
    spends = True
    orders: tuple[Order, ...]
    character: str | None = None
    item: str | None = None
    """In place of a character."""

    def decide(self, decision: Decision) -> None:
        require(self.orders, "Put something in the cart first.")
        require(len(self.orders) <= MAX_ORDERS, f"A cart holds {MAX_ORDERS} steps.")
        priced = PricedCart(decision, self)
        if priced.total > priced.balance:
            short = priced.total - priced.balance
            raise Refused(f"That costs {priced.total:,} {priced.unit}, {short:,} more than there is.")
        for event in priced.bought:
            decision.emit(event)

    def quote(self, state: State) -> "PricedCart":
        """The price of each order, even of a cart that cannot be paid for."""
        return PricedCart(Decision(state, 0, previewing=True), self)

    def open_to(self, character: str, state: State) -> bool:
        item = OrkFudge.of(state).items.get(self.item or "")
        return same_orkum(state, character, item.holder if item else self.character)


class PricedCart:
    """Prices a cart, whether or not it can be paid for. It changes nothing in the state."""

    def __init__(self, decision: Decision, cart: Spend) -> None:
        character, item = cart.character, cart.item
        self._decision, self._game = decision, OrkFudge.of(decision.state)
        self._for: dict[str, Any]
        original: Bearer
        if item:
            original = self._game.item(item)
            self.balance = original.fana
            self._for = {"character": original.holder, "item": item, "item_name": original.name}
        else:
            id = decision.state.active(character or "").id
            original = self._game.sheet(id)
            self.balance = self._game.orkum_of(decision.state, id).ep
            self._for = {"character": id}
        self._before, self.unit = original, "Fana" if item else "EP"
        self.bearer = deepcopy(original)
        """As it will be."""
        self.bought: list[Bought] = []
        self._rising: set[str] = set()
        for order in cart.orders:
            self.bought.append(self._priced(order))

    @property
    def total(self) -> int:
        return sum(each.cost for each in self.bought)

    def advice(self) -> list[str]:
        """Where a surcharge in the cart could be saved by raising the Virtue first."""
        if not isinstance(self._before, Sheet):
            return []
        raises = [each for each in self.bought if isinstance(each, TraitRaised)]
        found = []
        for place, name in enumerate(self._game.rules.virtue_names):
            steps = [each.step for each in raises if each.virtue == place]
            found.append(prices.virtue_first(name, self._before.virtues[place], steps))
        return [each for each in found if each]

    def _priced(self, order: Order) -> Bought:
        if isinstance(order, Zhoosha):
            return self._zhoosha(order)
        return self._gift(order) if isinstance(order, Gift) else self._raise(order)

    def _one_step(self, id: str, name: str) -> None:
        if id in self._rising:
            self._decision.object(f"{name} rises one level at a time.")
        elif self._game.rules.one_step == "per run" and self.bearer.raised.get(id) == self._decision.state.run:
            self._decision.object(f"{name} has already risen in this run.")
        self._rising.add(id)

    def _zhoosha(self, order: Zhoosha) -> ZhooshaRaised:
        sheet = self.bearer
        if not isinstance(sheet, Sheet) or sheet.zhoosha is None:
            raise Refused("That is no Tala, so there is no Zhoosha to raise. A first one is typed on the sheet.")
        require(sheet.zhoosha < MAX_ZHOOSHA, f"Zhoosha ends at {MAX_ZHOOSHA}.", "price")
        within(order.price, "The price", 0, MAX_EP, "price")
        self._one_step(ZHOOSHA, "Zhoosha")
        sheet.zhoosha += 1
        self._decision.needs_approval(f"Zhoosha {sheet.zhoosha}, for {order.price:,} EP, needs the GM's approval.")
        return ZhooshaRaised(sheet.zhoosha, order.price, self._decision.state.run, **self._for)

    def _raise(self, order: Raise) -> TraitRaised:
        decision, bearer = self._decision, self.bearer
        trait = self._find(order)
        new = trait is None
        trait = trait or self._take_up(order)
        step = next_step(bearer, trait)
        if step.needs_permission:
            decision.needs_approval(f"{trait.name} to {show_level(step.to)} needs the GM's permission.")
        self._one_step(trait.id, trait.name)
        if isinstance(bearer, Item):
            trait.condition = (
                text.name(order.condition, "condition", "condition") if order.condition else trait.condition
            )
            decision.object(None if trait.condition else f"{trait.name} needs a limiting condition, to fit the tales.")
        elif isinstance(bearer, Sheet) and trait.id in VIRTUE_IDS:
            bearer.virtues[VIRTUE_IDS.index(trait.id)] = step.to
        elif trait.virtue is None:
            decision.object(
                f"{trait.name} is tied to no Virtue, so no surcharge can be worked out. Tie it on the sheet."
            )
        trait.level = step.to
        return TraitRaised(
            trait.id, trait.name, step, decision.state.run, new, trait.virtue, trait.condition, **self._for
        )

    def _find(self, order: Raise) -> Trait | None:
        known = [*virtue_traits(self._game, self.bearer), *self.bearer.traits.values()]
        if not order.trait:
            return next(iter(text.called(order.name, known, lambda each: each.name)), None)
        for trait in known:
            if trait.id == order.trait:
                return trait
        raise Refused("That trait is no longer on the sheet. Take it out of the cart.", "trait")

    def _take_up(self, order: Raise) -> Trait:
        require(len(self.bearer.traits) < MAX_CELLS, f"A sheet holds at most {MAX_CELLS} traits.", "name")
        name = text.name(order.name)
        start: Level = prices.NEW_ITEM_TRAIT
        if isinstance(self.bearer, Item):
            self._check_armour_piercing(name)
        else:
            start = prices.NEW_SKILL
            names = text.listed(self._game.rules.virtue_names, "or")
            require(order.virtue in range(len(VIRTUE_IDS)), f"Tie {name} to a Virtue: {names}.", "virtue")
        trait = Trait(self._decision.new_id(name), name, start, None if isinstance(self.bearer, Item) else order.virtue)
        self.bearer.traits[trait.id] = trait
        return trait

    def _gift(self, order: Gift) -> GiftGained:
        name, bearer = text.name(order.name, "name for the gift"), self.bearer
        require(not {",", ";"} & set(name), "Name one gift at a time, without commas or semicolons.", "name")
        self._check_armour_piercing(name)
        prices.check_gift_price(order.price)
        within(order.price, "A gift's price", prices.LEAST_GIFT, MAX_EP, "price")
        require(not bearer.has_gift(name), f"The gift {name} is there already. Choose another.", "name")
        require(len(bearer.gifts) < MAX_GIFTS, f"A sheet holds at most {MAX_GIFTS} gifts.", "name")
        self._decision.needs_approval(f"The gift {name}, at {order.price}, needs the GM's approval.")
        bearer.gifts += (name,)
        return GiftGained(name, order.price, **self._for)

    def _check_armour_piercing(self, name: str) -> None:
        if isinstance(self.bearer, Item) and prices.is_armour_piercing(name):
            raise Refused(
                f"Of all items, only a Household Spear has {prices.ARMOUR_PIERCING}, from its waking.", "name"
            )
