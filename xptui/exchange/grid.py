"""The cells of one sheet as text, whatever kind of file they came from, and the limits on them."""

from collections.abc import Iterable

from xptui.common.refusal import require

MAX_BYTES = 10_000_000
MAX_ROWS = 100_000
"""Empty ones included."""
MAX_COLUMNS = 2000
MAX_CELLS = 1_000_000
MAX_TITLE_ROWS = 100

Row = tuple[int, list[str]]
"""With its number, as a spreadsheet shows it."""


def filled_rows(rows: Iterable[list[str]]) -> list[Row]:
    """Those that hold anything. It stops at the first that is past a limit."""
    kept, width = [], 0
    for number, row in enumerate(rows, 1):
        require(number <= MAX_ROWS, f"The file has more than {MAX_ROWS:,} rows.")
        if any(map(str.strip, row)):
            require(len(row) <= MAX_COLUMNS, f"Row {number} has more than {MAX_COLUMNS:,} columns.")
            kept.append((number, row))
            width = max(width, len(row))
            require(width * len(kept) <= MAX_CELLS, f"The file has more than {MAX_CELLS:,} cells.")
    return kept


def column_letters(index: int) -> str:
    letters = chr(ord("A") + index % 26)
    return column_letters(index // 26 - 1) + letters if index >= 26 else letters
