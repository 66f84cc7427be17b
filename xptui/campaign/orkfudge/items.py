"""Bringing items into the campaign, handing them on and losing them."""

from xptui.campaign.act import Act, Command
from xptui.campaign.orkfudge.book import OrkFudge
from xptui.campaign.orkfudge.events import ItemRemoved, ItemSaved, SpearWoke
from xptui.campaign.orkfudge.form import MAX_EP
from xptui.rules import text
from xptui.rules.numbers import within
from xptui.rules.refusal import require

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

    def decide(self, act: Act) -> None:
        book = OrkFudge.of(act.state)
        name = text.name(self.name, "name for the item")
        old = book.item(self.item) if self.item else None
        require(old or len(book.items) < MAX_ITEMS, f"A campaign holds {MAX_ITEMS} items.")
        within(self.fana or 0, "An item's Fana", 0, MAX_EP, "fana")
        given = 0 if self.fana is None else self.fana - (old.fana if old else 0)
        if old and not given and (old.name, old.holder, old.spear) == (name, self.holder, self.spear):
            return
        id = self.item or act.new_id()
        act.emit(ItemSaved(id, name, self.holder, self.spear, given, new=not old))
        wake(act, id)


class RemoveItem(Command, frozen=True):
    title = "Item removed"
    kind = "party"
    item: str

    def decide(self, act: Act) -> None:
        act.emit(ItemRemoved(self.item, OrkFudge.of(act.state).item(self.item).name))


def wake(act: Act, id: str) -> None:
    """A Household Spear spends its first point at once."""
    item = OrkFudge.of(act.state).item(id)
    if item.spear and item.fana and not item.awake:
        act.emit(SpearWoke(id, item.name, item.holder, act.new_id()))
