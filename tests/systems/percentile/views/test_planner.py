"""Plan's figures against seeded play through the real commands, and Suggest on a sheet."""

from fractions import Fraction
from statistics import mean

import pytest

from tests.helpers import run
from tests.systems.percentile.training import game, plan, school, skill
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.command import Decision
from xptui.core.house_rules import ChangeRules
from xptui.core.party import EditCharacter
from xptui.core.sheet_form import Cell
from xptui.systems.percentile.commands.awards import AwardRolls, MarkSkill
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing, modifiers
from xptui.systems.percentile.rules.odds import odds
from xptui.systems.percentile.state.projection import project
from xptui.systems.percentile.views import planner
from xptui.systems.percentile.views.suggestion import suggested


@pytest.fixture
def s():
    return school()


class Game:
    """One seeded playing, with no save behind it."""

    def __init__(self, s, seed):
        self.state, self.student, self.seed = s.gm.campaign.history.copy_of_state(), s.mira, seed * 10_000

    def do(self, command):
        self.seed += 1
        decision = Decision(self.state, self.seed, self.seed)
        decision.ask = lambda question, read, assume: read(
            (*question.choices, "" if "days out" in question.key else "A sprain")[0]
        )
        decision.carry_out(command, "")

    def spend(self, days):
        """Train, roll what was earned, and give the rank."""
        self.do(AdvanceDays(days))
        karate = skill(self, self.student, "Karate")
        if karate.earned:
            self.do(PlaceRolls(self.student, None, (Placing(karate.id, karate.training_rolls),)))
        return karate.rank


def chosen(s, options, danger=0):
    option = next(each for each in options if each.teacher == s.master and each.pace.danger == danger)
    assert not [each for each in s.gm.run(option.week).remarks if "limit" in each]
    return option


def test_the_fullest_week_has_a_day_off_and_earns_what_it_said(s):
    s.gm.run(plan("Climbing", (s.mira, s.tobin), 120, s.harl))
    options = planner.for_days(s.gm.state, s.mira, "Karate", 30)
    assert {each.teacher for each in options} == {None, s.tobin, s.master}
    option = chosen(s, options)
    assert [day.strain.minutes for day in project(s.gm.state)[s.mira]] == [300] * 6 + [0]
    assert len(project(s.gm.state)[s.tobin][0].visits) == 1
    s.gm.run(AdvanceDays(30))
    karate = skill(s.gm, s.mira, "Karate")
    assert option.rolls == karate.training_rolls == 43
    assert option.exact
    streaks = list(modifiers(game(s.gm).sheet(s.mira), karate, Placing(karate.id, 43), game(s.gm).rules))
    assert option.rank == 30 + 10 * odds(karate.standing, streaks, game(s.gm).rules).expected


@pytest.mark.parametrize(("limit", "clears", "hours"), [(12, 0, 24), (39, 10, 20)])
def test_a_tight_meta_limit_gets_more_days_off(s, limit, clears, hours):
    s.gm.run(EditCharacter(s.mira, sheets={"percentile": (Cell("Meta limit", str(limit)),)}))
    s.gm.run(ChangeRules({"percentile.day_off_clears": str(clears)}))
    option = chosen(s, planner.for_days(s.gm.state, s.mira, "Karate", 30))
    assert sum(option.course.week.minutes) >= (hours - 2) * 60
    assert not [visit for day in project(s.gm.state, 70)[s.mira] for visit in day.visits if visit.limit]


def test_the_week_fits_around_the_teachers_other_lessons(s):
    s.gm.run(plan("Karate", s.tobin, 180, s.master, days=(0, 2)))
    chosen(s, planner.for_days(s.gm.state, s.mira, "Karate", 7))
    assert [day.visits[0].place.lesson.start // 60 for day in project(s.gm.state)[s.mira][:3]] == [11, 8, 11]


def test_the_rank_after_a_long_course_is_estimated_well(s):
    option = chosen(s, planner.for_days(s.gm.state, s.mira, "Karate", 200))
    assert not option.exact
    assert abs(mean(Game(s, seed).spend(200) for seed in range(40)) - option.rank) < 1


@pytest.mark.parametrize("mishaps", ["per lesson", "per roll"])
def test_mishaps_are_foretold_well(s, mishaps):
    s.gm.run(ChangeRules({"percentile.mishaps": mishaps}))
    option = chosen(s, planner.for_days(s.gm.state, s.mira, "Karate", 2), danger=5)
    assert option.mishap == 1 - Fraction(7, 10) ** (2 if mishaps == "per lesson" else 4)
    games = [Game(s, seed) for seed in range(400)]
    assert abs(mean(game.spend(2) for game in games) - option.halted) < 0.2
    assert abs(mean(bool(game(each).sheet(s.mira).mishap) for each in games) - option.mishap) < 0.06


def test_the_days_to_a_rank_are_estimated_well(s):
    option = chosen(s, planner.to_rank(s.gm.state, s.mira, "Karate", 70))
    games = [Game(s, seed) for seed in range(40)]
    days = [next(day for day in range(1, 999) if game.spend(1) >= 70) for game in games]
    assert abs(mean(days) - option.days) < option.days * 0.06


def test_a_teacher_who_would_be_outgrown_does_not_reach_the_goal(s):
    option = next(each for each in planner.to_rank(s.gm.state, s.mira, "Karate", 70) if each.teacher == s.tobin)
    assert (option.days, option.rank) == (None, 61)


def test_goals_out_of_range_are_refused(s):
    with pytest.raises(Refused, match=r"Aim for 3\.1 to 23\.0"):
        planner.to_rank(s.gm.state, s.mira, "Karate", 30)
    with pytest.raises(Refused, match="3,650"):
        planner.for_days(s.gm.state, s.mira, "Karate", 10**6)


def test_suggest_needs_no_override_and_keeps_to_the_players_wishes(s):
    karate, climbing, lore = game(s.gm).sheet(s.mira).skills
    s.gm.run(MarkSkill(s.mira, karate))
    run(s.gm, EndRun(1, (s.mira,), awards=(AwardRolls(8, 5, {s.mira: 10}),)))
    sheet, rules = game(s.gm).sheet(s.mira), game(s.gm).rules

    def rolls(*placings, **wishes):
        order = suggested(sheet, PlaceRolls(s.mira, 1, placings), rules, **wishes)
        assert not s.gm.preview(order).held
        assert [order.placed(pool) for pool in ("experience", "character", "scenario")] == [5, 10, 5]
        return {each.skill: each.rolls for each in order.placings}

    assert rolls(favoured={karate})[karate] > rolls()[karate]
    assert climbing not in rolls(left_out={climbing})
    assert rolls(Placing(lore, experience=1), pinned={lore})[lore] == 1
    assert rolls(Placing(lore, character=2, dice=(50,)))[lore] == 2
