"""What each system makes of a campaign that does not start on a Monday, or is corrected after play."""

import pytest

from tests.helpers import add, begin, sample
from tests.systems.percentile.training import plan, school
from xptui.core.calendar import AdvanceDays
from xptui.core.dates import Calendar
from xptui.core.registry import SYSTEMS
from xptui.core.set_calendar import SetCalendar
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.views.tale import TaleView
from xptui.systems.percentile.state.lessons import read_days, show_days
from xptui.systems.percentile.state.projection import project
from xptui.systems.spacemaster.commands.courses import TrainGenerally
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.views.quote import read_free


def test_lessons_fall_on_their_weekdays():
    s = school()
    s.gm.run(SetCalendar(day="412", weekday="Sat"))
    s.gm.run(plan("karate", s.mira, 60, s.master, days=(0, 2)))
    state = s.gm.state
    taught = [state.calendar.show(day.day) for day in project(state, 7)[s.mira] if day.visits]
    assert taught == ["day 414 (Mon)", "day 416 (Wed)"]


@pytest.mark.parametrize("typed", ["Day of Sun-Half-Moon", "day of sun to half", "Mon-Wed", "Day of S, Day of M Hal"])
def test_lesson_days_are_typed_by_the_worlds_names(typed):
    calendar = Calendar(weekdays=("Day of Sun", "Day of Mist", "Half-Moon", "Allday", "Eel", "Fig", "Goose"))
    assert read_days(typed, calendar) == (0, 1, 2)
    assert read_days(show_days((0, 1, 3), calendar), calendar) == (0, 1, 3)


def test_a_course_skips_the_weekend_and_keeps_its_last_day_when_the_weekday_is_corrected():
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster={"Factor": 1, "DP": 34})
    gm.run(SetCalendar(day="412", weekday="Fri"))
    gm.run(TrainGenerally(sam, xp=100))
    course = SpaceMaster.of(gm.state).sheet(sam).course
    assert (course.days, gm.state.calendar.show(course.last_day)) == (3, "day 416 (Tue)")
    gm.run(SetCalendar(weekday="Mon"))
    gm.run(AdvanceDays(4))
    assert SYSTEMS("spacemaster").export(gm.state, sam)["course"]["last_day"] == 416
    gm.run(AdvanceDays(1))
    assert SpaceMaster.of(gm.state).sheet(sam).xp == 100


def test_the_days_free_for_a_course_may_end_on_a_date():
    gm = begin("spacemaster")
    gm.run(SetCalendar(months="Thaw 30, Harvest 31", date="3 Harvest 1023"))
    assert [read_free(typed, gm.state) for typed in ("14", "2 weeks", "16 Harvest")] == [14, 14, 14]


def test_deeds_move_with_their_run_and_the_last_tale_still_waits():
    gm = sample("orkfudge")
    run = gm.state.run
    gm.run(JotDeed(gm.state.party[0].id, "Ate the map"))
    gm.run(SetCalendar(run="40"))
    assert "Ate the map" in [each.what for each in OrkFudge.of(gm.state).tale(gm.state, 40).deeds.values()]
    view = TaleView(gm)
    view.follow()
    assert run not in view.tales and {run - 1, 40} <= view.tales.keys()


def test_an_effect_runs_on_in_a_renumbered_run():
    gm = sample("anime")
    id = max(gm.state.party, key=lambda each: Anime.of(gm.state).sheet(each.id).exp).id
    gm.run(Spend(id, "temporary-mp", 1))
    gm.run(SetCalendar(run="40"))
    assert "temporary-mp" in [each.item for each in Anime.of(gm.state).sheet(id).under_way(40)]
