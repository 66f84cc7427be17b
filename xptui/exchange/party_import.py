"""A party from a spreadsheet: one row for each character."""

import re
from decimal import Decimal
from typing import Any

from msgspec import Struct

from xptui.common import text
from xptui.common.refusal import Refused, require
from xptui.core.party import MAX_CHARACTERS, Details, EditCharacter, ImportParty, NotImported
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import MAX_CELLS
from xptui.core.sheet_form import Cell, SheetForm
from xptui.core.state import State
from xptui.exchange.columns import FLAGS, NAME, SKIP, Column, read_headers
from xptui.exchange.spreadsheet import Row, column_letters, read_table, unguarded

MAX_VALUES = 200_000
"""Cells that hold anything."""
MAX_PROBLEMS = 2000

_NOTHING = ("-", "–", "—", "n/a")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SCIENTIFIC = re.compile(r"-?\d(?:[.,](\d{1,15}))?[eE]([+-]\d\d?)")
_TOTALS = ("total", "totals", "sum", "average", "grand total")
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


class Reading(Struct, frozen=True):
    command: ImportParty
    remarks: tuple[str, ...]
    """What was passed over, or looks amiss."""


class PartyFile:
    def __init__(self, data: bytes, state: State) -> None:
        self._forms = {key: SYSTEMS(key).form.at(state) for key in state.systems}
        (self._header_row, self._headers), *self._rows = read_table(data, NAME)
        self._columns = read_headers(self._headers)
        require("name" in self._columns, f"Row {self._header_row} has no Name column of its own. Look at its quotes.")
        require(self._rows, "The file has a header, but no characters under it.")
        require(len(self._rows) <= MAX_CHARACTERS, f"A campaign holds {MAX_CHARACTERS:,} characters; this has more.")
        values = sum(len(row) - row.count("") for _, row in self._rows)
        require(values <= MAX_VALUES, f"One import takes {MAX_VALUES:,} values; this has {values:,}. Split the file.")

    def likeliest(self, otherwise: str) -> str:
        """The system that knows the most of the file's headers."""
        return max(self._forms, key=lambda key: (self._stats_of(key), key == otherwise))

    def read(self, key: str) -> Reading:
        """Raises `NotImported` with every cell that cannot be read."""
        require(key in self._forms, f"This campaign does not use {SYSTEMS(key).title}.")
        rows, remarks = self._characters()
        reader = _RowReader(self._forms[key], self._headers, self._columns, {len(row) for _, row in rows})
        edits = tuple(reader.read(number, row) for number, row in rows)
        if reader.problems:
            raise NotImported([*reader.problems, *reader.hints()])
        if not self._stats_of(key) and any(isinstance(each, Cell) for each in self._columns):
            remarks.append(f"No header names a stat of {SYSTEMS(key).title}. Is this the right system?")
        return Reading(ImportParty(edits, tuple(number for number, _ in rows)), tuple(remarks))

    def _stats_of(self, key: str) -> int:
        return sum(isinstance(each, Cell) and bool(self._forms[key].stat_for(each)) for each in self._columns)

    def _characters(self) -> tuple[list[Row], list[str]]:
        """The rows, less what closes a table: its totals, or the fence of a block copied from a chat."""
        rows = self._rows[:-1] if self._rows[-1][1] == ["```"] else self._rows
        if len(rows) > 1:
            number, last = rows[-1]
            words = [text.fold(cell).rstrip(":") for cell in last if any(map(str.isalpha, cell))]
            if len(words) == 1 and words[0] in _TOTALS:
                return rows[:-1], [f"Row {number} was passed over as a row of totals."]
        return rows, []


class _RowReader:
    def __init__(self, form: SheetForm[Any], headers: list[str], columns: list[Column], widths: set[int]) -> None:
        self._key, self._form = form.state_type.key, form
        self._headers, self._columns = headers, columns
        self._width = max(len(headers), min(widths, default=0))
        self._identities = [self._identity(column) for column in columns]
        self._names: dict[str, int] = {}
        self._read_in: set[int] = set()
        self._failed_in: set[int] = set()
        self.problems: list[str] = []

    def read(self, number: int, row: list[str]) -> EditCharacter:
        if any(map(str.strip, row[len(self._headers) :])) or len(row) > self._width:
            self._problem(
                f"Row {number} has {len(row)} cells, and the header {len(self._headers)}. "
                "Put quotation marks round any cell that holds the separator."
            )
            return EditCharacter(None)
        details: dict[str, Any] = {}
        cells: dict[object, Cell] = {}
        filled: dict[object, int] = {}
        for place, (column, identity) in enumerate(zip(self._columns, self._identities, strict=True)):
            if column is None:
                continue
            try:
                value = _value(row[place] if place < len(row) else "", isinstance(column, Cell))
                if column == "note" and details.get(column):
                    value = "; ".join(filter(None, (details[column], value)))
                elif value and filled.setdefault(identity, place) != place:
                    raise Refused(f"Column {column_letters(filled[identity])} already gives this. Keep one of them.")
                if identity in filled and not value:
                    continue
                if isinstance(column, str):
                    details[column] = self._detail(column, value, number)
                elif value or column.name:
                    cells[identity] = self._cell(column, value, place)
            except Refused as refusal:
                header = text.clean(self._headers[place][:80])
                self._problem(f"Row {number}, column {column_letters(place)}{header and f' ({header})'}: {refusal}")
        traits = sum(identity[0] == "trait" for identity in filled if isinstance(identity, tuple))
        if traits > MAX_CELLS:
            self._problem(f"Row {number} has {traits:,} {self._form.trait}s. A sheet holds at most {MAX_CELLS}.")
        return EditCharacter(None, Details(**details), {self._key: tuple(cells.values())} if cells else {})

    def hints(self) -> list[str]:
        if not (strange := sorted(self._failed_in - self._read_in)):
            return []
        named = text.listed(text.quoted(self._headers[place]) for place in strange[:6])
        return [
            f"Any header that is not a stat is read as a {self._form.trait}, as {named} "
            f"{'was' if len(strange) == 1 else 'were'}. To leave a column out, start its header with {SKIP}."
        ]

    def _identity(self, column: Column) -> object:
        """Two columns that are filled in one row may not share this."""
        if not isinstance(column, Cell):
            return column
        stat = self._form.stat_for(column)
        return ("stat", stat.key) if stat else ("trait", self._form.identity(column))

    def _detail(self, key: str, value: str, number: int) -> str | bool:
        if key in FLAGS:
            require(text.fold(value) in _YES + _NO, f"Use yes or no, not {text.quoted(value)}.")
            return text.fold(value) in _YES
        if key == "name":
            require(value, "There is no name. Give one, or delete the row.")
            first = self._names.setdefault(text.fold(text.name(value)), number)
            require(first == number, f"{value} is in row {first} too. Keep one row for each character.")
        return text.name(value, "player's name") if key == "player" and value else value

    def _cell(self, column: Cell, value: str, place: int) -> Cell:
        cell = Cell(column.name, value, column.detail)
        if value:
            require(column.name, f"{text.quoted(value)} has no header. Give the column one, or {SKIP} to skip it.")
            try:
                self._form.tidy(cell)
            except Refused:
                self._failed_in.update([] if self._form.stat_for(cell) else [place])
                raise
            self._read_in.add(place)
        return cell

    def _problem(self, problem: str) -> None:
        self.problems.append(problem)
        if len(self.problems) == MAX_PROBLEMS:
            raise NotImported([*self.problems, "There may be more: the reading stopped there.", *self.hints()])


def _value(cell: str, on_sheet: bool) -> str:
    if not cell:
        return ""
    require(len(cell) <= text.MAX_TEXT, f"A cell has at most {text.MAX_TEXT:,} characters; this has {len(cell):,}.")
    value = unguarded(text.clean(cell))
    if not on_sheet:
        return value
    return "" if value.lower() in _NOTHING else _in_full(value.translate(_FULL_WIDTH))


def _in_full(value: str) -> str:
    """A spreadsheet saves a number as it shows it, such as `5.10E+02`, and may have dropped digits for that."""
    if not (number := _SCIENTIFIC.fullmatch(value)):
        return value
    rounded = f"{text.quoted(value)} may have been rounded. Format the column as plain numbers, and save it again."
    require(int(number[2]) <= len(number[1] or ""), rounded)
    return f"{Decimal(value.replace(',', '.')).normalize():f}"
