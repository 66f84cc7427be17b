"""What the words of a header mean."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from xptui.common.text import MAX_NAME, clean, fold
from xptui.core.sheet_form import Cell, SheetForm, Stat, split_brackets

DETAILS = {
    "name": ("Name", r"name|character|character[ _-]*name"),
    "player": ("Player", r"player|player[ _-]*name|played by"),
    "npc": ("NPC", r"npc"),
    "hidden": ("Hidden", r"hidden"),
    "retired": ("Retired", r"retired"),
    "note": ("Note", r"(gm('s)?[ _-]*)?(notes?|remarks?|comments?)"),
}
"""The columns that are not on any sheet: by field of `Details`, the header written and the headers read."""

FLAGS = ("npc", "hidden", "retired")
SKIP = "#"

TOTALS = ("total", "totals", "sum", "average", "grand total", "party total", "party average")
ROW_NUMBERS = re.compile(r"no\.?|nr\.?|number|row|id")
FACTS = re.compile(
    r"race|species|ancestry|class|profession|occupation|background|alignment|gender|sex|age|height|weight"
    r"|level|lvl|gold|silver|copper|gp|money|cash|coins|credits|xp|exp|experience|experience points"
    r"|(?:(?:current|max|maximum) )?(?:hp|hit points|hits|mp|magic points)|ac|armou?r class|initiative"
    r"|str|dex|con|int|wis|cha|agi|siz|pow|edu|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|(?:age|height|weight|gold|money|cash|coins) \(.*\)"
)
"""Headers that are not skills, even over numbers. A system's own stat comes first."""

_DETAILS = re.compile("|".join(f"(?P<{key}>{pattern})" for key, (_, pattern) in DETAILS.items()))


def bare(header: str) -> str:
    return fold(header).removesuffix(":").strip()


def detail_for(header: str) -> str | None:
    return found.lastgroup if (found := _DETAILS.fullmatch(bare(header))) else None


def split(header: str) -> Cell:
    """A stat or trait without a value."""
    name, detail = split_brackets(re.sub(r"（([^（]*)）$", r"(\1)", header.removeprefix("'")))
    return Cell(name, "", detail)


def abbreviated(header: str, form: SheetForm[Any]) -> Stat | None:
    """The one stat that a few letters are short for: its first, as `Str` or `Prow`, or three consonants, as `Lck`."""
    if not re.fullmatch(r"[a-z]{3,4}", letters := bare(header).removesuffix(".")):
        return None
    pattern = ".*".join(letters) if len(letters) == 3 and not set(letters[1:]) & set("aeiouy") else letters
    found = [stat for stat in form.stats if fold(stat.header).startswith(letters)]
    found = found or [stat for stat in form.stats if re.match(pattern, fold(stat.header))]
    return found[0] if len(found) == 1 else None


def kind_under(heading: str, form: SheetForm[Any]) -> str | None:
    """The details that a heading such as `Physical skills` gives to the traits under it. It may give none."""
    words = re.sub(r"\bskills?\b", "", bare(heading)).strip(" -–—=*()[]")
    kind = form.kind(words) if len(words) > 3 else None
    return kind or ("" if re.search(r"\bskills\b", bare(heading)) else None)


class KnownHeaders:
    """The headers that some system of a campaign knows. A file's layout is told by where they stand."""

    def __init__(self, forms: Iterable[SheetForm[Any]], name: str | None) -> None:
        """`name` is the `bare` header that the GM chose for the names."""
        self._forms, self._name = list(forms), name
        self._stat = lru_cache(4096)(self._is_stat)

    def is_name(self, cell: str) -> bool:
        return len(cell) <= 2 * MAX_NAME and (detail_for(cell) == "name" or bare(cell) == self._name)

    def is_stat(self, cell: str) -> bool:
        return len(cell) <= 2 * MAX_NAME and self._stat(cell)

    def is_heading(self, cell: str) -> bool:
        return len(cell) <= MAX_NAME and any(kind_under(cell, form) is not None for form in self._forms)

    def __call__(self, cell: str) -> bool:
        if not 0 < len(cell) <= 2 * MAX_NAME or cell[0].isdigit():
            return False
        return bool(detail_for(cell) or self.is_name(cell) or FACTS.fullmatch(bare(cell)) or self.is_stat(cell))

    def _is_stat(self, cell: str) -> bool:
        header = split(clean(cell))
        return any(form.stat_for(header) for form in self._forms)
