from fractions import Fraction

from tests.systems.percentile.training import school, skill
from xptui.core.calendar import EndRun
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.views.waiting import batches


def test_runs_queue_as_they_were_played_and_left_overs_come_last():
    s = school()
    for run in (1, 2, 3):
        s.gm.run(EndRun(run, (s.mira,), Fraction(5), (AwardRolls(30, 0, {s.mira: 2}),)))
    assert [each.run for each in batches(s.gm.state, s.gm.actor)] == [1, 2, 3]
    s.gm.run(PlaceRolls(s.mira, 1, (Placing(skill(s.gm, s.mira, "Karate").id, experience=1, character=2),)))
    assert [each.run for each in batches(s.gm.state, s.gm.actor)] == [2, 3, 1]
