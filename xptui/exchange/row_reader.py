"""One character's cells, read by the role of each column."""

import re
from functools import lru_cache
from typing import Any

from xptui.common import text
from xptui.common.refusal import Refused, require
from xptui.core.party import Details, EditCharacter, NotImported
from xptui.core.sheet_edits import FACT, MAX_CELLS
from xptui.core.sheet_form import Cell, SheetForm
from xptui.exchange import headers
from xptui.exchange.headers import FLAGS
from xptui.exchange.layout import Table
from xptui.exchange.roles import HEADING, SKILL, SKIP, STAT, Role, reads
from xptui.exchange.values import as_fact, as_sheet_value, as_text

MAX_PROBLEMS = 2000

_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
_READERS = {STAT: as_sheet_value, SKILL: as_sheet_value, FACT: as_fact}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class RowReader:
    def __init__(self, form: SheetForm[Any], table: Table, roles: list[Role]) -> None:
        self._form, self._table = form, table
        self._width = max(len(roles), min(len(row) for _, row in table.rows))
        self._columns = [
            (place, role, self._identity(role)) for place, role in enumerate(roles) if role.kind not in (SKIP, HEADING)
        ]
        self._tidy = lru_cache(4096)(form.tidy)
        self._names: dict[str, int] = {}
        self.problems: list[str] = []

    def read(self, number: int, row: list[str]) -> EditCharacter:
        table = self._table
        if any(map(str.strip, row[len(table.headers) :])) or len(row) > self._width:
            self._problem(
                f"Row {number} has {len(row)} cells, and the header {len(table.headers)}. "
                "Put quotation marks round any cell that holds the separator."
            )
            return EditCharacter(None)
        details: dict[str, Any] = {}
        facts: dict[str, str] = {}
        cells: dict[tuple[str, str], Cell] = {}
        filled: dict[tuple[str, str], int] = {}
        for place, role, identity in self._columns:
            try:
                value = _READERS.get(role.kind, as_text)(row[place] if place < len(row) else "")
                if role.kind == "note" and details.get("note"):
                    value = "; ".join(filter(None, (details["note"], value)))
                elif value and filled.setdefault(identity, place) != place:
                    raise Refused(f"The same is given in {table.header_at(filled[identity])}. Keep one of them.")
                if identity in filled and not value:
                    continue
                if role.kind == FACT:
                    facts[text.name(role.cell.name, "fact's label")] = value
                elif role.kind not in (STAT, SKILL):
                    details[role.kind] = self._detail(role.kind, value, number)
                elif value or role.cell.name:
                    cells[identity] = self._cell(role.cell, value)
            except Refused as refusal:
                header = table.headers[place][:80]
                self._problem(f"{table.cell_at(number, place)}{header and f' ({header})'}: {refusal}")
        if (traits := sum(kind == SKILL for kind, _ in filled)) > MAX_CELLS:
            who = table.character_at(number)
            self._problem(f"There are {traits:,} {self._form.trait}s in {who}. A sheet holds at most {MAX_CELLS}.")
        sheets = {self._form.state_type.key: tuple(cells.values())} if cells else {}
        return EditCharacter(None, Details(**details), sheets, facts)

    def _identity(self, role: Role) -> tuple[str, str]:
        """Two columns that are filled for one character may not share this."""
        if role.kind == SKILL:
            return SKILL, self._form.identity(role.cell)
        return role.kind, text.fold(role.cell.name) if role.kind in (STAT, FACT) else ""

    def _detail(self, key: str, value: str, number: int) -> str | bool:
        if key in FLAGS:
            require(text.fold(value) in _YES + _NO, f"Use yes or no, not {text.quoted(value)}.")
            return text.fold(value) in _YES
        if key == "name":
            require(value, f"There is no name. Give one, or delete {self._table.character_at(number)}.")
            first = self._names.setdefault(text.fold(text.name(value)), number)
            require(first == number, f"{value} is in {self._table.character_at(first)} too. Keep one of them.")
        return text.name(value, "player's name") if key == "player" and value else value

    def _cell(self, header: Cell, value: str) -> Cell:
        cell = Cell(header.name, value, header.detail)
        if value:
            require(header.name, f"{text.quoted(value)} has no header. Give it one, or {headers.SKIP} to skip it.")
            if _DATE.match(value) and not reads(self._form, header, value):
                raise Refused(f"The spreadsheet made this a date, {value}. Format it as text, and type it again.")
            self._tidy(cell)
        return cell

    def _problem(self, problem: str) -> None:
        self.problems.append(problem)
        if len(self.problems) == MAX_PROBLEMS:
            raise NotImported([*self.problems, "There may be more: the reading stopped there."])
