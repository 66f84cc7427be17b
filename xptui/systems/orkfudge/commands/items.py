"""Bringing items into the campaign, handing them on and losing them."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.systems.orkfudge.events.orkums import ItemDescribed, ItemRemoved, ItemSaved, SpearWoke
from xptui.systems.orkfudge.rules.prices import ARMOUR_PIERCING, DAMAGE_BONUS
from xptui.systems.orkfudge.sheet_form import MAX_EP, MAX_GIFTS
from xptui.systems.orkfudge.state import Item, OrkFudge

MAX_ITEMS = 500


class SaveItem(Command, frozen=True):
    """Add an item, when `item` is None, or change one."""

    title = "Item"
    kind = "party"
    item: str | None
    name: str
    holder: str
    spear: bool = False
    fana: int | None = None
    """None leaves it as it is."""

    def decide(self, decision: Decision) -> None:
        game = OrkFudge.of(decision.state)
        name = text.name(self.name, "name for the item")
        old = game.item(self.item) if self.item else None
        require(old or len(game.items) < MAX_ITEMS, f"A campaign holds {MAX_ITEMS} items.")
        within(self.fana or 0, "An item's Fana", 0, MAX_EP, "fana")
        given = 0 if self.fana is None else self.fana - (old.fana if old else 0)
        if old and not given and (old.name, old.holder, old.spear) == (name, self.holder, self.spear):
            return
        id = self.item or decision.new_id()
        decision.emit(ItemSaved(id, name, self.holder, self.spear, given, new=not old))
        wake(decision, id)


class RemoveItem(Command, frozen=True):
    title = "Item removed"
    kind = "party"
    item: str

    def decide(self, decision: Decision) -> None:
        decision.emit(ItemRemoved(self.item, OrkFudge.of(decision.state).item(self.item).name))


def bring_in(decision: Decision, listed: Mapping[str, Sequence[Item]]) -> None:
    """From a file: all that each of these orks holds. An item that is listed for another of them changes hands."""
    game = OrkFudge.of(decision.state)
    unlisted = [each for each in game.items.values() if each.holder in listed]

    def take(name: str, holder: str | None) -> Item | None:
        found = text.find(name, [each for each in unlisted if holder in (None, each.holder)], lambda each: each.name)
        if found:
            unlisted.remove(found)
        return found

    # Each ork keeps their own before any is taken to have been handed on.
    rows = [(holder, given, take(given.name, holder)) for holder, items in listed.items() for given in items]
    for holder, given, own in rows:
        _describe(decision, holder, given, own or take(given.name, None))
    for item in unlisted:
        RemoveItem(item.id).decide(decision)


def _describe(decision: Decision, holder: str, given: Item, old: Item | None) -> None:
    """An item that was there before keeps its tales."""
    game = OrkFudge.of(decision.state)
    require(len(given.gifts) <= MAX_GIFTS, f"An item has at most {MAX_GIFTS} gifts, and {given.name} has more.")
    if not old:
        SaveItem(None, given.name, holder).decide(decision)
    item = old or list(game.items.values())[-1]
    traits = {}
    for each in given.traits.values():
        known = item.trait_named(each.name)
        id = known.id if known else decision.new_id()
        traits[id] = structs.replace(each, id=id)
    if (given.awake, given.gifts, traits) != (item.awake, item.gifts, item.traits):
        rows = tuple((each.id, each.name, each.level, each.condition) for each in traits.values())
        decision.emit(ItemDescribed(item.id, item.name, holder, given.awake, given.gifts, rows))
    SaveItem(item.id, item.name, holder, given.spear, given.fana).decide(decision)


def wake(decision: Decision, id: str) -> None:
    """A Household Spear spends its first point at once."""
    item = OrkFudge.of(decision.state).item(id)
    if item.spear and item.fana > 0 and not item.awake:
        bonus = (decision.new_id("damage bonus"), DAMAGE_BONUS, "on damage, not on attack")
        decision.emit(SpearWoke(id, item.name, item.holder, *bonus, ARMOUR_PIERCING))
