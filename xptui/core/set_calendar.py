"""Saying which run and day it is, and what the world calls its days: as a campaign starts, or at any time after."""

import re

from msgspec import structs

from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.text import count, fold, listed, quoted
from xptui.core.command import Command, Decision
from xptui.core.dates import Calendar, Month
from xptui.core.event import Event, Line
from xptui.core.house_rules import ChooseSystems
from xptui.core.state import State
from xptui.core.typed_dates import place_of, read_date, read_weekday

MAX_RUN = 9999
MAX_DAY_NUMBER = 1_000_000
MAX_NAMES = 40
MAX_NAME = 20
MAX_MONTH = 1000


class RunNumbered(Event, tag="RunNumbered", frozen=True):
    """The run that is being played has another number. Those that have ended keep theirs."""

    public = True
    before: int
    after: int

    def apply(self, state: State) -> None:
        require(state.run == self.before, f"It renumbers run {self.before}, but would come in run {state.run}.")
        if (last := state.last_run) and self.after <= last.number:
            raise Refused(
                f"Run {last.number} has ended, and its rolls, tale and entries go by that number, so this run is "
                f"{last.number + 1} or later. To go further back, first undo the end of that run.",
                "run",
            )
        state.run = self.after
        for game in state.system_states.values():
            game.renumber_run(self.before, self.after)

    def describe(self, state: State) -> Line:
        return Line(f"This is now run {self.after}", (f"It was run {self.before}.",))

    def of_run(self) -> int:
        return self.after


class CalendarSet(Event, tag="CalendarSet", frozen=True):
    public = True
    day: int
    before: Calendar
    after: Calendar

    def apply(self, state: State) -> None:
        require(state.calendar == self.before, "It changes the calendar as it was then.")
        require(all(month.days > 0 for month in self.after.months), "It has a month without days.")
        state.calendar = self.after

    def describe(self, state: State) -> Line:
        before, after = self.before, self.after
        working = [f"It was {before.show(self.day)}."]
        if after.months and after.first_number != before.first_number:
            working.append(f"It is day number {after.number(self.day):,}.")
        if len(after.weekday_names) != 7:
            working.append(f"In the rules' week it is {after.week[after.weekday(self.day)]}.")
        if after.weekdays != before.weekdays:
            working.append(f"Weekdays: {', '.join(after.weekday_names)}")
        if after.months != before.months:
            working.append(f"Months: {show_months(after) or 'none'}")
        return Line(f"Today is now {after.show(self.day)}", tuple(working))


class SetCalendar(Command, frozen=True):
    """Each value is as typed, and None keeps what there is. No days pass."""

    title = "Calendar"
    kind = "calendar"
    run: str | None = None
    day: str | None = None
    weekday: str | None = None
    weekdays: str | None = None
    months: str | None = None
    date: str | None = None

    def decide(self, decision: Decision) -> None:
        state = decision.state
        before, today = state.calendar, state.day
        if self.run is not None and (run := whole(self.run, "The run", 1, MAX_RUN, "run")) != state.run:
            decision.emit(RunNumbered(state.run, run))
        after = self._dated(self._with_week(self._numbered(before, today), today), today)
        if after != before:
            decision.emit(CalendarSet(today, before, after))
        if after.first_weekday != before.first_weekday and state.characters:
            decision.remark("Lessons keep their weekdays, and courses under way keep their last day.")

    def _numbered(self, calendar: Calendar, today: int) -> Calendar:
        if self.day is None:
            return calendar
        number = whole(self.day, "The day", 1, MAX_DAY_NUMBER, "day")
        passed = f"The ledger holds {count(today - 1, 'day')} before today, so this is day {today:,} or later."
        require(number >= today, f"{passed} To take days back, undo their advance.", "day")
        return structs.replace(calendar, first_number=number - today + 1)

    def _with_week(self, calendar: Calendar, today: int) -> Calendar:
        typed = self.weekday
        if self.weekdays is not None and (names := _read_weekdays(self.weekdays)) != calendar.weekdays:
            kept = place_of(calendar.weekday_name(today), names) or 0
            first = (kept - today + 1) % len(names) if len(names) not in (0, 7) else 0
            calendar = structs.replace(calendar, weekdays=names, first_named_weekday=first)
        if typed is None:
            return calendar
        beside = calendar.weekdays if len(calendar.weekdays) != 7 else ()
        if (at := place_of(typed, beside)) is not None:
            return structs.replace(calendar, first_named_weekday=(at - today + 1) % len(beside))
        try:
            return structs.replace(calendar, first_weekday=(read_weekday(typed, calendar) - today + 1) % 7)
        except Refused:
            problem = f"{quoted(typed)} is not a weekday. " * bool(typed)
            raise Refused(f"{problem}Use {listed(calendar.weekday_names, 'or')}.", "weekday") from None

    def _dated(self, calendar: Calendar, today: int) -> Calendar:
        months = calendar.months if self.months is None else _read_months(self.months)
        if not months:
            require(not self.date, "A date needs months. Name them first, or leave this blank.", "date")
            return structs.replace(calendar, months=(), first_date=0)
        typed = self.date if self.date is not None else calendar.plain(today) if calendar.months else ""
        calendar = structs.replace(calendar, months=months, first_date=0)
        return structs.replace(calendar, first_date=calendar.day_of(read_date(typed, calendar, "date")) - today)


class StartCampaign(Command, frozen=True):
    """A campaign's first entry."""

    title = ChooseSystems.title
    kind = ChooseSystems.kind
    systems: ChooseSystems
    calendar: SetCalendar

    def decide(self, decision: Decision) -> None:
        self.systems.decide(decision)
        self.calendar.decide(decision)


def show_months(calendar: Calendar) -> str:
    return ", ".join(f"{month.name} {month.days}" for month in calendar.months)


def _read_months(text: str) -> tuple[Month, ...]:
    """Read `Thaw 30, Midsummer 1` or `Thaw (30) Midsummer (1)`."""
    months = []
    for name, days in re.findall(r"([^\d,;\s()][^\d,;]*|(?=\d))(\d*)", text):
        name = name.strip(" (:=")
        require(name, f"The length {days} has no month before it. Type them as Thaw 30, Harvest 31.", "months")
        require(days, f"{quoted(name)} needs its number of days after it, as in Thaw 30, Harvest 31.", "months")
        months.append(Month(name, whole(days, f"The length of {quoted(name)}", 1, MAX_MONTH, "months")))
    _check_names([month.name for month in months], "month", "months")
    return tuple(months)


def _read_weekdays(text: str) -> tuple[str, ...]:
    """They are parted by commas, or by spaces if there are none."""
    names = tuple(filter(None, map(str.strip, re.split("[,;]" if re.search("[,;]", text) else " ", text))))
    require(len(names) != 1, "A week has at least two days. Put commas between their names.", "weekdays")
    _check_names(list(names), "weekday", "weekdays")
    return names


def _check_names(names: list[str], what: str, field: str) -> None:
    require(len(names) <= MAX_NAMES, f"A calendar has at most {MAX_NAMES} {what}s; this has {len(names)}.", field)
    folded = [fold(name) for name in names]
    for name in names:
        require(len(name) <= MAX_NAME, f"A {what}'s name has at most {MAX_NAME} characters: {quoted(name)}.", field)
        require(not re.search(r"[\d()]", name), f"A {what}'s name has no digits or brackets: {quoted(name)}.", field)
        require(folded.count(fold(name)) == 1, f"Two {what}s are named {quoted(name)}.", field)
