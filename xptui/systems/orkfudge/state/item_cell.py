"""An ork's items as one cell: `Frostbiter; 2 Fana; Household Spear; Hunting: Poor (elk) | the bow; 0 Fana`."""

import re
from collections.abc import Iterable

from xptui.common import text
from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.systems.orkfudge.rules.ladder import read_level, show_level
from xptui.systems.orkfudge.rules.prices import is_armour_piercing
from xptui.systems.orkfudge.state import Item, Trait

_SPEAR = "Household Spear"
_ASLEEP = "Household Spear, asleep"
_GIFT = "gift "
_TRAIT = re.compile(r"(?P<name>(?:\\.|[^\\:])+):(?P<level>[^(]+)(?:\((?P<condition>.*)\))?")


def show_items(items: Iterable[Item]) -> str:
    return " | ".join(map(_show, items))


def read_items(cell: str) -> list[Item]:
    """They have no ids and no holder yet."""
    items = [_read(each) for each in _split(cell, "|")]
    require(len({text.fold(each.name) for each in items}) == len(items), "Two items have one name. Rename one.")
    return items


def _show(item: Item) -> str:
    spear = [_SPEAR if item.awake else _ASLEEP] if item.spear else []
    traits = (
        f"{_escaped(each.name)}: {show_level(each.level)}" + (each.condition and f" ({_escaped(each.condition)})")
        for each in item.traits.values()
    )
    gifts = (_GIFT + _escaped(each) for each in item.gifts)
    return "; ".join((_escaped(item.name), f"{item.fana} Fana", *spear, *gifts, *traits))


def _read(typed: str) -> Item:
    name, *parts = _split(typed, ";") or [""]
    item = Item("", text.name(_unescaped(name), "name for the item"), "")
    for part in parts:
        folded = text.fold(part)
        if trait := _TRAIT.fullmatch(part):
            name = text.name(_unescaped(trait["name"]), "name for the trait")
            condition = text.name(_unescaped(trait["condition"]), "condition") if trait["condition"] else ""
            item.traits[text.fold(name)] = Trait("", name, read_level(trait["level"]), condition=condition)
        elif folded.startswith(_GIFT):
            item.gifts += (text.name(_unescaped(part[len(_GIFT) :]), "name for the gift"),)
        elif folded.endswith("fana"):
            item.fana = whole(part[: -len("fana")], "An item's Fana")
        elif folded in map(text.fold, (_SPEAR, _ASLEEP)):
            item.spear, item.awake = True, folded == text.fold(_SPEAR)
        else:
            forms = f"“2 Fana”, “{_SPEAR}”, “gift Keen Edge” or “Hunting: Poor (elk)”"
            raise Refused(f"{text.quoted(part)} is not understood. After an item's name, use {forms}.")
    piercing = any(map(is_armour_piercing, (*item.gifts, *item.traits)))
    require(item.awake or not piercing, "Of all items, only a Household Spear that has woken has Armour Piercing.")
    return item


def _split(typed: str, separator: str) -> list[str]:
    return [each.strip() for each in re.findall(rf"(?:\\.|[^\\{separator}])+", typed) if each.strip()]


def _escaped(name: str) -> str:
    return re.sub(r"[\\|;:]", r"\\\g<0>", name)


def _unescaped(typed: str) -> str:
    return re.sub(r"\\(.)", r"\1", typed)
