"""The week as a grid: the party down the side, the next seven days across."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from textual.content import Content

from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.days import Day
from xptui.campaign.state import WEEKDAYS, State, weekday
from xptui.rules.percentile import exhaustion
from xptui.rules.percentile.exhaustion import SEVENTH_DAY
from xptui.rules.percentile.hours import show_time
from xptui.ui import look
from xptui.ui.screens.percentile.training.day import brief, limit_of, meter
from xptui.ui.widgets.rows import Column, Row, share

Ahead = Mapping[str, Sequence[Day]]


def grid(state: State, ahead: Ahead, width: int, lines: int) -> tuple[dict[str, Row], list[Column]]:
    """Each character gets a line of lessons and, given more lines, their gauges and the limit that binds."""
    days = [Column(f"{WEEKDAYS[weekday(day)]} {day}", 5, grow=2) for day in range(state.day, state.day + 7)]
    columns = [Column("", 8, grow=2, most=22), *days]
    widths = [each for _, each in share(columns, width - 2)]
    book = Percentile.of(state)
    rows: dict[str, Row] = {}
    for id, all_days in ahead.items():
        week, sheet = all_days[:7], book.sheet(id)
        cells = [_cell(book, id, day, room) for day, room in zip(week, widths[1:], strict=True)]
        rows[id] = [(look.bad if sheet.mishap else look.strong)(state.name_of(id)), *cells]
        waiting = sum(skill.training_rolls for skill in sheet.skills.values())
        below = [
            [look.good(f"{waiting} to roll") if waiting else "", *(_gauges(book, id, d, widths[1]) for d in week)],
            ["", *(_limit(book, id, day) for day in week)],
        ]
        for nth, line in enumerate(below[: lines - 1]):
            fitted = (
                look.join(cell).truncate(room, ellipsis=True, pad=True) for cell, room in zip(line, widths, strict=True)
            )
            rows[f"{id} {nth}"] = Content(" ").join(fitted)
    return rows, columns


def _cell(book: Percentile, id: str, day: Day, width: int) -> look.Text:
    lessons = book.lessons_of(id, weekday(day.day))
    taken = [each for each in lessons if each.student(id)]
    if not lessons:
        return look.muted("·")
    if not taken:
        text = f"{brief(Fraction(sum(each.minutes for each in lessons), 60))} teach"
        return look.info(text + f"es {book.subject(lessons[0])}" if width > len(text) + 7 else text[:width])
    if not day.visits:
        return look.bad("✗ halted" if book.sheet(id).mishap else "✗ teacher")
    over, held = any(each.pushed for each in day.visits), any(each.limit for each in day.visits)
    hours = brief(Fraction(day.strain.minutes, 60)) + ("»" if over else "!" if held else " ")
    more = "+" if len(lessons) > 1 else ""
    name = Content(day.visits[0].place.skill.name if day.strain.minutes else "rest")
    style = look.bad if over else look.warn if held else look.strong
    return look.join(style(hours), name.truncate(max(0, width - len(hours + more))), more)


def _gauges(book: Percentile, id: str, day: Day, width: int) -> look.Text:
    if not any(day.strain[:3]):
        return ""
    gauges = exhaustion.gauges(day.strain, book.sheet(id).limits)
    return look.join(*(meter(each.used, each.limit, max(1, (width - 3) // 3)) for each in gauges), gap=" ")


def _limit(book: Percentile, id: str, day: Day) -> look.Text:
    limit, left, _ = limit_of(book, id, day)
    if not (day.visits and limit):
        return ""
    name = "7th day" if limit == SEVENTH_DAY else limit
    return look.muted(f"{name} {show_time(left)}") if left else look.warn(name)
