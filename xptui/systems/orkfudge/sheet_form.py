"""The OrkFUDGE sheet as cells: `Tell Stories (Cunning)` `Good`."""

from collections.abc import Iterable
from functools import lru_cache, partial

from xptui.common import text
from xptui.common.refusal import require
from xptui.core.sheet_form import Cell, SheetForm, Stat
from xptui.core.state import State
from xptui.systems.orkfudge.rules.house_rules import VIRTUES
from xptui.systems.orkfudge.rules.ladder import FAIR, read_level, show_level
from xptui.systems.orkfudge.state import VIRTUE_IDS, OrkFudge, Sheet, Trait

MAX_EP = 1_000_000
MAX_COUNT = 999
MAX_ZHOOSHA = 99
MAX_GIFTS = 30

UNTIED = "no Virtue"
SHARED = ("ep", "name")
"""The stats that are the Orkum's, and so the same on the sheets of all its orks."""


def read_gifts(typed: str) -> tuple[str, ...]:
    names = [text.name(each, "gift's name", "gifts") for each in typed.replace(",", ";").split(";") if each.strip()]
    require(len(names) <= MAX_GIFTS, f"A sheet holds at most {MAX_GIFTS} gifts.", "gifts")
    return tuple({text.fold(name): name for name in names}.values())


def _virtue(id: str, name: str) -> Stat:
    return Stat(id, name, read_level, show_level, hint="A Virtue: a word of the ladder, such as Good.")


class OrkFudgeForm(SheetForm[Sheet]):
    """Until `at` gives it a campaign's names for the Virtues, it takes any name in a skill's details on trust."""

    state_type = OrkFudge

    def __init__(self, virtues: list[str] | None = None) -> None:
        self._virtues = virtues
        names = virtues or VIRTUES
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

    def cells(self, state: State, character: str) -> list[Cell]:
        game = OrkFudge.of(state)
        sheet, orkum = game.sheet(character), game.orkum_of(state, character)
        values = dict(zip(VIRTUE_IDS, sheet.virtues, strict=True))
        stats = [
            self._stat_cell(
                stat,
                values[stat.key] if stat.key in values else getattr(orkum if stat.key in SHARED else sheet, stat.key),
            )
            for stat in self.at(state).stats
        ]
        return [*stats, *self.traits(state, character)]

    def tidy(self, cell: Cell, old: Cell | None = None) -> Cell:
        # A spreadsheet gives the EP on one of a player's rows, and leaves it out on the others.
        if old and old.id in SHARED and not cell.value:
            return old
        return super().tidy(cell, old)

    def write(self, state: State, character: str, cell: Cell) -> None:
        sheet = OrkFudge.open(state, character)
        if cell.id in VIRTUE_IDS:
            sheet.virtues[VIRTUE_IDS.index(cell.id)] = read_level(cell.value)
        elif cell.id in SHARED:
            value = self._stat_value(self._stats_by_key[cell.id], cell)
            setattr(OrkFudge.of(state).orkums[sheet.orkum], cell.id, value)
        else:
            super().write(state, character, cell)

    def _stat_value(self, stat: Stat, cell: Cell) -> object:
        if not cell.value and stat.key in (*VIRTUE_IDS, *SHARED):
            return {"ep": 0, "name": ""}.get(stat.key, FAIR)
        return super()._stat_value(stat, cell)

    def traits(self, state: State, character: str) -> Iterable[Cell]:
        game = OrkFudge.of(state)
        names = game.rules.virtue_names
        return [
            Cell(each.name, show_level(each.level), UNTIED if each.virtue is None else names[each.virtue], each.id)
            for each in game.sheet(character).traits.values()
        ]

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        name, level = text.name(cell.name, "skill's name", "trait"), show_level(read_level(cell.value))
        virtue = cell.detail or (old.detail if old else UNTIED)
        if self._virtues:
            virtue = text.one_of(virtue, (*self._virtues, UNTIED), "Virtue")
        return Cell(name, level, virtue, cell.id)

    def write_trait(self, state: State, character: str, cell: Cell) -> None:
        names = OrkFudge.of(state).rules.virtue_names
        require(cell.detail in (*names, UNTIED), f"It ties {cell.name} to a Virtue named {cell.detail}.")
        virtue = None if cell.detail == UNTIED else names.index(cell.detail)
        OrkFudge.open(state, character).traits[cell.id] = Trait(cell.id, cell.name, read_level(cell.value), virtue)

    def erase_trait(self, state: State, character: str, id: str) -> None:
        sheet = OrkFudge.open(state, character)
        del sheet.traits[id]
        sheet.raised.pop(id, None)


@lru_cache(maxsize=8)
def _form(virtues: str) -> OrkFudgeForm:
    return OrkFudgeForm(virtues.split(", "))
