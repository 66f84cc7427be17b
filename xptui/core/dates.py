"""What a day is called.

The state and the events count days from the campaign's first, which is always 1. A day's number, weekday and date
come from the calendar as it is shown, so a change of calendar moves nothing that was played or planned.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from xptui.common.text import fold

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class Month(Struct, frozen=True):
    name: str
    days: int


class Date(NamedTuple):
    year: int
    month: int
    """Counted from 0."""
    day: int


class Calendar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each `first_` field is about the campaign's first day."""

    first_number: int = 1
    first_weekday: int = 0
    """In the rules' week of seven days. Monday is 0."""
    weekdays: tuple[str, ...] = ()
    """The world's own. Seven name the rules' week; any other number run beside it."""
    first_named_weekday: int = 0
    """Its place among those, if they are not seven."""
    months: tuple[Month, ...] = ()
    first_date: int = 0
    """The days from the start of year 0."""

    def number(self, day: int) -> int:
        return day - 1 + self.first_number

    def weekday(self, day: int) -> int:
        """In the rules' week, from 0."""
        return (day - 1 + self.first_weekday) % 7

    @property
    def week(self) -> tuple[str, ...]:
        """Short names for the days of the rules' week."""
        return _shortened(self.weekdays) if len(self.weekdays) == 7 else WEEKDAYS

    @property
    def weekday_names(self) -> tuple[str, ...]:
        """Those that a date is shown with."""
        return self.weekdays or WEEKDAYS

    def weekday_name(self, day: int) -> str:
        names = self.weekday_names
        first = self.first_weekday if len(names) == 7 else self.first_named_weekday
        return names[(day - 1 + first) % len(names)]

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, day: int) -> Date:
        """Only for a calendar with months."""
        year, left = divmod(day - 1 + self.first_date, self.year_length)
        month = 0
        while left >= self.months[month].days:
            left -= self.months[month].days
            month += 1
        return Date(year, month, left + 1)

    def day_of(self, date: Date) -> int:
        before = sum(month.days for month in self.months[: date.month])
        return date.year * self.year_length + before + date.day - self.first_date

    def show(self, day: int) -> str:
        """`day 412 (Wed)`, or `3 Harvest 1023 (Wed)`."""
        return f"{self.plain(day)} ({self.weekday_name(day)})"

    def plain(self, day: int) -> str:
        """`day 412`, or `3 Harvest 1023`."""
        return f"{self.brief(day)} {self.date(day).year}" if self.months else f"day {self.brief(day)}"

    def brief(self, day: int) -> str:
        """For a cell: `412`, or `3 Harvest`. A month of one day goes by its name alone."""
        if not self.months:
            return f"{self.number(day):,}"
        date = self.date(day)
        month = self.months[date.month]
        return f"{date.day} {month.name}" if month.days > 1 else month.name

    def heading(self, day: int) -> str:
        """For a column of the rules' week: `Wed 412`, or with the day of the month `Wed 3`."""
        return f"{self.week[self.weekday(day)]} {self.date(day).day if self.months else self.number(day)}"


@lru_cache(maxsize=16)
def _shortened(names: tuple[str, ...]) -> tuple[str, ...]:
    """Three letters of each, or as many more as tell it from the others."""

    def shortened(name: str) -> str:
        others = [fold(each) for each in names if each != name]
        starts = (name[:size].strip() for size in range(3, len(name)))
        return next((start for start in starts if not any(each.startswith(fold(start)) for each in others)), name)

    return tuple(map(shortened, names))
