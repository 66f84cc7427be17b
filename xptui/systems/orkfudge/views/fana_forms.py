"""The forms for spending Fana, for items and for Trouble."""

from collections.abc import Callable

from xptui.common.numbers import whole
from xptui.common.text import alphabetical
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import YES_NO, Field, Values
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Gift, Order, Raise, Zhoosha
from xptui.systems.orkfudge.rules.prices import LEAST_GIFT
from xptui.systems.orkfudge.sheet_form import MAX_COUNT, MAX_EP
from xptui.systems.orkfudge.state import Bearer, Item, OrkFudge, Trait
from xptui.systems.orkfudge.views.offers import tales_of

Check = Callable[[Order], Order]
"""Gives the order back if the cart can take it."""

_TALES_SHOWN = 6


def trait_form(state: State, bearer: Bearer, check: Check, trait: Trait | None = None) -> FormView[Order]:
    """For a new skill, or for a step of an item's trait, whose condition is looked at each time."""
    game = OrkFudge.of(state)
    others = game.items.values() if isinstance(bearer, Item) else game.sheets.values()
    known = sorted(
        {each.name for other in others for each in other.traits.values() if not bearer.trait_named(each.name)},
        key=alphabetical,
    )
    name = Field("name", "Name", needed=True, suggest=known)
    if isinstance(bearer, Item):
        limit = Field(
            "condition",
            "Only when",
            trait.condition if trait else "",
            "A limit that fits its tales. Going without one takes an override.",
            needed=True,
            placeholder="hunting reindeer",
        )

        def read(values: Values) -> Order:
            return check(Raise(name=trait.name if trait else values["name"], condition=values["condition"]))

        title = f"{trait.name if trait else 'A new trait'} for {bearer.name}"
        return FormView(title, [limit] if trait else [name, limit], read, tales_of(bearer, _TALES_SHOWN))
    names = {"": "–"} | {str(place): each for place, each in enumerate(game.rules.virtue_names)}
    virtue = Field("virtue", "Virtue", hint="The one that it is tied to.", options=names, needed=True)
    return FormView(
        "A new skill",
        [name, virtue],
        lambda values: check(Raise(name=values["name"], virtue=int(values["virtue"]) if values["virtue"] else None)),
        [look.muted("It starts at Poor, so its first step is to Mediocre.")],
    )


def gift_form(bearer: Bearer, check: Check) -> FormView[Order]:
    fields = [
        Field("name", "Gift", needed=True),
        Field("price", "Price", str(LEAST_GIFT), note=lambda _: f"{LEAST_GIFT} or more, with the GM's approval"),
    ]
    return FormView(
        "A gift",
        fields,
        lambda values: check(Gift(values["name"], whole(values["price"], "A price", LEAST_GIFT, MAX_EP, "price"))),
        tales_of(bearer, _TALES_SHOWN) if isinstance(bearer, Item) else (),
    )


def zhoosha_form(now: int, check: Check) -> FormView[Order]:
    return FormView(
        f"Zhoosha {now} → {now + 1}",
        [Field("price", "Price in EP", needed=True, note=lambda _: "as the GM says; the rules give none")],
        lambda values: check(Zhoosha(whole(values["price"], "A price", 0, MAX_EP, "price"))),
    )


def item_form(state: State, holder: str, item: Item | None) -> FormView[SaveItem]:
    holders = {id: each.name for id, each in state.characters.items() if not each.retired or id == holder}
    fana = str(item.fana if item else 0)
    fields = [
        Field("name", "Name", item.name if item else "", needed=True),
        Field("spear", "Household Spear", "yes" if item and item.spear else "", "It wakes on its first point.", YES_NO),
        Field("holder", "Held by", holder, options=holders),
        Field("fana", "Fana", fana, "Tales add to it. Type here only what it earned elsewhere."),
    ]

    def build(values: Values) -> SaveItem:
        typed = None if values["fana"] == fana else whole(values["fana"] or "0", "Fana", 0, MAX_EP, "fana")
        return SaveItem(item.id if item else None, values["name"], values["holder"], bool(values["spear"]), typed)

    return FormView(item.name if item else "A new item", fields, build)


def trouble_form(state: State, ork: str) -> FormView[SpendTrouble]:
    held = OrkFudge.of(state).sheet(ork).trouble
    fields = [
        Field("trouble", "Trouble spent", "1", note=lambda _: f"of {held}"),
        Field("bonus", "Bonus points", needed=True, note=lambda _: "that it gave, and that are left over"),
    ]

    def build(values: Values) -> SpendTrouble:
        spent = whole(values["trouble"], "The Trouble spent", 1, held, "trouble")
        return SpendTrouble(ork, spent, whole(values["bonus"], "The number of bonus points", 0, MAX_COUNT, "bonus"))

    return FormView(f"{state.name_of(ork)} spends Trouble", fields, build)


def trade_form(state: State, ork: str) -> FormView[TradeBonus]:
    held = OrkFudge.of(state).sheet(ork).bonus
    return FormView(
        f"{state.name_of(ork)} trades bonus points",
        [Field("points", "Bonus points", str(held), note=lambda _: f"of {held}, each for 1 EP")],
        lambda values: TradeBonus(ork, whole(values["points"], "The number of points", 1, held, "points")),
    )
