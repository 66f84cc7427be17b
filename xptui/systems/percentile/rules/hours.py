"""Lengths and times of day, in whole minutes."""

import re
from collections.abc import Iterable

from xptui.common.numbers import exact
from xptui.common.refusal import Refused, require
from xptui.common.text import fold, quoted

DAY = 24 * 60
MORNING = 8 * 60

Span = tuple[int, int]
"""From one minute of the day up to another."""


def read_hours(text: str, field: str = "hours") -> int:
    """Read `3.5`, `3:30`, `3h30` or `210 min`."""
    typed = fold(text)
    if clock := re.fullmatch(r"([0-9]{1,4}) ?[:h] ?([0-5]?[0-9]) ?(?:m|min)?", typed):
        minutes = int(clock[1]) * 60 + int(clock[2])
    elif alone := re.fullmatch(r"([0-9]{1,6}) ?(?:m|min)", typed):
        minutes = int(alone[1])
    else:
        minutes = round(exact(typed.removesuffix("h"), "A lesson's length in hours", 0, 24, field) * 60)
    check_length(minutes, field)
    return minutes


def check_length(minutes: int, field: str = "hours") -> None:
    require(minutes > 0, "A lesson lasts at least a minute. Type hours, such as 3.5 or 3:30.", field)
    require(minutes <= DAY, f"A day has 24 hours, so a lesson cannot last {show_hours(minutes)}.", field)


def read_time(text: str, field: str = "start") -> int:
    """Read `9` or `14:30`."""
    clock = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.h]([0-5][0-9]))?", fold(text))
    if not clock:
        raise Refused(f"{quoted(text)} is not a time of day. Type 0:00 to 23:59, such as 9 or 14:30.", field)
    return int(clock[1]) * 60 + int(clock[2] or 0)


def show_time(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def show_hours(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not rest:
        return f"{hours:,} h"
    return f"{hours:,} h {rest:02}" if hours else f"{rest} min"


def gaps(busy: Iterable[Span]) -> list[Span]:
    free, at = [], 0
    for start, end in (*sorted(busy), (DAY, DAY)):
        if start > at:
            free.append((at, start))
        at = max(at, end)
    return free


def first_free(busy: Iterable[Span], minutes: int) -> int | None:
    """When a lesson can start: as soon as it can from 8:00 on, or else as little before that as will do."""
    fits = [min(max(start, MORNING), end - minutes) for start, end in gaps(busy) if end - start >= minutes]
    return min(fits, key=lambda start: (start < MORNING, abs(start - MORNING)), default=None)
