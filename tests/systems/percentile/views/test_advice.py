"""Plans that are added to the schedule, and “What should I train?”."""

import asyncio
from statistics import mean
from threading import Event

import pytest

from tests.helpers import add
from tests.systems.percentile.training import game, plan, school
from tests.systems.percentile.views.test_planner import Game
from xptui.common.abandon import Abandoned, wanted
from xptui.core.absences import PlanAbsences
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.spans import NEVER, Absence, Span
from xptui.systems.percentile.state.projection import project
from xptui.systems.percentile.views import advice, planner
from xptui.systems.percentile.views.plan import SkillOptions

MONTH = Span(1, 30)


@pytest.fixture
def s():
    return school(rolls="as earned")


def with_master(s, options):
    return next(each for each in options if each.teacher == s.master and not each.pace.danger)


def test_a_plan_takes_its_days_and_the_lessons_that_it_displaces_come_back(s):
    s.gm.run(plan("Climbing", (s.mira, s.tobin), 120, s.harl))
    outcome = s.gm.run(with_master(s, planner.for_days(s.gm.state, s.mira, "Karate", 14, first=8)).week)
    assert "It displaces Mira Voss's Climbing day 8 to day 21." in outcome.remarks
    mondays = [day.visits[0] for day in project(s.gm.state, 22)[s.mira][::7]]
    assert [each.place.skill.name for each in mondays] == ["Climbing", "Karate", "Karate", "Climbing"]
    assert mondays[0].class_size == 2 and game(s.gm).lessons_of(s.tobin)[0].span == (0, NEVER)


def test_other_lessons_wait_for_a_plan_to_reach_its_rank(s):
    s.gm.run(plan("Climbing", s.mira, 120))
    option = with_master(s, planner.to_rank(s.gm.state, s.mira, "Karate", 45))
    s.gm.run(option.week)
    days = [[each.place.skill.name for each in day.visits] for day in project(s.gm.state, 30)[s.mira]]
    assert abs(days.index(["Climbing"]) - option.days) <= 1 and max(map(len, days)) == 1


@pytest.mark.parametrize("teaching", [4, 12])
def test_rolls_as_earned_are_estimated_well_and_absences_count(s, teaching):
    s.master = add(s.gm, "Oro", npc=True, percentile={"Karate": 9, "Teaching (physical)": teaching})
    s.gm.run(PlanAbsences((Absence(s.master, 5, 11),)))
    option = with_master(s, planner.for_days(s.gm.state, s.mira, "Karate", 30))
    s.gm.run(option.week)
    assert not (option.exact or option.counted)
    assert abs(mean(Game(s, seed).spend(30) for seed in range(60)) - option.rank) < 1.2


@pytest.mark.parametrize("rolls", ["kept", "as earned"])
def test_every_skill_and_teacher_is_ranked_with_plans_own_figures(rolls):
    s = school(rolls=rolls)
    options = advice.ranked(s.gm.state, s.mira, MONTH)
    assert len(options) == 8 and [each.gain for each in options] == sorted(
        (each.gain for each in options), reverse=True
    )
    for each in options:
        planned = planner.for_days(s.gm.state, s.mira, each.course.skill.name, 30)
        assert each[1:] in [other[1:] for other in planned]
        assert each.exact == (rolls == "kept" or each.teacher is None)


def test_danger_ranks_by_what_is_left_after_a_mishap(s):
    options = advice.ranked(s.gm.state, s.mira, MONTH, danger=8)
    risky = max(options, key=lambda each: each.gain)
    assert risky.pace.danger == 8 and risky.mishap > 0.99 and not options[0].mishap


def test_the_party_shares_a_teacher_and_each_is_told_what_the_class_costs(s):
    add(s.gm, "Oro", npc=True, percentile={"Karate": 15, "Teaching (physical)": 8})
    party = advice.PartyPlan(s.gm.state, MONTH, {})
    assert party.shares[s.mira].classmates == (s.tobin,)
    assert all(party.shares[id].cost > 1 for id in (s.mira, s.tobin))
    s.gm.run(party.command)
    for id, days in project(s.gm.state, 30).items():
        if share := party.shares.get(id):
            assert abs(max(days[-1].running.values()) - share.option.rank) <= 2


def test_a_player_is_offered_a_public_teacher_and_gets_the_figures_once_the_gm_agrees(s):
    add(s.gm, "Ghost", npc=True, hidden=True, percentile={"Karate": 9})
    ann = Seat(s.gm.campaign, Actor("player", "Ann", s.mira))

    def rows(seat):
        table = SkillOptions(lambda: seat.state, s.mira).table({"skill": "kar", "days": "30", "rank": "", "from": ""})
        return table, {key: [str(cell) for cell in table.row(key)] for key in table.keys}

    table, shown = rows(ann)
    key = next(key for key, row in shown.items() if row[0] == "Master Oduya")
    assert set(shown[key][1:]) == {"?", ""} and "Ghost" not in str(shown)
    with pytest.raises(Queued):
        ann.run(table.command(key))
    s.gm.run(s.gm.allowing(s.gm.approvals.of(s.mira)[0]))
    assert rows(ann)[1][key][:6] == rows(s.gm)[1][key][:6]


async def test_work_that_nobody_waits_for_stops(s):
    left = Event()

    def work():
        left.wait()
        return planner.for_days(s.gm.state, s.mira, "Karate", 3650)

    with wanted():
        working = asyncio.ensure_future(asyncio.to_thread(work))
    left.set()
    with pytest.raises(Abandoned):
        await working
