"""What EP and Fana have bought."""

from xptui.common.refusal import Refused, require
from xptui.core.event import Event, Line
from xptui.core.state import State
from xptui.systems.orkfudge.events.orkums import add_ep, item_name
from xptui.systems.orkfudge.rules.ladder import show_level
from xptui.systems.orkfudge.rules.prices import Step
from xptui.systems.orkfudge.state import VIRTUE_IDS, Bearer, OrkFudge, Trait

ZHOOSHA = "zhoosha"
"""Stands for it where a trait has its id."""


class Bought(Event, frozen=True, kw_only=True):
    public = True
    character: str
    """The ork, or the holder of the item."""
    item: str | None = None
    item_name: str = ""

    def involves(self) -> tuple[str, ...]:
        return (self.character,)

    @property
    def cost(self) -> int:
        raise NotImplementedError

    def pay(self, state: State) -> Bearer:
        """Take the cost from the item's own Fana or the ork's Orkum, and give whichever of them it is for."""
        if not self.item:
            add_ep(state, self.character, -self.cost)
            return OrkFudge.open(state, self.character)
        item = OrkFudge.of(state).item(self.item)
        if item.fana < self.cost:
            state.falls_short(f"It takes {self.cost} Fana, and {item.name} has {item.fana}.")
        item.fana -= self.cost
        return item

    def line(self, state: State, done: str, *working: str) -> Line:
        if not self.item:
            return Line(f"{done}, for {self.cost:,} EP", working, self.character)
        name = item_name(state, self.item, self.item_name)
        text = f"saw {name} grow: {done}, for {self.cost:,} Fana"
        return Line(text, working, self.character)


class TraitRaised(Bought, tag="orkfudge.TraitRaised", frozen=True):
    """One step of a Virtue, a skill or an item's trait."""

    trait: str
    name: str
    step: Step
    run: int
    new: bool = False
    virtue: int | None = None
    condition: str = ""

    @property
    def cost(self) -> int:
        return self.step.cost

    def new_ids(self) -> dict[str, str]:
        return {self.name: self.trait} if self.new else {}

    def apply(self, state: State) -> None:
        bearer, to = self.pay(state), self.step.to
        bearer.raised[self.trait] = self.run
        mismatch = f"It raises {self.name} from {show_level(to - 1)}."
        virtues = OrkFudge.of(state).sheet(self.character).virtues
        if self.trait in VIRTUE_IDS:
            place = VIRTUE_IDS.index(self.trait)
            require(virtues[place] == to - 1, mismatch)
            virtues[place] = to
            return
        if self.new:
            require(not bearer.trait_named(self.name), f"It takes up {self.name}, which is there already.", "name")
            bearer.traits[self.trait] = Trait(self.trait, self.name, to - 1, self.virtue)
        trait = bearer.traits.get(self.trait)
        if not trait or trait.level != to - 1:
            raise Refused(mismatch)
        if self.virtue is not None and not self.step.surcharge and virtues[self.virtue] < to:
            state.falls_short(f"Its price counts on a Virtue of {show_level(to)}.")
        trait.level, trait.condition = to, self.condition

    def describe(self, state: State) -> Line:
        game = OrkFudge.of(state)
        bearer = game.items.get(self.item) if self.item else game.sheets.get(self.character)
        name = bearer.traits[self.trait].name if bearer and self.trait in bearer.traits else self.name
        if self.trait in VIRTUE_IDS:
            name = game.rules.virtue_names[VIRTUE_IDS.index(self.trait)]
        done = f"{'' if self.item else 'raised '}{name} to {show_level(self.step.to)}"
        limit = f" ({self.condition})" if self.condition else ""
        return self.line(state, done + limit, f"{self.step}: {self.step.working}")


class GiftGained(Bought, tag="orkfudge.GiftGained", frozen=True):
    name: str
    price: int

    @property
    def cost(self) -> int:
        return self.price

    def apply(self, state: State) -> None:
        bearer = self.pay(state)
        if bearer.has_gift(self.name):
            raise Refused(f"The gift {self.name} is there already. Choose another.", "name")
        bearer.gifts += (self.name,)

    def describe(self, state: State) -> Line:
        return self.line(state, f"{'' if self.item else 'gained '}the gift {self.name}")


class ZhooshaRaised(Bought, tag="orkfudge.ZhooshaRaised", frozen=True):
    to: int
    price: int
    run: int

    @property
    def cost(self) -> int:
        return self.price

    def apply(self, state: State) -> None:
        self.pay(state).raised[ZHOOSHA] = self.run
        sheet = OrkFudge.open(state, self.character)
        require(sheet.zhoosha is not None, "It raises Zhoosha, and the sheet has none.")
        if sheet.zhoosha != self.to - 1:
            state.differs(f"It raises Zhoosha from {self.to - 1}, but the sheet has {sheet.zhoosha}.")
        sheet.zhoosha = (sheet.zhoosha or 0) + 1

    def describe(self, state: State) -> Line:
        return self.line(state, f"raised Zhoosha to {self.to}")
