"""The rules' quotes, for one character on the campaign's calendar."""

from xptui.common.refusal import Refused
from xptui.common.text import count, listed
from xptui.core.dates import Calendar
from xptui.core.state import State
from xptui.systems.spacemaster.rules import weeks
from xptui.systems.spacemaster.rules.courses import Pace
from xptui.systems.spacemaster.rules.factor import STATS
from xptui.systems.spacemaster.rules.working import Step, steps
from xptui.systems.spacemaster.state import Course, SpaceMaster


def pace_of(state: State, character: str) -> Pace:
    game = SpaceMaster.of(state)
    sheet = game.sheet(character)
    if sheet.factor is None:
        missing = listed(name for name, stat in zip(STATS, sheet.stats, strict=True) if stat is None)
        name = state.name_of(character)
        raise Refused(f"{name} has no training factor. On the roster, fill in {missing}, or type a factor.", "factor")
    return Pace.under(game.rules, sheet.factor)


def dp_of(state: State, character: str) -> int:
    dp = SpaceMaster.of(state).sheet(character).dp
    if dp is None:
        raise Refused(f"{state.name_of(character)} has no DP per level. Fill it in on the roster.", "dp")
    return dp


def study_days_in(state: State, free: int) -> int:
    """The study days among the next so many days, today included."""
    return weeks.study_days(state.calendar.weekday(state.day), free, SpaceMaster.of(state).rules.study_days)


def working(course: Course, calendar: Calendar) -> list[Step]:
    """From the price of each rank to the last day."""
    found = steps(course.quote) if course.quote else []
    if course.quote and (change := course.days - course.quote.days):
        sum = f"{course.quote.days:,} {'+' if change > 0 else '−'} {abs(change):,} ="
        found.append(Step("By the GM", sum, count(course.days, "study day")))
    span = count(course.last_day - course.start + 1, "day")
    counted = f"{span}, counting {calendar.plain(course.start)}:"
    return [*found, Step("Last day", counted, calendar.show(course.last_day))]
