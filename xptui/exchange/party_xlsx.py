"""The party as a workbook with a sheet for each system. Each imports back to the same sheets."""

import io
import re
from collections.abc import Iterable

from xlsxwriter import Workbook

from xptui.common.refusal import require
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.exchange.csv_file import guarded
from xptui.exchange.party_table import NUMBER, party_table

_NARROWEST, _WIDEST = 6, 30
_MOST_COLUMNS = 16_384
_RANK = re.compile(r"[0-9]{1,3}\.[0-9]")


def party_xlsx(state: State, keys: Iterable[str]) -> bytes:
    """The systems in play come first, since an import takes the first sheet."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        # In a cell formatted as text, what is typed over 12/24 does not become a date either.
        text = book.add_format({"num_format": "@"})
        tenths = book.add_format({"num_format": "0.0"})
        for key in sorted(keys, key=lambda key: not state.in_play(key)):
            sheet = book.add_worksheet(SYSTEMS(key).title)
            header, rows, on_sheet = party_table(state, key)
            # XlsxWriter would leave the rest out without a word.
            require(len(header) <= _MOST_COLUMNS, f"A workbook holds {_MOST_COLUMNS:,} columns. Export this as CSV.")
            sheet.freeze_panes(1, 1)
            for place, column in enumerate(zip(header, *rows, strict=True)):
                sheet.set_column(place, place, min(_WIDEST, max(_NARROWEST, *map(len, column))) + 2)
                sheet.write_string(0, place, column[0], bold)
                for row, cell in enumerate(column[1:], 1):
                    if place in on_sheet and _RANK.fullmatch(cell):
                        sheet.write_number(row, place, float(cell), tenths)
                    elif _is_number(cell):
                        sheet.write_number(row, place, float(cell))
                    elif cell:
                        sheet.write_string(row, place, guarded(cell) if cell[0] == "'" else cell, text)
    return file.getvalue()


def _is_number(cell: str) -> bool:
    """One that comes back as it is written, which `007` would not."""
    return bool(NUMBER.fullmatch(cell)) and f"{float(cell):.15g}" == cell
