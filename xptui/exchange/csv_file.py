"""CSV as spreadsheets and people save it, and as a spreadsheet should be given it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from xptui.common.refusal import Refused, require
from xptui.common.text import quoted
from xptui.exchange.grid import MAX_TITLE_ROWS, Row, filled_rows

ASSUMED_ENCODING = "cp1252"
ENCODINGS = {
    "cp1252": "Windows-1252, Western European",
    "cp1250": "Windows-1250, Central European",
    "cp1251": "Windows-1251, Cyrillic",
    "cp1253": "Windows-1253, Greek",
    "cp1254": "Windows-1254, Turkish",
    "cp1257": "Windows-1257, Baltic",
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS, Japanese",
    "gb18030": "GB 18030, Chinese",
    "cp949": "Windows-949, Korean",
}
"""What the app offers for a file that is not UTF-8."""

_SEPARATORS = ",;\t"
_SAMPLED_CELLS = 200
_ACTIVE = r"'*[=+\-@]"
"""What a spreadsheet would take for a formula, behind any number of the apostrophes that guard against that."""


def decoded(data: bytes, encoding: str | None) -> tuple[str, bool]:
    """The text, and whether `ASSUMED_ENCODING` had to be assumed."""
    marked = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding or marked), False
    except LookupError:
        raise Refused(f"There is no encoding {quoted(encoding or '')}. Use one such as utf-8 or cp1250.") from None
    except UnicodeError:
        require(not encoding, f"The file is not text in {encoding}.", "encoding")
    try:
        return data.decode(ASSUMED_ENCODING), True
    except UnicodeError:
        raise Refused("The file is not text in UTF-8 or Windows-1252. Give its encoding.", "encoding") from None


def read_csv(text: str, is_header: Callable[[str], bool]) -> list[Row]:
    """The separator is the one that shows the most known headers. Commas in names and numbers mislead a sniffer."""
    require(text.count("\0") * 4 < len(text), "The file is not text in UTF-8. Give its encoding.", "encoding")
    lines = io.StringIO(text, newline="")
    head = list(islice(lines, MAX_TITLE_ROWS + 1))
    cells = {each: [line.split(each, _SAMPLED_CELLS) for line in head] for each in _SEPARATORS}
    known = {each: [sum(is_header(cell.strip(' "\r\n')) for cell in row) for row in cells[each]] for each in cells}
    separator = max(_SEPARATORS, key=lambda each: (sum(known[each]), sum(map(len, cells[each]))))
    title = next((place for place, found in enumerate(known[separator]) if found), 0)
    lines.seek(0)
    return filled_rows(_rows(lines, separator, title))


def _rows(lines: Iterator[str], separator: str, title: int) -> Iterator[list[str]]:
    """The first `title` lines may hold a stray quotation mark."""
    number = 0
    try:
        for part, strict in (*(([line], False) for line in islice(lines, title)), (lines, True)):
            for row in csv.reader(part, delimiter=separator, skipinitialspace=True, strict=strict):
                number += 1
                yield row
    except csv.Error as error:
        raise Refused(
            f"Row {number + 1} cannot be read: {error}. Look there for a stray quotation mark or an overlong cell."
        ) from None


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
