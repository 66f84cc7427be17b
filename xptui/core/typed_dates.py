"""Days, dates and spans as people type them."""

import re
from collections.abc import Sequence

from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.text import count, fold, listed, quoted, search
from xptui.core.dates import WEEKDAYS, Calendar, Date
from xptui.core.state import State

MAX_DAY = 10_000_000
MAX_YEAR = 999_999

_NUMBER = r"\d+(?:[,.' ]\d{3})*"
_SPAN = rf"(?:in |for )?\+? ?({_NUMBER}) ?(d|days?|w|wks?|weeks?|months?|years?)?"
_DAY = r"(?P<day>\d+)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:,? (?P<year>\d+))?"
_DATES = (rf"{_DAY} ?(?:of )?(?P<month>\D+?){_YEAR}", rf"(?P<month>\D+?)(?: {_DAY})?{_YEAR}")
_MAX_LENGTH = 100
_IN_FULL = {
    name[:3].title(): name for name in ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
}


def read_day(
    text: str, state: State, field: str = "", since: int | None = None, last: bool = False, counting: bool = False
) -> int:
    """The day meant by `412`, `+10`, `2 weeks`, `Fri`, `3 Harvest`, or whatever `Calendar.show` gives.

    Spans count from `since`, or else from today, and an earlier day is refused. With `last`, a span gives its own
    last day rather than the day after. With `counting`, a bare number is so many days rather than a day's number,
    and today's weekday or date means the next one.
    """
    calendar, start = state.calendar, state.day if since is None else since
    typed = fold(text).partition(" (")[0][:_MAX_LENGTH]
    span = re.fullmatch(_SPAN, typed)
    if typed in ("today", "tomorrow"):
        day = state.day + (typed == "tomorrow")
    elif span and (counting or not re.fullmatch(_NUMBER, typed)):
        number = whole(span[1], "A span", 0, MAX_DAY, field)
        require(number or not last, "That is no days at all. Type 1 or more.", field)
        day = _after(calendar, start, number, span[2] or "d", field) - last
    elif numbered := re.fullmatch(rf"(?:day ?)?({_NUMBER})", typed):
        day = whole(numbered[1], "A day", 1, MAX_DAY, field) - calendar.first_number + 1
    elif (named := _named(calendar, typed, start + counting, field)) is not None:
        day = named
    else:
        problem = f"{quoted(text)} is not a day or a number of days. " if typed else ""
        raise Refused(f"{problem}Type one such as {examples(state, counting)}.", field)
    if day < start:
        first = "today" if start == state.day else "the start"
        raise Refused(f"That is {calendar.plain(day)}, which is before {first}, {calendar.plain(start)}.", field)
    return day


def typed_day(state: State, day: int | None) -> str:
    """A day as it would be typed, to fill a field in."""
    return state.calendar.plain(day) if day else ""


def read_date(text: str, calendar: Calendar, field: str = "") -> Date:
    """A date with its year, in a calendar that has months."""
    found = _date(calendar, fold(text)[:_MAX_LENGTH], field)
    if found is None or found[0] is None:
        raise Refused(f"Type a day, one of the months and a year, such as 1 {calendar.months[0].name} 1023.", field)
    return Date(found[0], found[1], found[2])


def read_weekday(text: str, calendar: Calendar, field: str = "") -> int:
    """A day of the rules' week, from 0. Mon to Sun are understood whatever the world calls them."""
    for names in (calendar.weekdays if len(calendar.weekdays) == 7 else (), WEEKDAYS):
        if (at := place_of(text, names)) is not None:
            return at
    raise Refused(f"{quoted(text)} is not a day of the week. Use {listed(calendar.week, 'or')}.", field)


def examples(state: State, counting: bool = False) -> str:
    """What may be typed, for a hint or a refusal."""
    calendar, day = state.calendar, state.day + 10
    date = calendar.brief(day) if calendar.months else calendar.plain(day)
    return listed(("10" if counting else "+10", "2 weeks", calendar.weekday_name(day), date), "or")


def _after(calendar: Calendar, start: int, number: int, unit: str, field: str) -> int:
    if unit[0] in "dw":
        return start + number * (7 if unit[0] == "w" else 1)
    require(calendar.months, "This campaign has no months or years. Count in days or weeks.", field)
    if unit[0] == "y":
        return start + number * calendar.year_length
    # A month of one day is a feast between months, and is not counted.
    counted = [at for at, month in enumerate(calendar.months) if month.days > 1] or range(len(calendar.months))
    date = calendar.date(start)
    years, place = divmod(sum(at <= date.month for at in counted) - 1 + number, len(counted))
    month = counted[place]
    return calendar.day_of(Date(date.year + years, month, min(date.day, calendar.months[month].days)))


def _named(calendar: Calendar, typed: str, start: int, field: str) -> int | None:
    """A weekday or a date. Without a year it is the first from `start` on."""
    names = calendar.weekday_names
    weekday = place_of(typed, [*names, *(month.name for month in calendar.months)])
    if weekday is not None and weekday < len(names):
        return start + (weekday - names.index(calendar.weekday_name(start))) % len(names)
    if not (found := _date(calendar, typed, field)):
        return None
    year, month, day = found
    meant = calendar.day_of(Date(year or 0, month, day))
    return start + (meant - start) % calendar.year_length if year is None else meant


def _date(calendar: Calendar, typed: str, field: str) -> tuple[int | None, int, int] | None:
    match = next(filter(None, (re.fullmatch(form, typed) for form in _DATES)), None)
    if not match or (at := place_of(match["month"], [month.name for month in calendar.months])) is None:
        return None
    month, day, year = calendar.months[at], match["day"], match["year"]
    if month.days == 1 and not year and not typed[0].isdigit():
        day, year = None, day
    require(1 <= int(day or 1) <= month.days, f"{month.name} has {count(month.days, 'day')}, so no day {day}.", field)
    return whole(year, "A year", 0, MAX_YEAR, field) if year else None, at, int(day or 1)


def place_of(text: str, names: Sequence[str]) -> int | None:
    """The place of the one name that is spelled or begun, or else that holds the words."""
    typed, spelled = fold(text), [_IN_FULL.get(name, fold(name)) for name in names]
    for found in (
        [at for at, name in enumerate(names) if fold(name) == typed],
        [at for at, name in enumerate(spelled) if name.startswith(typed)],
        search(typed, range(len(names)), lambda at: names[at]) if len(typed) > 2 else [],
    ):
        if typed and found:
            return found[0] if len(found) == 1 else None
    return None
