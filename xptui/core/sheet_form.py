"""A sheet as cells of text. The editor, the import and the CSV export all go through this one form."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, Self

from msgspec import Struct, structs

from xptui.common.numbers import MAX_NUMBER, whole
from xptui.common.refusal import Refused
from xptui.common.text import fold
from xptui.core.state import SheetT, State, SystemState


class Cell(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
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

    @classmethod
    def number(cls, key: str, header: str, hint: str, *aliases: str, low: int = 0, high: int = MAX_NUMBER) -> Self:
        """One that holds a whole number."""
        return cls(key, header, partial(whole, what=header, low=low, high=high), aliases=aliases, hint=hint)


class SheetForm(Generic[SheetT]):
    """Known headers are stats. Any other is a trait, such as a skill, which the system's subclass handles.

    Cells are saved in the ledger as `tidy` leaves them, so what it has once returned must always be read.
    """

    state_type: type[SystemState[SheetT]]
    stats: tuple[Stat, ...]
    trait: str = "skill"
    example: Cell
    """A typical trait, shown as a prompt and in an empty export."""
    trait_hint: str
    """What the value and the details of a trait may be."""

    def at(self, state: State) -> Self:
        """The form as one campaign has it, for a system whose house rules can rename a stat."""
        return self

    def traits(self, state: State, character: str) -> Iterable[Cell]:
        """The character's traits, tidy and with their ids."""
        raise NotImplementedError

    def tidy_trait(self, cell: Cell, old: Cell | None) -> Cell:
        """The cell as `traits` would give it, or raise `Refused`. What it leaves unsaid is taken from `old`."""
        raise NotImplementedError

    def write_trait(self, state: State, character: str, cell: Cell) -> None:
        """Add or replace the trait with this tidy cell's id."""
        raise NotImplementedError

    def erase_trait(self, state: State, character: str, id: str) -> None:
        """Remove a trait, or raise `Refused` if something still needs it."""
        raise NotImplementedError

    def identity(self, cell: Cell) -> str:
        """Two traits of one sheet may not share this, and an import finds the trait to update by it."""
        return fold(cell.name)

    def check(self, state: State, character: str) -> None:
        """Raise `Refused` if the sheet as a whole makes no sense, after an edit."""

    def stat_for(self, cell: Cell) -> Stat | None:
        return self._stats.get(_squeezed(cell.header))

    def cells(self, state: State, character: str) -> list[Cell]:
        """Every stat, filled in or not, then the traits."""
        sheet = self.state_type.of(state).sheet(character)
        stats = [self._stat_cell(stat, getattr(sheet, stat.key)) for stat in self.stats]
        return [*stats, *self.traits(state, character)]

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

    def write(self, state: State, character: str, cell: Cell) -> None:
        sheet = self.state_type.open(state, character)
        if stat := self._stats_by_key.get(cell.id):
            setattr(sheet, stat.key, self._stat_value(stat, cell))
        else:
            self.write_trait(state, character, cell)

    def _stat_value(self, stat: Stat, cell: Cell) -> Any:
        return stat.read(cell.value) if cell.value else getattr(self.state_type.blank(), stat.key)

    def _stat_cell(self, stat: Stat, value: Any) -> Cell:
        return Cell(stat.header, "" if value is None else stat.show(value), id=stat.key)

    @cached_property
    def _stats(self) -> dict[str, Stat]:
        return {_squeezed(header): stat for stat in self.stats for header in (stat.header, *stat.aliases)}

    @cached_property
    def _stats_by_key(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.stats}


def split_brackets(text: str) -> tuple[str, str]:
    """`Karate (physical 6)` as `Karate` and `physical 6`."""
    head, bracket, tail = text.strip().rpartition("(")
    if bracket and head.strip() and tail.endswith(")"):
        return head.strip(), tail[:-1].strip()
    return text.strip(), ""


def _squeezed(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))
