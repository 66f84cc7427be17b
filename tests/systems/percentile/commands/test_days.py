from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import reopened, run
from tests.systems.percentile.training import game, plan, school, settle, skill
from xptui.common.refusal import Refused
from xptui.core.absences import PlanAbsences
from xptui.core.calendar import AdvanceDays
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.codec import to_json
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import EditCharacter
from xptui.core.question import Asked
from xptui.core.sheet_form import Cell
from xptui.core.spans import Absence, Span
from xptui.systems.percentile.commands.advance import GO_ON
from xptui.systems.percentile.commands.condition import ChoosePassive, LogExhaustion, ResumeTraining
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.state import Earned
from xptui.systems.percentile.state.projection import project

EVERY_DAY = tuple(range(7))


@pytest.fixture
def s():
    return school()


def meta(s, id):
    return game(s.gm).sheet(id).gauges[2].used


def test_six_days_of_karate_and_a_day_off(s):
    s.gm.run(plan("Karate", s.mira, 300, s.master))
    s.gm.run(AdvanceDays(6))
    assert (skill(s.gm, s.mira, "Karate").earned, meta(s, s.mira)) == ((Earned(10, 22),), 30)
    s.gm.run(AdvanceDays(1))
    assert meta(s, s.mira) == 0


def test_rolls_keep_the_bonus_under_which_they_were_earned(s):
    s.gm.run(plan("Karate", s.mira, 180, s.master, days=(0,)))
    s.gm.run(plan("Karate", s.mira, 180, s.master, days=(1,), pupils=2))
    s.gm.run(AdvanceDays(2))
    s.gm.run(PlanWeek(drop=game(s.gm).lessons))
    placing = Placing(skill(s.gm, s.mira, "Karate").id, 2, dice=(1, 1))
    rolled = s.gm.run(PlaceRolls(s.mira, None, (placing,))).events[0].skills[0]
    assert [die.target for die in rolled.dice()] == [30 - 22, 30 - 2]


def test_a_passive_skill_rides_on_the_hours_of_other_lessons(s):
    s.gm.run(plan("Karate", s.tobin, 300, days=(0, 1, 2, 3, 4)))
    s.gm.run(ChoosePassive(s.tobin, skill(s.gm, s.tobin, "Climbing").id))
    s.gm.run(AdvanceDays(28))
    climbing = skill(s.gm, s.tobin, "Climbing")
    assert (climbing.earned, climbing.banked) == ((Earned(2, 6),), Fraction(1, 2))


def test_the_seventh_day_is_a_day_off_unless_overridden(s):
    s.gm.run(plan("Karate", s.mira, 60, days=EVERY_DAY))
    run(s.gm, plan("Karate", s.tobin, 60, days=EVERY_DAY, push=True), "He insists")
    s.gm.run(AdvanceDays(7))
    assert [(meta(s, id), game(s.gm).sheet(id).strain.overtrained) for id in (s.mira, s.tobin)] == [
        (0, False),
        (7, True),
    ]
    s.gm.run(PlanWeek(drop=game(s.gm).lessons))
    s.gm.run(AdvanceDays(1))
    assert not any(game(s.gm).sheet(s.tobin).strain)


def test_exhaustion_from_play_shortens_the_day(s):
    s.gm.run(plan("Karate", s.mira, 300))
    s.gm.run(LogExhaustion(s.mira, 18, 7))
    s.gm.run(AdvanceDays(1))
    assert meta(s, s.mira) == Fraction(5, 2) + 2


def test_a_mishap_halts_one_student_until_the_gm_says(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), 180, s.master, partner="sparring"))
    run(s.gm, AdvanceDays(3), GM_TYPES, "25 25 24 25 99 99", "A cracked rib", "")
    assert skill(s.gm, s.mira, "Karate").earned == (Earned(2, 7),)
    assert skill(s.gm, s.tobin, "Karate").earned == (Earned(2, 13), Earned(1, 28))
    assert (game(s.gm).sheet(s.mira).mishap.day, game(s.gm).sheet(s.mira).mishap.effect) == (2, "A cracked rib")
    s.gm.run(ResumeTraining(s.mira))
    run(s.gm, AdvanceDays(1), GM_TYPES, "50 50")
    assert skill(s.gm, s.mira, "Karate").training_rolls == 3


def test_with_a_die_for_each_roll_the_lesson_ends_at_the_mishap(s):
    s.gm.run(ChangeRules({"percentile.mishaps": "per roll"}))
    s.gm.run(plan("Karate", s.mira, 300, s.master, danger=8))
    run(s.gm, AdvanceDays(1), GM_TYPES, "99 48 99 99 99", "A black eye", "")
    assert (skill(s.gm, s.mira, "Karate").training_rolls, meta(s, s.mira)) == (2, 2)


@pytest.mark.parametrize(("typed", "cause"), [("101", "1 to 100"), ("5 5", "Type 1 die, not 2")])
def test_bad_mishap_dice_are_asked_for_again(s, typed, cause):
    s.gm.run(plan("Karate", s.mira, 60, danger=4))
    with pytest.raises(Asked, match=cause):
        run(s.gm, AdvanceDays(1), GM_TYPES, typed)
    assert s.gm.state.day == 1


def test_a_teacher_is_checked_again_for_every_lesson(s):
    s.gm.run(plan("Climbing", (s.mira, s.tobin), 180, s.harl))
    s.gm.run(EditCharacter(s.tobin, sheets={"percentile": (Cell("Climbing", "7.3"),)}))
    with pytest.raises(Asked, match="Old Harl cannot teach Tobin Reed Climbing"):
        s.gm.run(AdvanceDays(7))
    run(s.gm, AdvanceDays(7), GO_ON)
    assert (skill(s.gm, s.mira, "Climbing").earned, skill(s.gm, s.tobin, "Climbing").earned) == ((Earned(5, 28),), ())


def test_a_year_is_one_small_entry_and_one_undo(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), 300, s.master))
    before = s.gm.state
    outcome = s.gm.run(AdvanceDays(365))
    assert len(to_json(outcome.events)) < 1000
    s.gm.run(Undo())
    assert s.gm.state == before
    s.gm.run(Redo())
    assert s.gm.state == outcome.after == reopened(s.gm).state


lessons = st.fixed_dictionaries(
    {
        "skill": st.sampled_from(["Karate", "Climbing", "Herb Lore"]),
        "students": st.sets(st.sampled_from(["mira", "tobin", "harl"]), min_size=1),
        "teacher": st.sampled_from([None, None, "master", "harl"]),
        "minutes": st.integers(1, 14).map(lambda halves: halves * 30),
        "days": st.sets(st.integers(0, 6), min_size=1).map(sorted).map(tuple) | st.just(EVERY_DAY),
        "danger": st.sampled_from([0, 0, 1, 5]),
        "partner": st.sampled_from(["", "", "sparring"]),
        "span": st.sampled_from([Span(), Span(3), Span(1, 4), Span(6, 11)]),
        "until": st.sampled_from([None, None, 33]),
        "turn": st.integers(0, 1),
        "displaces": st.booleans(),
    }
)
house_rules = st.fixed_dictionaries(
    {
        "percentile.mishaps": st.sampled_from(["per lesson", "per roll", "off"]),
        "percentile.day_off_clears": st.sampled_from(["0", "7"]),
        "percentile.passive_hours": st.just("5"),
        "percentile.training_rolls": st.sampled_from(["as earned", "as earned", "kept"]),
    }
)


def scheduled(week, rules, push=False):
    s = school()
    s.gm.run(ChangeRules(rules))
    s.gm.run(ChoosePassive(s.mira, skill(s.gm, s.mira, "Climbing").id))
    s.gm.run(LogExhaustion(s.tobin, 13, 4))
    s.gm.run(PlanAbsences((Absence(s.tobin, 4, 5), Absence(s.master, 9, 10))))
    for each in week:
        who = {"students": tuple(getattr(s, name) for name in sorted(each["students"]))}
        who["teacher"] = each["teacher"] and getattr(s, each["teacher"])
        with suppress(Refused):
            settle(s.gm, plan(**each | who, push=push))
    return s


@pytest.mark.usefixtures("same_dice")
@given(st.lists(lessons, min_size=1, max_size=5), house_rules, st.booleans(), st.integers(2, 16))
def test_days_at_once_equal_single_days(week, rules, push, days):
    at_once, singly = scheduled(week, rules, push), scheduled(week, rules, push)
    settle(at_once.gm, AdvanceDays(days))
    for _ in range(days):
        settle(singly.gm, AdvanceDays(1))
    assert at_once.gm.state == singly.gm.state


@given(st.lists(lessons, min_size=1, max_size=6), house_rules, st.booleans())
def test_no_schedule_passes_a_limit_without_an_override(week, rules, push):
    s = scheduled(week, rules, push)
    overridden = " ".join(str(s.gm.ledger.record(n).override) for n in s.gm.ledger.find())
    for id, days in project(s.gm.state, 30).items():
        sheet = game(s.gm).sheet(id)
        for day in days if sheet.pex else ():
            strain, wits = day.strain, sheet.intelligence + sheet.drive
            assert strain.physical < sheet.pex * 60
            assert strain.mental < sheet.mex * 60
            if s.gm.state.name_of(id) not in overridden:
                assert strain.minutes <= wits * 15
                assert strain.physical <= sheet.pex * 30
                assert strain.mental <= sheet.mex * 30
                assert strain.meta <= wits * 90
                assert not (strain.minutes and strain.streak >= 6)
