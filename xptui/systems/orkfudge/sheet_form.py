"""The OrkFUDGE sheet as cells: `Tell Stories (Cunning)` `Good`."""

from functools import lru_cache, partial
from typing import Any

from xptui.common import text
from xptui.common.refusal import require
from xptui.core.sheet_form import Cell, SheetForm, Stat
from xptui.core.state import State
from xptui.systems.orkfudge.rules.house_rules import VIRTUES
from xptui.systems.orkfudge.rules.ladder import FAIR, read_level, show_level
from xptui.systems.orkfudge.state import VIRTUE_IDS, OrkFudge, Sheet, Trait
from xptui.systems.orkfudge.state.item_cell import read_items, show_items

MAX_EP = 1_000_000
MAX_COUNT = 999
MAX_ZHOOSHA = 99
MAX_GIFTS = 30

UNTIED = "no Virtue"
SHARED = ("ep", "name")
"""The stats that are the Orkum's, and so the same on the sheets of all its orks."""
ITEMS = Stat("items", "Fana items", read_items, show_items)


def read_gifts(typed: str) -> tuple[str, ...]:
    names = [text.name(each, "gift's name", "gifts") for each in typed.replace(",", ";").split(";") if each.strip()]
    require(len(names) <= MAX_GIFTS, f"A sheet holds at most {MAX_GIFTS} gifts.", "gifts")
    return tuple({text.fold(name): name for name in names}.values())


def _virtue(id: str, name: str) -> Stat:
    return Stat(id, name, read_level, show_level, hint="A Virtue: a word of the ladder, such as Good.")


class OrkFudgeForm(SheetForm[Sheet]):
    """Until `at` gives it a campaign's names for the Virtues, it takes any name in a skill's details on trust."""

    state_type = OrkFudge
    trait_type = Trait
    values_add_up = False
    trait_fields = ("name", "level", "virtue")
    extras = (ITEMS,)

    def __init__(self, virtues: list[str] | None = None) -> None:
        self._virtues = virtues
        names = self._names = virtues or VIRTUES
        self.stats = (
            Stat.number("ep", "EP", "The player's, shared by every ork of the Orkum.", "Fana", "Exp", high=MAX_EP),
            Stat("name", "Orkum", partial(text.name, what="name"), hint="The name of the player's household."),
            *map(_virtue, VIRTUE_IDS, names),
            Stat.number("zhoosha", "Zhoosha", "A Tala's rolls for each ork. Blank for anyone else.", high=MAX_ZHOOSHA),
            Stat.number("trouble", "Trouble", "Spending it gives bonus points.", high=MAX_COUNT),
            Stat.number("bonus", "Bonus points", "They trade for EP one for one.", "Bonus", high=MAX_COUNT),
            Stat("gifts", "Gifts", read_gifts, "; ".join, ("Gift",), "Their names, with semicolons between them."),
        )
        self.example = Cell("Tell Stories", "Good", names[1])
        self.trait_hint = f"Level: Terrible to Legendary. Details: its Virtue, {text.listed(names, 'or')}."

    def at(self, state: State) -> "OrkFudgeForm":
        return _form(OrkFudge.of(state).rules.virtues)

    def stat_value(self, state: State, character: str, key: str) -> Any:
        game = OrkFudge.of(state)
        if key in VIRTUE_IDS:
            return game.sheet(character).virtues[VIRTUE_IDS.index(key)]
        return getattr(game.orkum_of(state, character) if key in SHARED else game.sheet(character), key)

    def set_stat(self, state: State, character: str, key: str, value: Any) -> None:
        sheet = OrkFudge.open(state, character)
        if key in VIRTUE_IDS:
            sheet.virtues[VIRTUE_IDS.index(key)] = value
        else:
            setattr(OrkFudge.of(state).orkums[sheet.orkum] if key in SHARED else sheet, key, value)

    def stat_types(self) -> dict[str, Any]:
        return super().stat_types() | dict.fromkeys(VIRTUE_IDS, int) | {"ep": int, "name": str}

    def extra_cells(self, state: State, character: str) -> list[Cell]:
        return [self._stat_cell(ITEMS, OrkFudge.of(state).held_by(character))]

    def tidy(self, cell: Cell, old: Cell | None = None) -> Cell:
        # A spreadsheet gives the EP on one of a player's rows, and leaves it out on the others.
        if old and old.id in SHARED and not cell.value:
            return old
        return super().tidy(cell, old)

    def _stat_value(self, stat: Stat, cell: Cell) -> object:
        if not cell.value and stat.key in (*VIRTUE_IDS, *SHARED):
            return {"ep": 0, "name": ""}.get(stat.key, FAIR)
        return super()._stat_value(stat, cell)

    def traits_on(self, sheet: Sheet) -> dict[str, Trait]:
        return sheet.traits

    def read_trait(self, cell: Cell) -> Trait:
        virtue = None if cell.detail == UNTIED else self._names.index(cell.detail)
        return Trait(cell.id, cell.name, read_level(cell.value), virtue)

    def kind(self, words: str) -> str | None:
        names = (*(self._virtues or VIRTUES), UNTIED)
        return next((each for each in names if words and text.fold(each).startswith(text.fold(words))), None)

    def show_trait(self, trait: Trait) -> Cell:
        virtue = UNTIED if trait.virtue is None else self._names[trait.virtue]
        return Cell(trait.name, show_level(trait.level), virtue, trait.id)

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        name, level = text.name(cell.name, "skill's name", "trait"), show_level(read_level(cell.value))
        virtue = cell.detail or (old.detail if old else UNTIED)
        if self._virtues:
            virtue = text.one_of(virtue, (*self._virtues, UNTIED), "Virtue")
        return Cell(name, level, virtue, cell.id)

    def merged(self, gone: Trait, kept: Trait, add: bool) -> Trait:
        return Trait(kept.id, kept.name, max(gone.level, kept.level), kept.virtue)

    def erase_trait(self, state: State, character: str, id: str) -> None:
        sheet = OrkFudge.open(state, character)
        del sheet.traits[id]
        sheet.raised.pop(id, None)


@lru_cache(maxsize=8)
def _form(virtues: str) -> OrkFudgeForm:
    return OrkFudgeForm(virtues.split(", "))
