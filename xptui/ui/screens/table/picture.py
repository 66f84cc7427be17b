"""The whole table screen as lines of text, for a given size. It is made from the table's seat and nothing else."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look, recent_events
from xptui.core.views.ledger_lines import said_lines
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled
from xptui.ui.drawing import wrapped
from xptui.ui.screens.table.party import Party
from xptui.ui.screens.table.stage import stage_lines

_SIDE_BY_SIDE = 110
_AND = " · "
_FEW = 3
_LEAST = 7
"""Lines that are kept for what is under the party, even if the screen must scroll for it."""


class Part(NamedTuple):
    title: Styled
    lines: Callable[[int, int], list[Styled]]
    """For a width, in at most so many lines."""
    featured: bool = False
    """It has all the room that it wants before the others have any."""


def picture(table: Seat, turn: Turn | None, width: int, height: int) -> list[Styled]:
    party = Party(table.state, turn.character if turn else None).lines(width, height * 3 // 5)
    parts = _parts(table, turn)
    airy = height >= 32
    room = max(_LEAST, height - len(party) - airy)
    if width < _SIDE_BY_SIDE or len(parts) < 2:
        return [*party, *[Styled()] * airy, *_stacked(parts, width, room, airy)]
    left, half = (width - 3) // 2, (len(parts) + 1) // 2
    columns = _stacked(parts[:half], left, room, airy), _stacked(parts[half:], width - 3 - left, room, airy)
    below = (a.truncate(left, pad=True) + "   " + b for a, b in zip_longest(*columns, fillvalue=Styled()))
    return [*party, *[Styled()] * airy, *below]


def _parts(table: Seat, turn: Turn | None) -> list[Part]:
    state, ledger = table.state, table.ledger
    parts = []
    if turn:
        title = look.join(state.name_of(turn.character) if turn.character else "", turn.title, gap=" · ")
        parts.append(Part(look.accent(look.join("▶ ", title)), lambda *size: stage_lines(turn, *size), True))
    if (evening := recent_events.evening(ledger)) and evening.gains:
        gains = [
            look.join(look.strong(each.name), look.join(*reversed(evening.gains[each.id]), gap="; "), gap=" ")
            for each in state.characters.values()
            if each.id in evening.gains
        ]
        parts.append(Part(look.accent(f"Tonight: run {evening.run}"), _every(gains), not turn))
    if under_way := _under_way(state):
        parts.append(Part(look.accent("Under way"), _every(under_way)))

    def latest(width: int, height: int) -> list[Styled]:
        said = said_lines(islice(recent_events.latest(ledger), height), working=False)
        lines = [line for each in said for line in _wrapped(each, width, 2 if height >= _FEW else 1)]
        return lines[:height] or [look.muted("Nothing has happened yet.")]

    return [*parts, Part(look.accent("Latest"), latest)]


def _under_way(state: State) -> list[look.Text]:
    """What concerns everyone, then a line for each character, the party first."""
    systems = [SYSTEM_VIEWS(key) for key in state.systems]
    lines = [line for each in systems for line in each.party_activities(state)]
    for one in sorted(state.characters.values(), key=lambda each: each.npc):
        if not one.retired and (doings := [doing for each in systems for doing in each.activities(state, one.id)]):
            lines.append(look.join(look.strong(one.name), look.join(*doings, gap=look.muted(_AND)), gap="  "))
    return lines


def _stacked(parts: Sequence[Part], width: int, height: int, airy: bool) -> list[Styled]:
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
    lines: list[Styled] = []
    for at, room in given.items():
        title = parts[at].title.truncate(width, ellipsis=True)
        lines += [Styled()] * (airy and bool(lines))
        lines.append(title + look.styled(" ".ljust(width, "─")[: width - title.cell_length], "faint"))
        lines += parts[at].lines(width, height - 1 if room == wanted[at] else room)
    return lines


def _every(items: Sequence[look.Text]) -> Callable[[int, int], list[Styled]]:
    """Each item is cut shorter before any is left out."""

    def lines(width: int, height: int) -> list[Styled]:
        if len(items) > height > 1:
            return [*_cut(items[: height - 1], width, 1), look.muted(f"and {len(items) - height + 1} more")]
        tries = (_cut(items, width, most) for most in (6, 3, 2))
        return next((each for each in tries if len(each) <= height), None) or _cut(items[:height], width, 1)

    return lines


def _cut(items: Iterable[look.Text], width: int, most: int) -> list[Styled]:
    return [line for item in items for line in _wrapped(item, width, most)]


def _wrapped(text: look.Text, width: int, most: int) -> list[Styled]:
    """In at most so many lines, of which all but the first are indented."""
    content = Styled(text) if isinstance(text, str) else text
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
        gaps = list(re.finditer(f"{_AND}| {{3}}", content.truncate(width + len(_AND)).plain))
        if gaps:
            yield content[: gaps[-1].start()]
            content = content[gaps[-1].end() :]
        else:
            line = _stripped(wrapped(content, width)[0])
            yield line
            content = content[len(content) - len(content.plain[max(1, len(line)) :].lstrip()) :]
    yield content
