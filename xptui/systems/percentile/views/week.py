"""The week as a grid: the party down the side, the next seven days across."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rich.cells import cell_len

from xptui.core.actor import Actor
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import PHONE, Column, Row, share
from xptui.core.views.styled import Styled
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.exhaustion import SEVENTH_DAY
from xptui.systems.percentile.rules.hours import show_time
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.days import NO_TEACHER, TEACHER_AWAY
from xptui.systems.percentile.state.projection import Day, project
from xptui.systems.percentile.views.training_day import brief, limit_of, meter

Ahead = Mapping[str, Sequence[Day]]

_TIGHT = 4
"""A day this narrow shows only its hours, and a mark if they are cut short or over a limit."""


def days_ahead(state: State, actor: Actor) -> Ahead:
    """The next four weeks: the party's for the GM, and a player's own."""
    ahead = project(state, 28)
    return {each.id: ahead[each.id] for each in state.party if actor.runs(each.id)}


def grid(state: State, ahead: Ahead, width: int, lines: int) -> tuple[dict[str, Row], list[Column]]:
    """Each character gets a line of lessons and, given more lines, their gauges and the nearest limit."""
    calendar, least = state.calendar, _TIGHT if width < PHONE else 5
    title = calendar.weekday_name if width < PHONE else calendar.heading
    days = [Column(title(day), least, grow=2) for day in range(state.day, state.day + 7)]
    columns = [
        Column(
            "", least if width < PHONE else 8, grow=2, most=max([18, *(cell_len(state.name_of(id)) for id in ahead)])
        ),
        *days,
    ]
    widths = [each for _, each in share(columns, width - 2)]
    game = Percentile.of(state)
    rows: dict[str, Row] = {}
    for id, all_days in ahead.items():
        week, sheet = all_days[:7], game.sheet(id)
        cells = [day_cell(state, id, day, widths[1]) for day in week]
        rows[id] = [(look.bad if sheet.injury(state.day) else look.strong)(state.name_of(id)), *cells]
        waiting = sum(skill.training_rolls for skill in sheet.skills.values())
        below: list[list[look.Text]] = [
            [look.good(f"{waiting} to roll") if waiting else "", *(_gauges(game, id, d, widths[1]) for d in week)],
            ["", *(_limit(game, id, day, widths[1]) for day in week)],
            [""] * len(widths),
        ]
        for nth, line in enumerate(below[: lines - 1]):
            fitted = (
                look.join(cell).truncate(room, ellipsis=True, pad=True) for cell, room in zip(line, widths, strict=True)
            )
            rows[f"{id} {nth}"] = Styled(" ").join(fitted)
    return rows, columns


def day_cell(state: State, id: str, day: Day, width: int) -> look.Text:
    game = Percentile.of(state)
    lessons = list(dict.fromkeys(each.place.lesson for each in (*day.visits, *day.taught)))
    if not day.visits and day.missed:
        cause = next(iter(day.missed.values()))
        return look.bad(f"✗ {'no one' if cause in (NO_TEACHER, TEACHER_AWAY) else cause}")
    if not lessons:
        away = next((each.reason for each in state.absences_of(id) if each.span.holds(day.day)), "  ·")
        return look.muted(away)
    if not day.visits:
        classes = {each.start: each.minutes for each in sorted(lessons, key=lambda each: each.minutes)}
        hours, subject = _hours(sum(classes.values()), width), game.subject(lessons[0])
        words = f"{hours} teaches {subject}" if width >= 20 else f"{hours} teaches" if width >= 12 else "teaches"
        return look.info(words)
    over, cut = any(each.pushed for each in day.visits), any(each.cut for each in day.visits)
    if width <= _TIGHT:
        mark = "!" if cut or over else ""
        return (look.bad if over else look.warn if cut else look.strong)(brief(Fraction(day.strain.minutes, 60)) + mark)
    hours, style = _hours(day.strain.minutes, width) + " ", look.bad if over else look.warn if cut else look.strong
    room = max(8, width - 1) - len(hours)
    name = day.visits[0].place.skill.name if day.strain.minutes else "off"
    names = [name] if len(lessons) == 1 else [", ".join(map(game.subject, lessons)), f"{len(lessons)} lessons", "mix"]
    if cut:
        short, long = ("over", "over limit") if over else ("cut", "cut short")
        names = [*(f"{each}, {short}" for each in names[:2]), long, short]
    words = next((each for each in names if cell_len(each) <= room), names[-1])
    return style(hours + words) if cut else look.join(style(hours), look.info(Styled(words).truncate(room)))


def _hours(minutes: int, width: int) -> str:
    return brief(Fraction(minutes, 60)).rjust(3) + (" h" if width >= 16 else "h")


def _gauges(game: Percentile, id: str, day: Day, width: int) -> look.Text:
    if not any(day.strain[:3]):
        return ""
    gauges, met = exhaustion.gauges(day.strain, game.sheet(id).limits), {each.limit for each in day.visits}
    bars = (meter(each.used, each.limit, max(1, (width - 3) // 3), each.name in met) for each in gauges)
    return look.join(*bars, gap=" " * (width > _TIGHT))


def _limit(game: Percentile, id: str, day: Day, width: int) -> look.Text:
    limit, left, _ = limit_of(game, id, day)
    if not (day.visits and limit):
        return ""
    name = "7th day" if limit == SEVENTH_DAY else limit
    if not left:
        return look.warn(f"{name} limit" if width >= 15 else name)
    return look.muted(f"{name} {show_time(left)}" + (" left" if width >= 18 else "") if width >= 13 else name)
