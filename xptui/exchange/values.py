"""A cell's value, as spreadsheets and people write it."""

import re
from decimal import Decimal

from xptui.common import text
from xptui.common.refusal import require
from xptui.exchange.csv_file import unguarded

NOTHING = ("-", "–", "—", "n/a")
ERRORS = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|ERROR!|#+)")
"""What a spreadsheet shows for a formula that has failed."""

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SCIENTIFIC = re.compile(r"-?\d(?:[.,](\d{1,15}))?[eE]([+-]\d\d?)")


def as_text(cell: str) -> str:
    if not cell:
        return ""
    require(len(cell) <= text.MAX_TEXT, f"A cell has at most {text.MAX_TEXT:,} characters; this has {len(cell):,}.")
    return unguarded(text.clean(cell))


def as_fact(cell: str) -> str:
    value = as_text(cell)
    require(not ERRORS.fullmatch(value), f"{text.quoted(value)} is a spreadsheet's error, not a value.")
    return "" if cell.strip().lower() in NOTHING else value


def as_sheet_value(cell: str) -> str:
    value = as_text(cell)
    return "" if value.lower() in NOTHING else _in_full(value.translate(_FULL_WIDTH))


def _in_full(value: str) -> str:
    """A spreadsheet saves a number as it shows it, such as `5.10E+02`, and may have dropped digits for that."""
    if not (number := _SCIENTIFIC.fullmatch(value)):
        return value
    rounded = f"{text.quoted(value)} may have been rounded. Format the column as plain numbers, and save it again."
    require(int(number[2]) <= len(number[1] or ""), rounded)
    return f"{Decimal(value.replace(',', '.')).normalize():f}"
