"""The forms that move the calendar on, correct it, and start a campaign in the middle."""

from collections.abc import Callable

from xptui.common.key_names import app_key
from xptui.common.numbers import within
from xptui.core.calendar import MAX_DAYS, AdvanceDays
from xptui.core.command import Command
from xptui.core.dates import WEEKDAYS
from xptui.core.set_calendar import SetCalendar, show_months
from xptui.core.state import State
from xptui.core.views.day_field import DayField
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values, changed

START_FIELDS = (
    Field("run", "Run", placeholder="1", hint="The run that you will play next."),
    Field("day", "Day", placeholder="1", hint="The game day that it is now."),
    Field(
        "weekday",
        "Weekday",
        options={each: each for each in WEEKDAYS},
        hint=f"Of that day. {app_key('calendar', 'D')} corrects all three.",
    ),
)


def start_of(values: Values) -> SetCalendar:
    return SetCalendar(**{each.key: values[each.key] or None for each in START_FIELDS})


def advance_form(state: Callable[[], State]) -> FormView[Command]:
    to = DayField(state, "days", "Days, or to", counting=True)

    def read(values: Values) -> Command:
        days = to.read(values) - state().day
        within(days, "The number of days", 1, MAX_DAYS, "days")
        return AdvanceDays(days)

    intro = ["Training and courses run their days in order. One advance is one undo."]
    return FormView("Advance", [to.field("7")], read, intro)


def calendar_form(state: State) -> FormView[Command]:
    calendar, today = state.calendar, state.day
    fields = [
        Field("run", "Run", str(state.run), "This run, or the next. Those that have ended keep their numbers."),
        Field("day", "Day", str(calendar.number(today)), "Today's number. Earlier days are renumbered with it."),
        Field(
            "weekday",
            "Weekday",
            calendar.weekday_name(today),
            "Today's. Lessons keep their weekdays, and courses their last day.",
        ),
        Field(
            "weekdays",
            "Weekday names",
            ", ".join(calendar.weekdays),
            "With commas between. Of seven, the first stands for Monday.",
            placeholder="Mon to Sun",
        ),
        Field(
            "months",
            "Months",
            show_months(calendar),
            "Each with its days: Thaw 30, Midsummer 1, Harvest 31",
            placeholder="none: days go by number",
        ),
        Field("date", "Date", calendar.plain(today) if calendar.months else "", "Today's, such as 3 Harvest 1023."),
    ]
    intro = ["No days pass here: this changes what today is called."]
    return FormView("Calendar", fields, lambda values: SetCalendar(**changed(fields, values)), intro)
