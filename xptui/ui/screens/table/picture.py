"""The whole table screen as lines of text, for a given size. It is made from the table's seat and nothing else."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from textual.content import Content

from xptui.campaign import news
from xptui.campaign.seat import Seat
from xptui.campaign.spotlight import Turn
from xptui.campaign.state import State
from xptui.ui import look
from xptui.ui.screens.table.party import Party
from xptui.ui.screens.table.stage import stage_lines
from xptui.ui.system_ui import system_ui
from xptui.ui.widgets.told import said_lines

_SIDE_BY_SIDE = 110
_AND = " · "
_FEW = 3
_LEAST = 7
"""Lines that are kept for what is under the party, even if the screen must scroll for it."""


class Part(NamedTuple):
    title: Content
    lines: Callable[[int, int], list[Content]]
    """For a width, in at most so many lines."""
    featured: bool = False
    """It has all the room that it wants before the others have any."""


def picture(table: Seat, turn: Turn | None, width: int, height: int) -> list[Content]:
    party = Party(table.state, turn.character if turn else None).lines(width, height * 3 // 5)
    parts = _parts(table, turn)
    airy = height >= 32
    room = max(_LEAST, height - len(party) - airy)
    if width < _SIDE_BY_SIDE or len(parts) < 2:
        return [*party, *[Content()] * airy, *_stacked(parts, width, room, airy)]
    left, half = (width - 3) // 2, (len(parts) + 1) // 2
    columns = _stacked(parts[:half], left, room, airy), _stacked(parts[half:], width - 3 - left, room, airy)
    below = (a.truncate(left, pad=True) + "   " + b for a, b in zip_longest(*columns, fillvalue=Content()))
    return [*party, *[Content()] * airy, *below]


def _parts(table: Seat, turn: Turn | None) -> list[Part]:
    state, ledger = table.state, table.ledger
    parts = []
    if turn:
        title = look.join(state.name_of(turn.character) if turn.character else "", turn.title, gap=" · ")
        parts.append(Part(look.accent("▶ " + title), lambda *size: stage_lines(turn, *size), True))
    if (evening := news.evening(ledger)) and evening.gains:
        gains = [
            look.join(look.strong(each.name), look.join(*reversed(evening.gains[each.id]), gap="; "), gap=" ")
            for each in state.characters.values()
            if each.id in evening.gains
        ]
        parts.append(Part(look.accent(f"Tonight: run {evening.run}"), _every(gains), not turn))
    if under_way := _under_way(state):
        parts.append(Part(look.accent("Under way"), _every(under_way)))

    def latest(width: int, height: int) -> list[Content]:
        said = said_lines(islice(news.latest(ledger), height), working=False)
        lines = [line for each in said for line in _wrapped(each, width, 2 if height >= _FEW else 1)]
        return lines[:height] or [look.muted("Nothing has happened yet.")]

    return [*parts, Part(look.accent("Latest"), latest)]


def _under_way(state: State) -> list[look.Text]:
    """What concerns everyone, then a line for each character, the party first."""
    systems = [system_ui(key) for key in state.systems]
    lines = [line for each in systems for line in each.under_way(state)]
    for one in sorted(state.characters.values(), key=lambda each: each.npc):
        if not one.retired and (doings := [doing for each in systems for doing in each.doings(state, one.id)]):
            lines.append(look.join(look.strong(one.name), look.join(*doings, gap=look.muted(_AND)), gap="  "))
    return lines


def _stacked(parts: Sequence[Part], width: int, height: int, airy: bool) -> list[Content]:
    """Lines are dealt out one at a time, so that each part has a few before any has many."""
    overhead = 1 + airy
    left = height + airy
    wanted = [len(part.lines(width, height - 1)) for part in parts]
    given: dict[int, int] = {}
    for at, part in enumerate(parts):
        if left > overhead:
            spared = overhead + 1 if at < len(parts) - 1 and height > 2 * _LEAST else 0
            given[at] = min(wanted[at], left - overhead - spared if part.featured else 1)
            left -= overhead + given[at]
    # The last part could fill any room, so it has only a few lines until the others are whole.
    for most in ([*wanted[:-1], min(wanted[-1], _FEW)], wanted):
        while left and (hungry := [at for at in given if given[at] < most[at]][:left]):
            for at in hungry:
                given[at] += 1
            left -= len(hungry)
    lines: list[Content] = []
    for at, room in given.items():
        title = parts[at].title.truncate(width, ellipsis=True)
        lines += [Content()] * (airy and bool(lines))
        lines.append(title + look.styled(" ".ljust(width, "─")[: width - title.cell_length], "$foreground 25%"))
        lines += parts[at].lines(width, height - 1 if room == wanted[at] else room)
    return lines


def _every(items: Sequence[look.Text]) -> Callable[[int, int], list[Content]]:
    """Each item is cut shorter before any is left out."""

    def lines(width: int, height: int) -> list[Content]:
        if len(items) > height > 1:
            return [*_cut(items[: height - 1], width, 1), look.muted(f"and {len(items) - height + 1} more")]
        tries = (_cut(items, width, most) for most in (6, 3, 2))
        return next((each for each in tries if len(each) <= height), None) or _cut(items[:height], width, 1)

    return lines


def _cut(items: Iterable[look.Text], width: int, most: int) -> list[Content]:
    return [line for item in items for line in _wrapped(item, width, most)]


def _wrapped(text: look.Text, width: int, most: int) -> list[Content]:
    """In at most so many lines, of which all but the first are indented."""
    content = Content(text) if isinstance(text, str) else text
    if content.cell_length <= width or most == 1:
        return [content.truncate(width, ellipsis=True)]
    first, *rest = _broken(content.truncate(width * (most + 1)), max(1, width - 2))
    lines = [first, *(line.pad_left(2) for line in rest)]
    if len(lines) > most:
        lines[most - 1] = lines[most - 1].rstrip().truncate(width - 1) + "…"
    return lines[:most]


def _broken(content: Content, width: int) -> Iterator[Content]:
    """Between the items of a list where it can be, and else between words."""
    while content.cell_length > width:
        gaps = list(re.finditer(f"{_AND}| {{3}}", content.truncate(width + len(_AND)).plain))
        if gaps:
            yield content[: gaps[-1].start()]
            content = content[gaps[-1].end() :]
        else:
            line = content.wrap(width)[0].rstrip()
            yield line
            content = content[len(content) - len(content.plain[max(1, len(line)) :].lstrip()) :]
    yield content
