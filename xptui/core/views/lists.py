"""Lists and grids: their columns, and how those share a width."""

from collections.abc import Sequence
from typing import NamedTuple

from xptui.core.views.styled import Styled, Text

Row = Sequence[Text] | Styled
"""A cell for each column, or one `Styled` across them all: a heading, which the cursor passes over."""

NO_PARTY = "No one yet. Press o for the roster, and n to add a character."


class Column(NamedTuple):
    title: Text = ""
    width: int = 8
    """With `grow`, the least that it takes."""
    grow: int = 0
    """Its share of the width that is left over."""
    right: bool = False
    """For numbers. Such a column widens, rather than cut one short."""
    spare: int = 0
    """When the columns do not fit, those with the highest number are left out first. 0 always stays."""
    most: int = 1000
    """The widest that it grows, unless a cell in view needs more."""


class SheetView(NamedTuple):
    """A sheet on the roster: a few lines of stats over a list that can be searched."""

    summary: Sequence[Text]
    columns: Sequence[Column]
    rows: dict[str, Row]
    """By id. The first cell is the name that a search looks at."""
    empty: str = ""
    """Shown when there are no rows."""


def share(columns: Sequence[Column], width: int) -> list[tuple[int, int]]:
    """The index and the width of each column that fits, with one space between two."""
    kept = dict(enumerate(columns))
    while (left := width + 1 - sum(each.width + 1 for each in kept.values())) < 0:
        last = max(reversed(kept), key=lambda index: kept[index].spare)
        if not kept[last].spare:
            break
        del kept[last]
    widths = {index: column.width for index, column in kept.items()}
    growing = sorted((index for index in kept if kept[index].grow), key=lambda index: kept[index].most)
    for place, index in enumerate(growing):
        extra = left * kept[index].grow // sum(kept[other].grow for other in growing[place:])
        widths[index] = max(3, min(kept[index].width + extra, kept[index].most))
        left -= widths[index] - kept[index].width
    return list(widths.items())
