"""The whole table screen as lines of text, for a given size."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.core.views.table import AND, TableView, table_view
from xptui.ui.drawing import wrapped
from xptui.ui.screens.table.party import party_lines
from xptui.ui.screens.table.turn import turn_lines

_SIDE_BY_SIDE = 110
_FEW = 3
_LEAST = 7
"""Lines that are kept for what is under the party, even if the screen must scroll for it."""


class Part(NamedTuple):
    title: str
    lines: Callable[[int, int], list[Styled]]
    """For a width, in at most so many lines."""
    featured: bool = False
    """It has all the room that it wants before the others have any."""


def screen_lines(table: Seat, turn: Turn | None, width: int, height: int) -> list[Styled]:
    view = table_view(table, turn, max(_LEAST, height))
    party, parts = party_lines(view, width, height * 3 // 5), _parts(view)
    spaced = height >= 32
    room = max(_LEAST, height - len(party) - spaced)
    if width < _SIDE_BY_SIDE or len(parts) < 2:
        return [*party, *[Styled()] * spaced, *_stacked(parts, width, room, spaced)]
    left, half = (width - 3) // 2, (len(parts) + 1) // 2
    columns = _stacked(parts[:half], left, room, spaced), _stacked(parts[half:], width - 3 - left, room, spaced)
    below = (a.truncate(left, pad=True) + "   " + b for a, b in zip_longest(*columns, fillvalue=Styled()))
    return [*party, *[Styled()] * spaced, *below]


def _parts(view: TableView) -> list[Part]:
    def latest(width: int, height: int) -> list[Styled]:
        return _cut(view.latest.lines[:height], width, 2 if height >= _FEW else 1)[:height]

    parts = [Part(f"▶ {view.turn_title}", partial(turn_lines, view.turn), True)] if view.turn else []
    for section in (view.tonight, view.under_way):
        if section.lines:
            parts.append(Part(section.title, partial(_every, section.lines), section is view.tonight and not view.turn))
    return [*parts, Part(view.latest.title, latest)]


def _stacked(parts: Sequence[Part], width: int, height: int, spaced: bool) -> list[Styled]:
    """Lines are dealt out one at a time, so that each part has a few before any has many."""
    overhead = 1 + spaced
    left = height + spaced
    wanted = [len(part.lines(width, height - 1)) for part in parts]
    given: dict[int, int] = {}
    for at, part in enumerate(parts):
        if left > overhead:
            spared = overhead + 1 if at < len(parts) - 1 and height > 2 * _LEAST else 0
            given[at] = min(wanted[at], left - overhead - spared if part.featured else 1)
            left -= overhead + given[at]
    # The last part could fill any room, so it has only a few lines until the others have all of theirs.
    for most in ([*wanted[:-1], min(wanted[-1], _FEW)], wanted):
        while left and (short := [at for at in given if given[at] < most[at]][:left]):
            for at in short:
                given[at] += 1
            left -= len(short)
    lines: list[Styled] = []
    for at, room in given.items():
        title = look.accent(parts[at].title).truncate(width, ellipsis=True)
        lines += [Styled()] * (spaced and bool(lines))
        lines.append(title + look.styled(" ".ljust(width, "─")[: width - title.cell_length], "faint"))
        lines += parts[at].lines(width, height - 1 if room == wanted[at] else room)
    return lines


def _every(items: Sequence[look.Text], width: int, height: int) -> list[Styled]:
    """Each item is cut shorter before any is left out."""
    if len(items) > height > 1:
        return [*_cut(items[: height - 1], width, 1), look.muted(f"and {len(items) - height + 1} more")]
    tries = (_cut(items, width, most) for most in (6, 3, 2))
    return next((each for each in tries if len(each) <= height), None) or _cut(items[:height], width, 1)


def _cut(items: Iterable[look.Text], width: int, most: int) -> list[Styled]:
    return [line for item in items for line in _wrapped(item, width, most)]


def _wrapped(text: look.Text, width: int, most: int) -> list[Styled]:
    """In at most so many lines, of which all but the first are indented."""
    content = look.as_styled(text)
    if content.cell_length <= width or most == 1:
        return [content.truncate(width, ellipsis=True)]
    first, *rest = _broken(content.truncate(width * (most + 1)), max(1, width - 2))
    lines = [first, *(line.pad_left(2) for line in rest)]
    if len(lines) > most:
        lines[most - 1] = _stripped(lines[most - 1]).truncate(width - 1) + "…"
    return lines[:most]


def _stripped(line: Styled) -> Styled:
    return line[: len(line.plain.rstrip())]


def _broken(content: Styled, width: int) -> Iterator[Styled]:
    """Between the items of a list where it can be, and else between words."""
    while content.cell_length > width:
        gaps = list(re.finditer(f"{AND}| {{3}}", content.truncate(width + len(AND)).plain))
        if gaps:
            yield content[: gaps[-1].start()]
            content = content[gaps[-1].end() :]
        else:
            line = _stripped(wrapped(content, width)[0])
            yield line
            content = content[len(content) - len(content.plain[max(1, len(line)) :].lstrip()) :]
    yield content
