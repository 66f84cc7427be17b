"""Where the party is among a sheet's cells: a character to each row, or one to each column."""

from collections.abc import Callable, Container, Sequence
from itertools import zip_longest
from typing import NamedTuple

from xptui.common.refusal import Refused, require
from xptui.common.text import clean, fold, quoted
from xptui.exchange.grid import MAX_TITLE_ROWS, Row, column_letters
from xptui.exchange.headers import SKIP, TOTALS, KnownHeaders, detail_for

_FORM = (
    "This looks like a one-character form, with each label beside its value. An import takes a table, with a row "
    "or a column for each character. For a template, press E in the app, or run: "
    "xptui export CAMPAIGN --format csv --system S"
)


class Table(NamedTuple):
    """A party with a character to each row. If the sheet had one to each column, it has been turned."""

    headers: list[str]
    numbers: Sequence[int]
    """Of each header's column, or of its row if it was turned."""
    rows: list[Row]
    """Each with the number of the character's row, or of their column."""
    turned: bool
    remarks: list[str]

    def character_at(self, number: int) -> str:
        return f"column {column_letters(number - 1)}" if self.turned else f"row {number}"

    def header_at(self, place: int) -> str:
        number = self.numbers[place]
        return f"row {number}" if self.turned else f"column {column_letters(number - 1)}"

    def cell_at(self, number: int, place: int) -> str:
        row, column = (self.numbers[place], number) if self.turned else (number, self.numbers[place])
        return f"Row {row}, column {column_letters(column - 1)}"

    def values(self, place: int) -> list[str]:
        return [row[place] if place < len(row) else "" for _, row in self.rows]


def find_table(rows: list[Row], known: KnownHeaders, party: Container[str], turned: bool | None = None) -> Table:
    """`party` has the folded names that the campaign knows. Unless `turned` says, the known headers show the way."""
    rows = [row for row in rows if not (row[1][0].startswith("```") and not any(row[1][1:]))]
    require(rows, "There is nothing in it.")
    head = [cells for number, cells in rows[: MAX_TITLE_ROWS + 1]]
    top, left = _corner(head, known)
    across, down = head[top], [cells[left] for cells in head[top:] if left < len(cells) and _filled(cells) > 1]
    if _is_form(head, top, left, known):
        raise Refused(_FORM)
    if turned is None:
        headings = sum(known.is_heading(cells[left]) for cells in head[top:] if cells[left:] and _filled(cells) == 1)
        turned = _evidence(down, across, known, party) + headings > _evidence(across, down, known, party)
    table = _turned(rows, top, left, known) if turned else _upright(rows, top)
    require(table.rows, "There is a header, but no characters.")
    return _without_totals(table)


def _corner(head: list[list[str]], known: KnownHeaders) -> tuple[int, int]:
    """Where the headers meet the names. A title may hold `Name` too, but its row has fewer cells."""
    names = [(-_filled(row), top, left) for top, row in enumerate(head) for left in _places(row, known.is_name)]
    if names:
        return min(names)[1:]
    widest = max(map(_filled, head))
    in_row = [len(_places(row, known)) for row in head]
    in_column = [len(_places(column, known)) for column in zip_longest(*head, fillvalue="")]
    if max(in_column) > max(in_row):
        left = in_column.index(max(in_column))
        beside = [_filled(row[left + 1 :]) for row in head]
        return beside.index(max(beside)), left
    top = max(range(len(head)), key=lambda top: (in_row[top], _filled(head[top]) >= widest - 1))
    return top, next(place for place, cell in enumerate(head[top]) if cell.strip())


def _evidence(headers: Sequence[str], names: Sequence[str], known: KnownHeaders, party: Container[str]) -> int:
    """How much speaks for these being the headers, and those the names."""
    return sum(known(each) and not known.is_name(each) for each in headers) + sum(fold(n) in party for n in names)


def _is_form(head: list[list[str]], top: int, left: int, known: KnownHeaders) -> bool:
    """A form has labels in several rows and several columns, with the values between them."""

    def labels(row: list[str]) -> set[int]:
        return set(_places(row, lambda cell: cell.rstrip().endswith(":") or known(cell)))

    first = labels(head[top])
    if left not in first or left + 1 in first:
        return False
    others = (labels(row) for row in head[top + 1 :] if row[left:] and not known.is_name(row[left]))
    return any(left in each and len(each & first) > 1 for each in others)


def _upright(rows: list[Row], top: int) -> Table:
    headers = rows[top][1]
    return Table(list(map(clean, headers)), range(1, len(headers) + 1), rows[top + 1 :], False, [])


def _turned(rows: list[Row], top: int, left: int, known: KnownHeaders) -> Table:
    """Of what is above the names, only a row such as Player belongs to the party."""
    above = [(number, cells) for number, cells in rows[:top] if cells[left:] and known(cells[left])]
    kept = [*(row for row in above if not known.is_name(row[1][left]) and _filled(row[1]) > 1), *rows[top:]]
    columns = [list(each) for each in zip_longest(*(cells for _, cells in kept), fillvalue="")]
    # A heading may stand further left than the rows under it.
    headers = ["".join(row[: left + 1]) if _filled(row) == 1 else "".join(row[left : left + 1]) for _, row in kept]
    remarks = ["The characters are across the top, one to each column."]
    if any(_filled(row[:left]) for _, row in kept if _filled(row) > 1):
        remarks.append(f"What is left of column {column_letters(left)} was passed over.")
    characters = []
    for place, cells in enumerate(columns[left + 1 :], left + 1):
        name = clean(cells[kept.index(rows[top])])
        if name.startswith(SKIP) or detail_for(name) == "note":
            remarks.append(f"Column {column_letters(place)} was passed over: {quoted(name)} is not a character.")
        elif _filled(cells):
            characters.append((place + 1, cells))
    return Table(list(map(clean, headers)), [number for number, _ in kept], characters, True, remarks)


def _without_totals(table: Table) -> Table:
    number, last = table.rows[-1]
    words = [fold(cell).rstrip(":") for cell in last if any(map(str.isalpha, cell))]
    if len(table.rows) > 1 and len(words) == 1 and words[0] in TOTALS:
        remark = f"The totals in {table.character_at(number)} were passed over."
        return table._replace(rows=table.rows[:-1], remarks=[*table.remarks, remark])
    return table


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _places(cells: Sequence[str], test: Callable[[str], bool]) -> list[int]:
    return [place for place, cell in enumerate(cells) if cell and test(cell)]
