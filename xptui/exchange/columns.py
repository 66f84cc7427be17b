"""What the headers of a party's CSV mean, read and written."""

import re

from xptui.common.text import clean, fold
from xptui.core.sheet_form import Cell, split_brackets
from xptui.exchange.spreadsheet import guarded

NAME = r"name|character|character[ _-]*name"

DETAILS = {
    "name": ("Name", NAME),
    "player": ("Player", r"player|player[ _-]*name|played by"),
    "npc": ("NPC", r"npc"),
    "hidden": ("Hidden", r"hidden"),
    "retired": ("Retired", r"retired"),
    "note": ("Note", r"(gm('s)?[ _-]*)?(notes?|remarks?|comments?)"),
}
"""The columns that are not on any sheet: by field of `Details`, the header written and the headers read."""

FLAGS = ("npc", "hidden", "retired")
SKIP = "#"

Column = str | Cell | None
"""A field of `Details`, a stat or trait without a value, or a column to pass over."""


def read_headers(headers: list[str]) -> list[Column]:
    headers = list(map(clean, headers))
    # A row that says NAME or name says nothing of how its skills are spelled.
    recase = any(_in_one_case(each) and read_header(each) == "name" for each in headers)
    return [read_header(header, recase) for header in headers]


def read_header(header: str, recase: bool = False) -> Column:
    if header.startswith(SKIP):
        return None
    for key, (_, pattern) in DETAILS.items():
        if re.fullmatch(pattern, fold(header)):
            return key
    name, detail = split_brackets(re.sub(r"（([^（]*)）$", r"(\1)", header.removeprefix("'")))
    return Cell(_capitalised(name) if recase and _in_one_case(name) else name, "", detail)


def _capitalised(name: str) -> str:
    return re.sub(r"[^ /-]+", lambda word: word[0].capitalize(), name)


def _in_one_case(text: str) -> bool:
    return text.isupper() or text.islower()


def write_header(cell: Cell) -> str:
    """A header that is read back as this very trait, even one named `Player`, `#1` or `Lore (old)`."""
    wanted = Cell(cell.name, "", cell.detail)
    headers = (cell.header, f"'{cell.header}", f"{cell.header} ()", f"'{cell.header} ()")
    return next((each for each in headers if guarded(each) == each and read_header(each) == wanted), headers[1])
