"""Lists and grids: their columns, and how those share a width."""

from collections.abc import Sequence
from typing import NamedTuple

from xptui.common.key_names import key_for, tab_key
from xptui.core.views.styled import Styled, Text

Row = Sequence[Text] | Styled
"""A cell for each column, or one `Styled` across them all: a heading, which the cursor passes over."""

NO_PARTY = (
    f"No one yet. Press {tab_key('roster', 'o')} for the roster, and {key_for('roster.new(False)', 'n')} to add a "
    "character."
)

PHONE = 60
"""Under this many columns, panels stand one above the other."""
INDENT = 2
_LEAST_WORDS = 8
"""A column of words that grows is squeezed no further than this."""


class Column(NamedTuple):
    title: Text = ""
    width: int = 8
    """With `grow`, the least that it takes."""
    grow: int = 0
    """Its share of the width that is left over."""
    right: bool = False
    """For numbers. Such a column widens, rather than cut one short."""
    spare: int = 0
    """When the columns do not fit, those with the highest number are left out first. 0 always stays, as a risk must."""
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


Layout = list[tuple[int, int]]
"""The index and the width of each column on one line, with one space between two."""


def share(columns: Sequence[Column], width: int) -> Layout:
    """All on one line. If the columns that must stay do not fit, it is too long: `stack` wraps them."""
    return _spread(_kept(columns, width), width)


def stack(columns: Sequence[Column], width: int) -> list[Layout]:
    """On as many lines as it takes. Those after the first are `INDENT` shorter."""
    lines: list[dict[int, Column]] = [{}]
    for index, column in _kept(columns, width).items():
        room = width - INDENT * (len(lines) > 1)
        if lines[-1] and sum(_least(each) + 1 for each in lines[-1].values()) + _least(column) > room:
            lines.append({})
        lines[-1][index] = column
    return [_spread(line, width - INDENT * (place > 0)) for place, line in enumerate(lines)]


def _kept(columns: Sequence[Column], width: int) -> dict[int, Column]:
    kept = dict(enumerate(columns))
    while sum(each.width + 1 for each in kept.values()) > width + 1:
        last = max(reversed(kept), key=lambda index: kept[index].spare)
        if not kept[last].spare:
            break
        del kept[last]
    return kept


def _least(column: Column) -> int:
    return min(column.width, _LEAST_WORDS) if column.grow and not column.right else column.width


def _spread(kept: dict[int, Column], width: int) -> Layout:
    widths = {index: column.width for index, column in kept.items()}
    left = width + 1 - sum(each + 1 for each in widths.values())
    while left < 0 and (wide := [index for index in kept if widths[index] > _least(kept[index])]):
        widths[max(wide, key=widths.__getitem__)] -= 1
        left += 1
    growing = sorted((index for index in kept if kept[index].grow and left > 0), key=lambda index: kept[index].most)
    for place, index in enumerate(growing):
        extra = left * kept[index].grow // sum(kept[other].grow for other in growing[place:])
        widths[index] = max(3, min(kept[index].width + extra, kept[index].most))
        left -= widths[index] - kept[index].width
    return list(widths.items())
