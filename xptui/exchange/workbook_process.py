"""Reads a workbook from standard input, and answers in lines of JSON. `workbook.py` says why it is a process.

The first line lists the sheets, and each further line holds the rows of one. A string in place of a list is a refusal.
Any other failure just ends the answers.
"""

import datetime
import faulthandler
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineSheet, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from xptui.common.refusal import Refused, require
from xptui.exchange.grid import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, filled_rows

MAX_UNPACKED = 50_000_000
"""A workbook's XML is about five times as long as the same cells in CSV."""
MAX_MEMORY = 400 << 20
MAX_SECONDS = 20

_PASSWORD = "The workbook is protected by a password. Save a copy without one, and import that."
# Given bytes, calamine tries each format in turn, and does not say that one of them asked for a password.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MANIFEST = "META-INF/manifest.xml"
_XLS_PASSWORD = re.compile(rb"\x09\x08\x10\x00\x00\x06\x05\x00.{12}(?:\x86\x00\x00\x00)?\x2f\x00", re.DOTALL)
"""The record that begins an .xls workbook, then the one that says how it is encrypted."""


def _answers(data: bytes, first: int) -> Iterator[object]:
    if data.startswith(b"PK"):
        from zipfile import ZipFile

        archive = ZipFile(io.BytesIO(data))
        unpacked = sum(part.file_size for part in archive.infolist())
        require(unpacked <= MAX_UNPACKED, f"Unpacked, the workbook is larger than {MAX_UNPACKED // 10**6} MB.")
        require(_MANIFEST not in archive.namelist() or b"encryption-data" not in archive.read(_MANIFEST), _PASSWORD)
    else:
        require(_ENCRYPTED not in data and not _XLS_PASSWORD.search(data), _PASSWORD)
    book = load_workbook(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    yield [each.name for each in sheets]
    for each in sheets[first:]:
        try:
            yield _rows(book.get_sheet_by_name(each.name, load_merged_cells=False))
        except Refused as refusal:
            yield str(refusal)


def _rows(sheet: CalamineSheet) -> list[Row]:
    height, width = (last + 1 for last in sheet.end or (0, 0))
    for size, most, what in ((height, MAX_ROWS, "rows"), (width, MAX_COLUMNS, "columns")):
        require(size <= most, f"It has more than {most:,} {what}.")
    require(height * width <= MAX_CELLS, f"It has more than {MAX_CELLS:,} cells.")
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    require(sum(sum(map(len, row)) for row in rows) <= MAX_BYTES, f"Its text is larger than {MAX_BYTES // 10**6} MB.")
    return filled_rows(rows)


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return "yes" if value else "no"
        case float():
            # A spreadsheet shows 15 digits, so 3.6 + 0.1 is 3.7 there too.
            return f"{value:.15g}"
        case CellError():
            return value.value
        case datetime.datetime():
            return value.isoformat(" ", "minutes")
    return str(value)


def _limit_self() -> None:
    faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def main() -> None:
    data = sys.stdin.buffer.read()
    _limit_self()
    try:
        for answer in _answers(data, int(sys.argv[1])):
            print(json.dumps(answer), flush=True)
    except Refused as refusal:
        print(json.dumps(str(refusal)))


if __name__ == "__main__":
    main()
