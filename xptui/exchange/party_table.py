"""The party's sheets in one system as a table, which imports back to the same sheets."""

import re
from collections.abc import Hashable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec import structs

from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import FACT
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State
from xptui.exchange.csv_file import csv_lines, guarded
from xptui.exchange.headers import DETAILS, FLAGS
from xptui.exchange.roles import SKILL, Roles

T = TypeVar("T", bound=Hashable)

NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")

_FIRST = ("name", "player")


class PartyTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    on_sheet: range
    """The columns of the stats and traits."""


def party_table(state: State, key: str) -> PartyTable:
    """A row for each character. With no one in the party it is a template."""
    form, characters = SYSTEMS(key).form.at(state), list(state.characters.values())
    last = [name for name in DETAILS if name not in _FIRST and any(getattr(c, name) for c in characters)]
    stats = len(form.stats)
    sheets = [form.cells(state, each.id) for each in characters]
    traits = [{(cell.name, cell.detail): cell.value for cell in sheet[stats:]} for sheet in sheets]
    order = _in_order(traits) or [(form.example.name, form.example.detail)]
    extras = [{cell.header: cell.value for cell in form.extra_cells(state, c.id) if cell.value} for c in characters]
    held = _in_order(extras)
    facts = _in_order(each.facts for each in characters)
    # A header must be read rightly by this campaign, and by a new one that knows none of its skills and facts.
    readers = [Roles(form, each) for each in (state, structs.replace(state, characters={}))]
    header = [
        *(DETAILS[name][0] for name in _FIRST),
        *(stat.header for stat in form.stats),
        *(trait_header(Cell(name, "", detail), readers) for name, detail in order),
        *held,
        *(_fact_header(label, [each.facts.get(label, "") for each in characters], readers) for label in facts),
        *(DETAILS[name][0] for name in last),
    ]
    rows = [
        [
            *(_detail(character, name) for name in _FIRST),
            *(cell.value for cell in sheet[:stats]),
            *(values.get(trait, "") for trait in order),
            *(extra.get(header, "") for header in held),
            *(character.facts.get(label, "") for label in facts),
            *(_detail(character, name) for name in last),
        ]
        for character, sheet, values, extra in zip(characters, sheets, traits, extras, strict=True)
    ]
    return PartyTable(header, rows, range(len(_FIRST), len(_FIRST) + stats + len(order)))


def party_csv(state: State, key: str) -> Iterator[str]:
    header, rows, _ = party_table(state, key)
    yield from csv_lines([header])
    yield from csv_lines([each if not each or NUMBER.fullmatch(each) else guarded(each) for each in r] for r in rows)


def trait_header(cell: Cell, readers: list[Roles]) -> str:
    """A header that is read back as this very trait, even one named `Player`, `Gold`, `#1` or `Lore (mental)`."""
    headers = (cell.header, f"'{cell.header}", f"{cell.header} ()", f"'{cell.header} ()")
    return next((each for each in headers if _is_read_as(each, [], SKILL, cell, readers)), headers[1])


def _fact_header(label: str, values: list[str], readers: list[Roles]) -> str:
    headers = (label, f"{label} ({FACT})", f"'{label} ({FACT})")
    return next((each for each in headers if _is_read_as(each, values, FACT, Cell(label), readers)), headers[-1])


def _is_read_as(header: str, values: list[str], kind: str, cell: Cell, readers: list[Roles]) -> bool:
    return guarded(header) == header and all(each.of(header, values)[:2] == (kind, cell) for each in readers)


def _detail(character: Character, name: str) -> str:
    value = getattr(character, name)
    return ("yes" if value else "") if name in FLAGS else str(value)


def _in_order(sheets: Iterable[Iterable[T]]) -> list[T]:
    """Every item once, and in the order of every sheet if they agree on one."""
    before: dict[T, dict[T, None]] = {}
    for sheet in sheets:
        before.update({item: {} for item in sheet if item not in before})
        for earlier, later in pairwise(sheet):
            before[later][earlier] = None
    try:
        return list(TopologicalSorter(before).static_order())
    except CycleError:
        return list(before)
