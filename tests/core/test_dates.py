import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.core.dates import Calendar, Month
from xptui.core.state import State
from xptui.core.typed_dates import read_day
from xptui.core.views.day_field import DayField

MONTHS = (Month("Thaw", 30), Month("Midsummer", 1), Month("Harvest", 31), Month("Deep Frost", 28))
NUMBERED = State(calendar=Calendar(412, 2))
NAMED = State(calendar=Calendar(412, 2, months=MONTHS, first_date=1023 * 90 + 24))


def test_a_day_is_shown_by_its_number_unless_the_months_are_named():
    assert Calendar().show(1) == "day 1 (Mon)"
    assert NUMBERED.calendar.show(1) == "day 412 (Wed)"
    assert [NAMED.calendar.plain(day) for day in (1, 7, 8, 67)] == [
        "25 Thaw 1023",
        "Midsummer 1023",
        "1 Harvest 1023",
        "1 Thaw 1024",
    ]


def test_seven_weekdays_name_the_rules_week_and_any_other_number_runs_beside_it():
    seven = Calendar(weekdays=("Starday", "Stormday", "Stoneday", "Ale", "Fire", "Sea", "Rest"))
    assert seven.week == ("Sta", "Stor", "Ston", "Ale", "Fir", "Sea", "Res")
    three = Calendar(weekdays=("Ale", "Bread", "Cheese"), first_named_weekday=1)
    assert (three.show(3), three.heading(3), three.weekday(8)) == ("day 3 (Ale)", "Wed 3", 0)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((each, "4 Harvest 1023") for each in ("422", "day 422", "+10", "10 days", "10d", "in 10 days")),
        *((each, "3 Harvest 1023") for each in ("3 Harvest", "3 har", "harvest 3", "3rd of Harvest, 1023")),
        ("2 weeks", "8 Harvest 1023"),
        ("1 month", "25 Harvest 1023"),
        ("1 year", "25 Thaw 1024"),
        ("today", "25 Thaw 1023"),
        ("Friday", "27 Thaw 1023"),
        ("3 Thaw", "3 Thaw 1024"),
        ("2 frost", "2 Deep Frost 1023"),
        ("midsummer", "Midsummer 1023"),
    ],
)
def test_a_day_is_typed_in_many_ways(typed, shown):
    assert NAMED.calendar.plain(read_day(typed, NAMED)) == shown


@pytest.mark.parametrize(
    ("state", "typed", "message"),
    [
        (NAMED, "32 Harvest", "Harvest has 31 days"),
        (NAMED, "3 Harvest 1022", "before today, 25 Thaw 1023"),
        (NAMED, "3 Smarch", "such as \\+10, 2 weeks, Sat or 4 Harvest"),
        (NUMBERED, "411", "before today, day 412"),
        (NUMBERED, "2 months", "no months"),
        (NUMBERED, "-3", "not a day"),
        (NUMBERED, "", "Type one"),
    ],
)
def test_a_bad_day_is_refused_at_its_field(state, typed, message):
    with pytest.raises(Refused, match=message) as refusal:
        read_day(typed, state, "until")
    assert refusal.value.field == "until"


@given(st.sampled_from([NUMBERED, NAMED]), st.integers(1, 100_000))
def test_a_day_reads_back_as_it_is_shown(state, day):
    assert read_day(state.calendar.show(day), state) == read_day(state.calendar.plain(day), state) == day


def test_a_span_ends_on_its_own_last_day():
    start = DayField(lambda: NUMBERED, "from", "From")
    until = DayField(lambda: NUMBERED, "until", "Until", after=start)
    assert until.field().total({"from": "420", "until": "2 weeks"}) == "day 433 (Wed): 14 days"
    assert until.read({"from": "", "until": "1 day"}) == 1
