import pytest

from tests.helpers import add, begin, run
from xptui.core.absences import PlanAbsences
from xptui.core.calendar import AdvanceDays
from xptui.core.spans import Absence
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.commands.endings import FORFEIT, SKIP
from xptui.systems.spacemaster.state import SpaceMaster


@pytest.fixture
def gm():
    gm = begin("spacemaster")
    id = add(gm, "Vex", spacemaster={"XP": 10_000, "DP": 30, "Factor": 1, "Piloting (2/5)": 1})
    gm.run(TrainSkills(id, (Study(next(iter(SpaceMaster.of(gm.state).sheet(id).skills)), 2),)))
    return gm


async def test_a_course_is_drawn_adjusted_and_reported(play, gm):
    ((id, course),) = SpaceMaster.of(gm.state).courses().items()
    table = await play(gm, "timeline")
    assert "2 ranks of Piloting" in table.text and "▄▄▄▄▄··" in table.text
    await table.press("e", "3", "enter", *"A poor library", "enter")
    assert SpaceMaster.of(gm.state).sheet(id).course.days == course.days + 3
    await table.press(">", *"900", "enter")
    assert "Report" in table.text and "Vex finished a course" in table.text
    await table.press("u")
    assert gm.state.day == 1


@pytest.mark.parametrize("answer", [SKIP, FORFEIT])
def test_an_absence_in_a_skill_course_is_asked_about_on_the_day_that_it_starts(gm, answer):
    (id,) = gm.state.characters
    gm.run(PlanAbsences((Absence(id, 3, 4),)))
    gm.run(AdvanceDays(1))
    run(gm, AdvanceDays(3), answer)
    assert bool(SpaceMaster.of(gm.state).courses()) == (answer == SKIP)
