"""A sheet as cells of text. The editor, the import and the CSV export all go through this one form."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, Generic, NamedTuple, Self, get_type_hints

from msgspec import Struct, structs

from xptui.common.numbers import MAX_NUMBER, whole
from xptui.common.plain import from_plain
from xptui.common.refusal import Refused
from xptui.common.signed import Change, changed_by
from xptui.common.text import fold
from xptui.core.state import SheetT, State, SystemState

Fields = dict[str, Any]
"""What a cell says, by the names of a trait's fields. A stat has one field, `value`."""


class Cell(Struct, frozen=True, gc=False, omit_defaults=True):
    """`Karate`, `3.7`, `physical 6`. An empty value means "does not have it"."""

    name: str
    value: str = ""
    detail: str = ""
    id: str = ""
    """Of the stat or trait, once that is known. It survives a change of name."""

    @property
    def header(self) -> str:
        return f"{self.name} ({self.detail})" if self.detail else self.name


class Stat(NamedTuple):
    """A cell that every sheet of a system has room for. It fills the sheet's attribute `key`."""

    key: str
    header: str
    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    aliases: tuple[str, ...] = ()
    hint: str = ""
    change: Change = changed_by
    """What a signed number typed in the editor does to it."""

    @classmethod
    def number(cls, key: str, header: str, hint: str, *aliases: str, low: int = 0, high: int = MAX_NUMBER) -> Self:
        """One that holds a whole number."""
        return cls(key, header, partial(whole, what=header, low=low, high=high), aliases=aliases, hint=hint)


class SheetForm(Generic[SheetT]):
    """Known headers are stats. Any other is a trait, such as a skill, which the system's subclass handles.

    The ledger holds a stat's `key` and a trait's `trait_fields`, and never the text of a cell.
    """

    state_type: type[SystemState[SheetT]]
    stats: tuple[Stat, ...]
    trait_type: type[Struct]
    """It has an `id` and a `name`."""
    trait_fields: tuple[str, ...]
    """Those that a cell holds. An edit leaves the others alone."""
    trait: str = "skill"
    example: Cell
    """A typical trait, shown as a prompt and in an empty export."""
    trait_hint: str
    """What the value and the details of a trait may be."""
    values_add_up = True
    """Whether the values of two traits that are merged can be added."""
    other_stats: tuple[str, ...] = ()
    """Those of its game that advancement does not use. An import keeps them as facts."""
    worked_out: ClassVar[Mapping[str, str]] = {}
    """Figures that follow from a stat, each with its header. An import skips one whose stat has a column too."""
    extras: tuple[Stat, ...] = ()
    """Cells of an export for what a character has beside the sheet. An import calls `System.write_extras`."""

    def at(self, state: State) -> Self:
        """The form as one campaign has it, for a system whose house rules can rename a stat."""
        return self

    def traits_on(self, sheet: SheetT) -> dict[str, Any]:
        """Where a sheet keeps its traits, by id."""
        raise NotImplementedError

    def read_trait(self, cell: Cell) -> Any:
        """The trait that a cell describes, or raise `Refused`."""
        raise NotImplementedError

    def show_trait(self, trait: Any) -> Cell:
        raise NotImplementedError

    def shown(self, value: str) -> str:
        """The exact value in a cell, as it is put to someone who only reads it."""
        return value

    def traits(self, state: State, character: str) -> Iterable[Cell]:
        """The character's traits, tidy and with their ids."""
        return map(self.at(state).show_trait, self.traits_on(self.state_type.of(state).sheet(character)).values())

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        """The cell as `traits` would give it, or raise `Refused`. What it leaves unsaid is taken from `old`."""
        return self.show_trait(self.read_trait(cell))

    def erase_trait(self, state: State, character: str, id: str) -> None:
        """Remove a trait, or raise `Refused` if something still needs it."""
        del self.traits_on(self.state_type.open(state, character))[id]

    def merged(self, gone: Any, kept: Any, add: bool) -> Any:
        """One trait for two that were meant as one, with their values added, or else with the higher."""
        raise Refused(f"These {self.trait}s cannot be merged.")

    def merge_traits(self, state: State, character: str, gone: str, kept: str, add: bool) -> None:
        traits = self.traits_on(self.state_type.open(state, character))
        traits[kept] = self.merged(traits[gone], traits[kept], add)
        self.erase_trait(state, character, gone)

    def identity(self, cell: Cell) -> str:
        """Two traits of one sheet may not share this, and an import finds the trait to update by it."""
        return fold(cell.name)

    def replayed_identity(self, trait: Any) -> str:
        """As much of `identity` as replay holds a sheet to. Saves rest on it, so it never gets stricter."""
        return str(trait.name.casefold())

    def stat_value(self, state: State, character: str, key: str) -> Any:
        return getattr(self.state_type.of(state).sheet(character), key)

    def set_stat(self, state: State, character: str, key: str, value: Any) -> None:
        setattr(self.state_type.open(state, character), key, value)

    def stat_types(self) -> dict[str, Any]:
        return get_type_hints(self.state_type.sheet_type, include_extras=True)

    def kind(self, words: str) -> str | None:
        """The details that these words give a trait, if they name a kind of trait."""
        return None

    def stat_for(self, cell: Cell) -> Stat | None:
        return self._stats.get(_squeezed(cell.header))

    def cells(self, state: State, character: str) -> list[Cell]:
        """Every stat, filled in or not, then the traits."""
        stats = [self._stat_cell(stat, self.stat_value(state, character, stat.key)) for stat in self.at(state).stats]
        return [*stats, *self.traits(state, character)]

    def extra_cells(self, state: State, character: str) -> list[Cell]:
        """One for each of `extras`."""
        return []

    def tidy(self, cell: Cell, old: Cell | None = None) -> Cell:
        stat = self.stat_for(cell)
        return self._stat_cell(stat, self._stat_value(stat, cell)) if stat else self.tidy_trait(cell, old)

    def corrected(self, old: Cell, typed: Cell) -> Cell:
        """A new number typed over a value keeps the notes in its brackets. Deleting only the brackets drops them."""
        number, notes = split_brackets(old.value)
        if notes and typed.value and typed.value != number and "(" not in typed.value:
            with suppress(Refused):
                return self.tidy(structs.replace(typed, value=f"{typed.value} ({notes})"))
        return typed

    def fields_on(self, state: State, character: str, id: str) -> Fields | None:
        """Of a stat, or of a trait if the sheet has it."""
        if id in self._stats_by_key:
            return {"value": self.stat_value(state, character, id)}
        trait = self.traits_on(self.state_type.of(state).sheet(character)).get(id)
        return trait and self._fields(trait)

    def fields_of(self, cell: Cell) -> Fields:
        """Of a tidy cell."""
        stat = self._stats_by_key.get(cell.id)
        return {"value": self._stat_value(stat, cell)} if stat else self._fields(self.read_trait(cell))

    def cell_of(self, id: str, fields: Fields) -> Cell:
        stat = self._stats_by_key.get(id)
        return self._stat_cell(stat, fields["value"]) if stat else self.show_trait(self.trait_type(id=id, **fields))

    def typed(self, id: str, plain: Fields) -> Fields:
        """Fields from the ledger, as the sheet holds them."""
        types = {"value": self._stat_types[id]} if id in self._stats_by_key else self._trait_types
        return {field: from_plain(value, types[field]) for field, value in plain.items()}

    def write(self, state: State, character: str, id: str, fields: Fields) -> None:
        """Set a stat, change some fields of a trait, or add one."""
        traits = self.traits_on(self.state_type.open(state, character))
        if id in self._stats_by_key:
            self.set_stat(state, character, id, fields["value"])
        else:
            traits[id] = structs.replace(traits[id], **fields) if id in traits else self.trait_type(id=id, **fields)

    def _fields(self, trait: Struct) -> Fields:
        return {field: getattr(trait, field) for field in self.trait_fields}

    def _stat_value(self, stat: Stat, cell: Cell) -> Any:
        return (
            stat.read(cell.value) if cell.value or stat in self.extras else getattr(self.state_type.blank(), stat.key)
        )

    def _stat_cell(self, stat: Stat, value: Any) -> Cell:
        return Cell(stat.header, "" if value is None else stat.show(value), id=stat.key)

    @cached_property
    def _stat_types(self) -> dict[str, Any]:
        return self.stat_types()

    @cached_property
    def _trait_types(self) -> dict[str, Any]:
        types = get_type_hints(self.trait_type, include_extras=True)
        return {field: types[field] for field in self.trait_fields}

    @cached_property
    def _stats(self) -> dict[str, Stat]:
        return {
            _squeezed(header): stat for stat in (*self.stats, *self.extras) for header in (stat.header, *stat.aliases)
        }

    @cached_property
    def _stats_by_key(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.stats}


def split_brackets(text: str) -> tuple[str, str]:
    """`Karate (physical 6)` as `Karate` and `physical 6`."""
    head, bracket, tail = text.strip().rpartition("(")
    if bracket and head.strip() and tail.endswith(")"):
        return head.strip(), tail[:-1].strip()
    return text.strip(), ""


@lru_cache(maxsize=4096)
def _squeezed(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))
