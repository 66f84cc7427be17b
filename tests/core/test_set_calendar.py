import json

import pytest

from tests.helpers import _Memory, add, reopened, sample, seat_at
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.campaign import Campaign
from xptui.core.journal.undo import Undo
from xptui.core.question import Asked
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.set_calendar import SetCalendar
from xptui.exchange.ledger_export import LEDGER_FORMATS, records
from xptui.exchange.recap import recap
from xptui.exchange.state_json import state_json

WORLD = SetCalendar(months="Thaw 30, Midsummer 1, Harvest 31", date="3 Harvest 1023")


@pytest.fixture
def gm():
    return seat_at(Campaign.begin(_Memory, "test", SYSTEMS, at=SetCalendar("23", "412", "wed")).store)


def today(seat):
    return seat.state.calendar.show(seat.state.day)


def test_a_campaign_starts_in_the_middle_with_one_entry(gm):
    assert (gm.state.run, today(gm), len(gm.ledger), gm.ledger.record(1).run) == (23, "day 412 (Wed)", 1, 23)
    assert "".join(recap(gm.campaign)) == "**test: run 23**\nNothing has happened yet.\n"
    assert "nothing from this run" in "".join(recap(gm.campaign, 22))


def test_a_corrected_day_renumbers_the_days_before_it(gm):
    gm.run(AdvanceDays(10))
    gm.run(SetCalendar(day="500", weekday="Sunday"))
    record = reopened(gm).ledger.record(2)
    assert (today(gm), record.day, record.summary) == ("day 500 (Sun)", 490, "10 days passed, to day 500 (Sun)")
    gm.run(Undo(2))
    assert today(gm) == "day 490 (Thu)"


def test_a_renumbered_run_keeps_what_was_done_in_it(gm):
    ann = add(gm, "Ann")
    gm.run(EndRun(23, (ann,)))
    gm.run(AdvanceDays(3))
    gm.run(SetCalendar(run="42"))
    gm.run(SetCalendar(run="25"))
    told = "".join(recap(gm.campaign))
    assert "run 23" in told and "**Since the run**\n3 game days passed." in told
    gm.run(EndRun(25, (ann,)))
    assert "3 game days passed." in "".join(recap(gm.campaign, 25))
    with pytest.raises(Asked, match="depends on it"):
        gm.run(Undo(6))


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"run": "23"}, "run", "Run 23 has ended.* 24 or later"),
        ({"run": "0"}, "run", "from 1 to 9,999"),
        ({"day": "10"}, "day", "holds 10 days before today"),
        ({"weekday": "t"}, "weekday", "not a weekday. Use Mon"),
        ({"weekdays": "Ale ale"}, "weekdays", "Two weekdays are named"),
        ({"weekdays": "Ale"}, "weekdays", "at least two"),
        ({"months": "Thaw, Harvest 31"}, "months", "“Thaw” needs its number of days"),
        ({"months": "30 Thaw"}, "months", "no month before it"),
        ({"months": "Thaw 0"}, "months", "from 1 to 1,000"),
        ({"months": "Thaw 30"}, "date", "such as 1 Thaw 1023"),
        ({"months": "Thaw 30", "date": "3 Thaw"}, "date", "and a year"),
        ({"months": "Thaw 30", "date": "31 Thaw 5"}, "date", "Thaw has 30 days"),
        ({"date": "3 Thaw 5"}, "date", "needs months"),
    ],
)
def test_what_cannot_be_set_is_refused_at_its_field(gm, typed, field, cause):
    gm.run(EndRun(23, (add(gm, "Ann"),)))
    gm.run(AdvanceDays(10))
    with pytest.raises(Refused, match=cause) as refusal:
        gm.run(SetCalendar(**typed))
    assert refusal.value.field == field


def test_a_named_calendar_reaches_the_table_and_the_exports_and_is_undone(gm):
    gm.run(WORLD)
    gm.run(AdvanceDays(29))
    assert today(Seat(gm.campaign, TABLE)) == "1 Thaw 1024 (Thu)"
    assert "29 game days passed, to 1 Thaw 1024." in "".join(recap(gm.campaign))
    assert "run 23, 3 Harvest 1023" in "".join(LEDGER_FORMATS["md"](records(gm.ledger)))
    exported = json.loads(state_json("test", gm.state))
    assert (exported["day"], exported["calendar"]["date"]) == (441, {"year": 1024, "month": "Thaw", "day": 1})
    gm.run(Undo(2))
    assert today(gm) == "day 441 (Thu)"


def test_other_months_keep_todays_date(gm):
    gm.run(WORLD)
    gm.run(SetCalendar(months="Deep Frost (28) Thaw (30) Harvest (31)"))
    assert today(gm) == "3 Harvest 1023 (Wed)"
    gm.run(SetCalendar(months=""))
    assert today(gm) == "day 412 (Wed)"


def test_a_week_of_three_days_leaves_the_rules_week_alone(gm):
    gm.run(SetCalendar(weekday="cheese", weekdays="Ale Bread Cheese"))
    gm.run(AdvanceDays(7))
    assert (today(gm), gm.state.calendar.heading(gm.state.day)) == ("day 419 (Ale)", "Wed 419")


def test_two_corrections_at_once_both_count(gm):
    run, day = gm.attempt(SetCalendar(run="30")), gm.attempt(SetCalendar(day="500"))
    gm.run(run)
    gm.run(day)
    assert (gm.state.run, today(gm)) == (30, "day 500 (Wed)")


def test_a_correction_after_play_changes_no_sheet_and_the_save_replays():
    gm = sample()
    was = gm.state
    gm.run(SetCalendar(day="412", weekday="Fri", months=WORLD.months, date=WORLD.date))
    assert gm.state.system_states == was.system_states
    gm.run(SetCalendar(run="23"))
    assert gm.campaign.check().state == gm.state
    gm.run(Undo())
    gm.run(Undo())
    assert gm.state == was
