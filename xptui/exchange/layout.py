"""Where the party is among a sheet's cells: a character to each row, or one to each column."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from xptui.common.refusal import Refused, require
from xptui.common.text import clean, fold
from xptui.exchange.grid import MAX_TITLE_ROWS, Row, column_letters
from xptui.exchange.headers import ROW_NUMBERS, SKIP, TOTALS, KnownHeaders, detail_for

_FORM = (
    "This looks like a one-character form, with each label beside its value. An import takes a table, with a row "
    "or a column for each character. For a template, press E in the app, or run: "
    "xptui export CAMPAIGN --format csv --system S"
)

_KINDS = ("kind", "type", "category", "virtue")


class Table(NamedTuple):
    """A party with a character to each row. If the sheet had one to each column, it has been turned."""

    headers: list[str]
    numbers: Sequence[int]
    """Of each header's column, or of its row if it was turned."""
    rows: list[Row]
    """Each with the number of the character's row, or of their column."""
    turned: bool
    remarks: list[str]
    headings: Mapping[int, str] = {}
    """By place, those in the row above the headers. Each reaches as far as the next."""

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
    table = _turned(rows, top, left, known) if turned else _upright(rows, top, known)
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


def _upright(rows: list[Row], top: int, known: KnownHeaders) -> Table:
    headers, above = rows[top][1], rows[top - 1][1] if top else []
    # A title starts in the first column, and a heading over some of the columns does not.
    headings = {at: above[at] for at in _places(above, str.strip)} if any(map(known.is_heading, above[1:])) else {}
    return Table(list(map(clean, headers)), range(1, len(headers) + 1), rows[top + 1 :], False, [], headings)


def _turned(rows: list[Row], top: int, left: int, known: KnownHeaders) -> Table:
    """Of what is above the names, only a row such as Player belongs to the party."""
    above = [(number, cells) for number, cells in rows[:top] if cells[left:] and known(cells[left])]
    above = [(number, cells) for number, cells in above if not known.is_name(cells[left]) and _filled(cells) > 1]
    kept = [*above, rows[top], *_with_headings_in_place(rows[top + 1 :], left, known)]
    columns = [list(each) for each in zip_longest(*(cells for _, cells in kept), fillvalue="")]
    characters, remarks = [], ["The characters are across the top, one to each column."]
    headers = list(map(clean, columns[left]))
    for place, cells in enumerate(columns):
        name = clean(cells[len(above)])
        if place == left or not _filled(cells):
            continue
        kinds = [each for each in cells[len(above) + 1 :] if each.strip()]
        if fold(name) in _KINDS and all(map(known.is_heading, kinds)):
            for at in _places(cells, known.is_heading):
                headers[at] += f" ({clean(cells[at])})"
            remarks.append(f"Column {column_letters(place)} was taken for the kind of each row.")
            continue
        unnumbered = place < left and not (name and any(map(str.isdigit, "".join(cells))))
        if unnumbered or name.startswith(SKIP) or detail_for(name) == "note" or ROW_NUMBERS.fullmatch(fold(name)):
            remarks.append(f"Column {column_letters(place)} was passed over: it holds no character.")
        else:
            characters.append((place + 1, cells))
    return Table(headers, [number for number, _ in kept], characters, True, remarks)


def _with_headings_in_place(rows: list[Row], left: int, known: KnownHeaders) -> Iterator[Row]:
    """A heading may stand left of the headers: alone, or beside the first or each of its rows."""
    last = ""
    for number, cells in rows:
        aside = " ".join(cells[:left]).strip()
        if _filled(cells[:left]) == 1 and known.is_heading(aside):
            if aside != last:
                yield number, [""] * left + [last := aside]
            cells = [""] * left + cells[left:]
        yield number, cells


def _without_totals(table: Table) -> Table:
    number, last = table.rows[-1]
    words = [fold(cell).rstrip(":") for cell in last if any(map(str.isalpha, cell))]
    if len(table.rows) > 1 and len(words) == 1 and words[0] in TOTALS:
        remark = f"The totals in {table.character_at(number)} were passed over."
        return table._replace(rows=table.rows[:-1], remarks=[*table.remarks, remark])
    return table


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _places(cells: Sequence[str], test: Callable[[str], object]) -> list[int]:
    return [place for place, cell in enumerate(cells) if cell and test(cell)]
