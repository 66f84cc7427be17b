"""CSV as spreadsheets and people save it, and as a spreadsheet should be given it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from xptui.common.refusal import Refused, require

MAX_BYTES = 10_000_000
MAX_ROWS = 100_000
"""Empty ones included."""
MAX_COLUMNS = 2000
MAX_CELLS = 1_000_000
MAX_TITLE_ROWS = 100

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = ",;\t"
_ACTIVE = r"'*[=+\-@]"
"""What a spreadsheet would take for a formula, behind any number of the apostrophes that guard against that."""

Row = tuple[int, list[str]]
"""With its number, as a spreadsheet shows it."""


def read_table(data: bytes, key: str) -> list[Row]:
    """The rows that hold anything, from the header on. The header is the row with a cell that matches `key`."""
    lines = io.StringIO(_decoded(data), newline="")
    place, delimiter = _header(list(islice(lines, MAX_TITLE_ROWS + 1)), key)
    lines.seek(0)
    reader = csv.reader(islice(lines, place, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, number, cells = [], place, 0
    try:
        for number, row in enumerate(reader, place + 1):
            require(number <= MAX_ROWS, f"The file has more than {MAX_ROWS:,} rows.")
            if any(map(str.strip, row)):
                require(len(row) <= MAX_COLUMNS, f"Row {number} has more than {MAX_COLUMNS:,} columns.")
                rows.append((number, row))
                cells += max(len(row), len(rows[0][1]))
                require(cells <= MAX_CELLS, f"The file has more than {MAX_CELLS:,} cells.")
    except csv.Error as error:
        raise Refused(
            f"Row {number + 1} cannot be read: {error}. Look there for a stray quotation mark or an overlong cell."
        ) from None
    return rows


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    require(len(data) <= MAX_BYTES, f"The file is larger than {MAX_BYTES // 10**6} MB, which no party's is.")
    require(data.strip(), "The file is empty.")
    require(not data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")), "That is a workbook. Save it as CSV first.")
    # A roster is too unlike prose for the library's ranking, which takes a Chinese name in UTF-8 for Windows-1252.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    require(found, "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV in UTF-8.")
    return str(min(found, key=lambda each: _ENCODINGS.index(each.encoding)))


def _header(lines: list[str], key: str) -> tuple[int, str]:
    """The header's place among the lines, and its separator. A title may hold the key too, but has fewer cells."""
    pattern = rf'(?i)(^|[{_SEPARATORS}])[ "\xa0]{{0,40}}(?:{key})[ "\xa0]{{0,40}}([{_SEPARATORS}]|\r?$)'
    found = []
    for place, line in enumerate(lines):
        if cell := re.search(pattern, line):
            # Decimal commas and the commas in names mislead the sniffer, so it is shown only this one cell.
            delimiter = csv.Sniffer().sniff(f"{cell[1]}x{cell[2].strip(chr(13)) or cell[1] or ','}", _SEPARATORS)
            filled = sum(bool(each.strip('" \r\n')) for each in line.split(delimiter.delimiter, MAX_COLUMNS))
            found.append((-filled, place, delimiter.delimiter))
    require(found, "No row of the file has a Name column. The header needs one, as in: Name,Player,…")
    return min(found)[1:]


def column_letters(index: int) -> str:
    letters = chr(ord("A") + index % 26)
    return column_letters(index // 26 - 1) + letters if index >= 26 else letters


def guarded(text: str) -> str:
    """Text that a spreadsheet shows as it is, and does not run."""
    return f"'{text}" if re.match(_ACTIVE, text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and re.match(_ACTIVE, text) else text


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()
