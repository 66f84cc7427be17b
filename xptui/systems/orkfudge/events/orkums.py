"""What happens to Orkums and items, outside a tale and a purchase."""

from typing import Annotated

from msgspec import Meta

from xptui.common.refusal import Refused, require
from xptui.common.text import count, listed
from xptui.core.event import CharacterEvent, Event, Line
from xptui.core.state import State
from xptui.systems.orkfudge.rules.ladder import HIGHEST, POOR, TERRIBLE, show_level
from xptui.systems.orkfudge.state import Item, OrkFudge, Orkum, Trait


def add_ep(state: State, character: str, ep: int) -> None:
    """Pay EP into an ork's Orkum, or out of it."""
    orkum = OrkFudge.of(state).orkums[OrkFudge.open(state, character).orkum]
    if -ep > max(0, orkum.ep):
        state.falls_short(f"It takes {-ep:,} EP, and {orkum.title} has {orkum.ep:,}.")
    orkum.ep += ep


def item_name(state: State, item: str, then: str) -> str:
    """Today's name for an item, or the one that it had then if it is gone."""
    found = OrkFudge.of(state).items.get(item)
    return found.name if found else then


class OrkumRenamed(CharacterEvent, tag="orkfudge.OrkumRenamed", frozen=True):
    """The same player, spelt another way."""

    player: str

    def apply(self, state: State) -> None:
        OrkFudge.of(state).orkums[OrkFudge.open(state, self.character).orkum].player = self.player

    def describe(self, state: State) -> Line:
        return Line(f"stays in the same Orkum, which is now {self.player}'s", (), self.character)


class OrkMoved(CharacterEvent, tag="orkfudge.OrkMoved", frozen=True):
    player: str
    founded: str
    """The id of the Orkum, if the player has none yet."""
    ep: int = 0
    """What goes along, when two Orkums turn out to be one."""

    def apply(self, state: State) -> None:
        game, sheet = OrkFudge.of(state), OrkFudge.open(state, self.character)
        add_ep(state, self.character, -self.ep)
        left = game.orkums[sheet.orkum]
        joined = game.orkum_played_by(state, self.player, but=self.character) or Orkum(self.founded, self.player)
        sheet.orkum = game.orkums.setdefault(joined.id, joined).id
        joined.ep += self.ep
        if not left.ep and not game.orks(left.id):
            del game.orkums[left.id]

    def describe(self, state: State) -> Line:
        if not self.player:
            return Line("joined the Orkum of the ork that they replace", (), self.character)
        brought = f"with {self.ep:,} EP" if self.ep else "and left any EP behind"
        return Line(f"moved to {self.player}'s Orkum, {brought}", (), self.character)


class EpAwarded(CharacterEvent, tag="orkfudge.EpAwarded", frozen=True):
    public = True
    ep: Annotated[int, Meta(ge=1, le=1_000_000)]
    reason: str

    def apply(self, state: State) -> None:
        add_ep(state, self.character, self.ep)

    def describe(self, state: State) -> Line:
        text = f"earned {self.ep:,} EP: {self.reason}"
        return Line(text, ("It goes to the Orkum, and does not count toward a teller's share.",), self.character)


class TroubleSpent(CharacterEvent, tag="orkfudge.TroubleSpent", frozen=True):
    public = True
    trouble: int
    bonus: int

    def apply(self, state: State) -> None:
        sheet = OrkFudge.open(state, self.character)
        if sheet.trouble < self.trouble:
            state.falls_short(f"It spends {self.trouble} Trouble, of {sheet.trouble}.")
        sheet.trouble -= self.trouble
        sheet.bonus += self.bonus

    def describe(self, state: State) -> Line:
        return Line(f"spent {self.trouble} Trouble for {count(self.bonus, 'bonus point')}", (), self.character)


class BonusTraded(CharacterEvent, tag="orkfudge.BonusTraded", frozen=True):
    public = True
    points: int

    def apply(self, state: State) -> None:
        sheet = OrkFudge.open(state, self.character)
        if sheet.bonus < self.points:
            state.falls_short(f"It trades {count(self.points, 'bonus point')}, of {sheet.bonus}.")
        sheet.bonus -= self.points
        add_ep(state, self.character, self.points)

    def describe(self, state: State) -> Line:
        text = f"traded {count(self.points, 'bonus point')} for {self.points:,} EP"
        return Line(text, ("One for one. It does not count toward a teller's share.",), self.character)


class ItemEvent(Event, frozen=True):
    item: str
    name: str
    character: str
    """Its holder."""

    def involves(self) -> tuple[str, ...]:
        return (self.character,)


class ItemSaved(ItemEvent, tag="orkfudge.ItemSaved", frozen=True):
    spear: bool = False
    fana: int = 0
    """Given or taken by hand."""
    new: bool = False

    def apply(self, state: State) -> None:
        game = OrkFudge.of(state)
        OrkFudge.open(state, self.character)
        if self.new:
            game.items[self.item] = Item(self.item, self.name, self.character)
        item = game.item(self.item)
        for other in game.items.values():
            if other is not item and (other.holder, other.name.casefold()) == (self.character, self.name.casefold()):
                raise Refused(f"{state.name_of(other.holder)} already holds {other.name}. Choose another name.", "name")
        require(self.spear or not item.awake, f"{item.name} has woken, so it stays a Household Spear.", "spear")
        if -self.fana > max(0, item.fana):
            state.falls_short(f"It takes {-self.fana} Fana, of {item.fana}.", "fana")
        item.name, item.holder, item.spear = self.name, self.character, self.spear
        item.fana += self.fana

    def describe(self, state: State) -> Line:
        what = self.name + (", a Household Spear" if self.spear else "")
        what += f" ({self.fana:+} Fana by hand)" if self.fana else ""
        return Line(f"{'took up' if self.new else 'holds'} {what}", (), self.character)


class ItemDescribed(ItemEvent, tag="orkfudge.ItemDescribed", frozen=True):
    """Its traits and gifts, as a file gives them."""

    awake: bool = False
    gifts: tuple[str, ...] = ()
    traits: tuple[tuple[str, str, Annotated[int, Meta(ge=TERRIBLE, le=HIGHEST)], str], ...] = ()
    """The id, name, level and condition of each."""

    def apply(self, state: State) -> None:
        item = OrkFudge.of(state).item(self.item)
        item.awake, item.gifts = self.awake, self.gifts
        item.traits = {id: Trait(id, name, level, condition=limit) for id, name, level, limit in self.traits}

    def describe(self, state: State) -> Line:
        powers = listed((*(f"{name} {show_level(level)}" for _, name, level, _ in self.traits), *self.gifts))
        return Line(f"has {item_name(state, self.item, self.name)} with {powers or 'no traits'}", (), self.character)


class ItemRemoved(Event, tag="orkfudge.ItemRemoved", frozen=True):
    item: str
    name: str

    def apply(self, state: State) -> None:
        game = OrkFudge.of(state)
        for tale in game.tales.values():
            if any(deed.item == self.item for deed in tale.deeds.values()):
                raise Refused(f"{self.name} is in the tale of run {tale.run}. Close that tale first.", "item")
        del game.items[game.item(self.item).id]

    def describe(self, state: State) -> Line:
        return Line(f"{self.name} is gone, with its Fana")


class SpearWoke(ItemEvent, tag="orkfudge.SpearWoke@2", frozen=True):
    public = True
    trait: str
    """The id of its damage bonus."""
    trait_name: str
    condition: str
    gift: str

    def new_ids(self) -> dict[str, str]:
        return {"damage bonus": self.trait}

    def apply(self, state: State) -> None:
        item = OrkFudge.of(state).item(self.item)
        require(item.spear and item.fana and not item.awake, f"It wakes {item.name} with its first point of Fana.")
        item.awake = True
        item.fana -= 1
        item.gifts += (self.gift,)
        if not item.trait_named(self.trait_name):
            item.traits[self.trait] = Trait(self.trait, self.trait_name, POOR, condition=self.condition)

    def describe(self, state: State) -> Line:
        name = item_name(state, self.item, self.name)
        text = f"saw {name} wake: {self.gift}, and +1 to damage"
        working = "A Household Spear's first point of Fana buys the gift and a Poor damage bonus."
        return Line(text, (working,), self.character)
