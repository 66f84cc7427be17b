"""What a campaign keeps for OrkFUDGE."""

from collections.abc import Set
from typing import Self

from msgspec import Struct

from xptui.common.refusal import Refused
from xptui.common.text import fold
from xptui.core.actor import Actor
from xptui.core.state import State, SystemState
from xptui.systems.orkfudge.rules.house_rules import VIRTUES, HouseRules
from xptui.systems.orkfudge.rules.ladder import FAIR, Level
from xptui.systems.orkfudge.state.tale import Tale

VIRTUE_IDS = tuple(f"virtue{place + 1}" for place in range(len(VIRTUES)))


class Orkum(Struct):
    """A player's household. It holds the EP, and stays when its orks are gone."""

    id: str
    player: str
    ep: int = 0
    name: str = ""

    @property
    def title(self) -> str:
        return self.name or (f"{self.player}'s Orkum" if self.player else "the Orkum")


class Trait(Struct, omit_defaults=True):
    """An ork's skill, or something that an item is good for."""

    id: str
    name: str
    level: Level
    virtue: int | None = None
    """The place of the Virtue that a skill is tied to."""
    condition: str = ""
    """What limits an item's trait."""


class Bearer(Struct, kw_only=True):
    """What orks and items have in common."""

    traits: dict[str, Trait] = {}
    gifts: tuple[str, ...] = ()
    raised: dict[str, int] = {}
    """The run in which each trait or Virtue last rose, by its id."""

    def trait_named(self, name: str) -> Trait | None:
        wanted = fold(name)
        return next((each for each in self.traits.values() if each.name.casefold() == wanted), None)

    def has_gift(self, name: str) -> bool:
        return fold(name) in map(str.casefold, self.gifts)


class Sheet(Bearer):
    orkum: str = ""
    virtues: list[Level] = []
    zhoosha: int | None = None
    """Only a Tala has any."""
    trouble: int = 0
    bonus: int = 0


class Item(Bearer):
    id: str
    name: str
    holder: str
    spear: bool = False
    """A Household Spear."""
    awake: bool = False
    fana: int = 0
    tales: tuple[tuple[int, str], ...] = ()
    """The latest deeds that earned it Fana, each with its run. The ledger has them all."""


class OrkFudge(SystemState[Sheet]):
    key = "orkfudge"
    title = "OrkFUDGE"
    sheet_type = Sheet
    rules: HouseRules = HouseRules()
    orkums: dict[str, Orkum] = {}
    items: dict[str, Item] = {}
    tales: dict[int, Tale] = {}
    """Those not yet paid out, by the run that they tell of."""
    told: Tale | None = None
    """The one that was paid out last."""
    latest_told: int = 0
    """The latest run whose tale is over."""

    @classmethod
    def blank(cls) -> Sheet:
        return Sheet(virtues=[FAIR] * len(VIRTUES))

    @classmethod
    def open(cls, state: State, character: str) -> Sheet:
        """An ork's first line on a sheet binds it to an Orkum, by id, so that no later spelling can part them."""
        sheet = super().open(state, character)
        if not sheet.orkum:
            game = cls.of(state)
            orkum = game.orkum_of(state, character)
            sheet.orkum = game.orkums.setdefault(orkum.id, orkum).id
        return sheet

    def orkum_of(self, state: State, character: str) -> Orkum:
        """The Orkum that an ork is in, or would be in."""
        if character in self.sheets and (orkum := self.orkums.get(self.sheets[character].orkum)):
            return orkum
        player = state.characters[character].player if character in state.characters else ""
        return self.orkum_played_by(state, player, but=character) or Orkum(character, player)

    def orkum_played_by(self, state: State, player: str, but: str) -> Orkum | None:
        """By the player's name as the Orkum has it, or as any of its orks but one does."""
        wanted = player.casefold()
        if not wanted:
            return None
        named = (each for each in self.orkums.values() if each.player.casefold() == wanted)
        through_an_ork = (
            self.orkums[sheet.orkum]
            for id, sheet in self.sheets.items()
            if id != but and sheet.orkum in self.orkums and state.characters[id].player.casefold() == wanted
        )
        return next(named, None) or next(through_an_ork, None)

    def orks(self, orkum: str) -> list[str]:
        return [id for id, sheet in self.sheets.items() if sheet.orkum == orkum]

    def item(self, id: str) -> Item:
        if id not in self.items:
            raise Refused("That item is not in the campaign.", "item")
        return self.items[id]

    def held_by(self, character: str) -> list[Item]:
        return [each for each in self.items.values() if each.holder == character]

    def tale(self, state: State, run: int) -> Tale:
        """The tale of a run, to read. The last run and this one have a tale even before a deed is jotted."""
        last = state.last_run
        if run in self.tales:
            tale = self.tales[run]
        elif run > self.latest_told and (run >= state.run or (last and run == last.number)):
            tale = Tale(run)
        else:
            raise Refused(f"The tale of run {run} is over. Undo its close in the ledger to go on with it.", "run")
        if tale.played is not None or run >= state.run:
            return tale
        # A deed that is redone long after its run has no attendance to go by, except its own.
        present = last.present if last and last.number == run else [each.character for each in tale.deeds.values()]
        return Tale(run, tuple(id for id in dict.fromkeys(present) if not state.characters[id].npc), tale.deeds)

    @classmethod
    def open_tale(cls, state: State, run: int) -> Tale:
        """The tale, for an event to write on."""
        game = cls.of(state)
        tale = game.tales[run] = game.tale(state, run)
        return tale

    def debts(self, state: State) -> list[str]:
        balances = [
            *((each.title, each.ep, "EP") for each in self.orkums.values()),
            *((each.name, each.fana, "Fana") for each in self.items.values()),
            *((state.name_of(id), each.trouble, "Trouble") for id, each in self.sheets.items()),
            *((state.name_of(id), each.bonus, "bonus points") for id, each in self.sheets.items()),
        ]
        return [f"{who} has {amount:,} {unit}" for who, amount, unit in balances if amount < 0]

    def renumber_run(self, before: int, after: int) -> None:
        if tale := self.tales.pop(before, None):
            tale.run, self.tales[after] = after, tale
        for bearer in (*self.sheets.values(), *self.items.values()):
            bearer.raised |= {trait: after for trait, run in bearer.raised.items() if run == before}

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        """A player sees their own Orkums whole. Everyone sees EP, Trouble, Talas, who holds what, and what is told."""
        own = {self.sheets[id].orkum for id in actor.characters if id in self.sheets}
        sheets = {
            id: sheet if sheet.orkum in own else _in_public(sheet) for id, sheet in self.sheets.items() if id in visible
        }
        items = {
            id: item if sheets[item.holder].orkum in own else Item(id, item.name, item.holder, item.spear, item.awake)
            for id, item in self.items.items()
            if item.holder in sheets
        }
        return type(self)(
            sheets,
            self.rules,
            {each.orkum: self.orkums[each.orkum] for each in sheets.values() if each.orkum in self.orkums},
            items,
            {run: tale.in_public(visible) for run, tale in self.tales.items() if tale.teller},
            self.told and self.told.in_public(visible),
            self.latest_told,
        )


def _in_public(sheet: Sheet) -> Sheet:
    return Sheet(orkum=sheet.orkum, virtues=OrkFudge.blank().virtues, zhoosha=sheet.zhoosha, trouble=sheet.trouble)
