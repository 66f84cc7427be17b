"""The party's sheets in one system as CSV, which imports back to the same sheets."""

import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State
from xptui.exchange.columns import DETAILS, FLAGS, write_header
from xptui.exchange.spreadsheet import csv_lines, guarded

Trait = tuple[str, str]
"""A name and its details."""

_FIRST = ("name", "player")


def party_csv(state: State, key: str) -> Iterator[str]:
    """With no one in the party it is the header alone, as a template."""
    form, characters = SYSTEMS(key).form.at(state), list(state.characters.values())
    last = [name for name in DETAILS if name not in _FIRST and any(getattr(c, name) for c in characters)]
    stats = len(form.stats)
    sheets = [form.cells(state, each.id) for each in characters]
    traits = [{(cell.name, cell.detail): cell.value for cell in sheet[stats:]} for sheet in sheets]
    order = _in_order(traits) or [(form.example.name, form.example.detail)]
    header = [
        *(DETAILS[name][0] for name in _FIRST),
        *(stat.header for stat in form.stats),
        *(write_header(Cell(name, "", detail)) for name, detail in order),
        *(DETAILS[name][0] for name in last),
    ]
    rows = (
        [
            *(_detail(c, name) for name in _FIRST),
            *(_value(cell.value) for cell in sheet[:stats]),
            *(_value(values.get(trait, "")) for trait in order),
            *(_detail(c, name) for name in last),
        ]
        for c, sheet, values in zip(characters, sheets, traits, strict=True)
    )
    yield from csv_lines([header])
    yield from csv_lines(rows)


def _detail(character: Character, name: str) -> str:
    value = getattr(character, name)
    return ("yes" if value else "") if name in FLAGS else guarded(value)


def _value(text: str) -> str:
    return text if not text or re.fullmatch(r"-[\d.]+", text) else guarded(text)


def _in_order(sheets: Iterable[Iterable[Trait]]) -> list[Trait]:
    """Every trait once, and in the order of every sheet if they agree on one."""
    before: dict[Trait, dict[Trait, None]] = {}
    for sheet in sheets:
        before.update({trait: {} for trait in sheet if trait not in before})
        for earlier, later in pairwise(sheet):
            before[later][earlier] = None
    try:
        return list(TopologicalSorter(before).static_order())
    except CycleError:
        return list(before)
