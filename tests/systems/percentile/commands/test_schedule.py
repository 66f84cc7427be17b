import pytest

from tests.helpers import add, run
from tests.systems.percentile.training import game, plan, school, skill
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays
from xptui.core.dates import Calendar
from xptui.core.journal.codec import to_json
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.sheet_form import Cell
from xptui.systems.percentile.commands.condition import ChoosePassive, LogExhaustion
from xptui.systems.percentile.commands.schedule import PUSH, STOP, Leaving, PlanWeek
from xptui.systems.percentile.commands.training_dice import APP_ROLLS, GM_TYPES
from xptui.systems.percentile.state.lessons import read_days, show_days
from xptui.systems.percentile.state.projection import project


@pytest.fixture
def s():
    return school()


def player(s, character):
    return Seat(s.gm.campaign, Actor("player", "Ann", character))


@pytest.mark.parametrize(
    ("text", "shown"),
    [("mon-sat", "Mon-Sat"), ("Monday, w f", "Mon Wed Fri"), ("Sat - Mon", "Mon Sat Sun"), ("all", "Mon-Sun")],
)
def test_days_as_people_type_them(text, shown):
    assert show_days(read_days(text, Calendar()), Calendar()) == shown


def test_each_student_is_held_by_their_own_limit(s):
    run(s.gm, plan("climbing", (s.mira, s.tobin), 360, s.harl, push=None), STOP)
    week = project(s.gm.state)
    assert [(week[id][0].visits[0].minutes, week[id][0].visits[0].limit) for id in (s.mira, s.tobin)] == [
        (200, "physical"),
        (300, "physical"),
    ]
    assert not any(week[s.harl][0].strain)


def test_going_over_a_limit_is_an_override(s):
    record = run(s.gm, plan("Karate", s.mira, 360, push=None), PUSH, "A duel is coming").record
    assert record.override.rules == ("Mira Voss's physical limit leaves 5 h for this on Mon-Sat.",)
    assert project(s.gm.state)[s.mira][0].visits[0].minutes == 360


@pytest.mark.parametrize(
    ("order", "cause", "field"),
    [
        (lambda s: plan("Karate", s.mira, 25 * 60), "A day has 24 hours", "hours"),
        (lambda s: plan("Karate", s.mira, 120, start=23 * 60), "past midnight", "start"),
        (lambda s: plan("Karate", s.mira, 60, s.harl), "no rank in", "teacher"),
        (lambda s: plan("Climbing", s.tobin, 60, s.mira), "half the student's rank: 3.6, not 1.7", "teacher"),
        (lambda s: plan("Karate", s.mira, 60, s.mira), "cannot be one of the students", "teacher"),
        (lambda s: plan("Karate", s.master, 60), "is an NPC", "students"),
        (lambda s: plan("Karat", s.mira, 60), "Nobody has", "skill"),
        (lambda s: plan("Teaching (mental)", s.mira, 60), "is a stat", "skill"),
        (lambda s: plan("Karate", s.mira, 60, danger=11), "1 to 10", "danger"),
        (lambda s: LogExhaustion(s.mira, 60), "under 100%", "physical"),
        (lambda s: AdvanceDays(10**6), "from 1 to 3,650", "days"),
    ],
)
def test_bad_input_is_refused_at_its_field(s, order, cause, field):
    before = s.gm.state
    with pytest.raises(Refused, match=cause) as refusal:
        s.gm.run(order(s))
    assert (refusal.value.field, s.gm.state) == (field, before)


def test_a_teacher_is_booked_for_the_hours(s):
    s.gm.run(plan("Climbing", s.mira, 120, s.harl))
    for clash in (plan("Climbing", s.tobin, 60, s.harl, start=9 * 60), plan("Climbing", s.harl, 60, start=9 * 60)):
        with pytest.raises(Refused, match="Old Harl already teaches Climbing from 8:00 to 10:00"):
            s.gm.run(clash)
    s.gm.run(plan("Climbing", s.tobin, 60, s.harl))
    assert [each.start for each in game(s.gm).lessons] == [480, 600]


def test_a_second_passive_skill_must_replace_the_first(s):
    karate, climbing = (skill(s.gm, s.mira, name).id for name in ("Karate", "Climbing"))
    s.gm.run(ChoosePassive(s.mira, karate))
    with pytest.raises(Refused, match="already trains Karate passively"):
        s.gm.run(ChoosePassive(s.mira, climbing))
    s.gm.run(ChoosePassive(s.mira, climbing, karate))
    assert game(s.gm).sheet(s.mira).passive == climbing


def test_teaching_of_another_kind_counts_only_by_override(s):
    s.gm.run(plan("Herb Lore", s.mira, 60, s.master, days=(0,)))
    run(s.gm, plan("Herb Lore", s.mira, 60, s.master, days=(1,), any_kind=True), "Field work")
    assert [day.visits[0].terms.a_roll for day in project(s.gm.state)[s.mira][:2]] == [270, 210]


def test_a_student_takes_up_the_teachers_skill_at_nothing(s):
    s.gm.run(plan("Karate", s.harl, 60, s.master))
    assert (skill(s.gm, s.harl, "Karate").rank, skill(s.gm, s.harl, "Karate").share) == (0, 6)


def test_one_student_leaves_on_one_day_and_the_class_goes_on(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), 60, s.master))
    s.gm.run(PlanWeek(leave=(Leaving(s.mira, 480, (2,)),)))
    week = project(s.gm.state)
    assert [len(day.visits) for day in week[s.mira]] == [1, 1, 0, 1, 1, 1, 0]
    assert [day.visits[0].class_size for day in week[s.tobin][:4]] == [2, 2, 1, 2]


def test_the_week_follows_new_names_and_keeps_its_skills(s):
    s.gm.run(plan("Karate", s.mira, 300, s.master))
    id = skill(s.gm, s.mira, "Karate").id
    s.gm.run(EditCharacter(s.mira, Details("Mira [/]"), {"percentile": (Cell("Kempo", "3", "physical 6", id),)}))
    assert str(s.gm.run(AdvanceDays(7)).record.lines[0]) == "Mira [/] trained Kempo (30 h, 10 rolls)"
    with pytest.raises(Refused, match="in the training week"):
        s.gm.run(EditCharacter(s.master, sheets={"percentile": (Cell("Karate"),)}))


def test_undoing_a_lesson_names_the_days_that_were_spent_in_it(s):
    number = s.gm.run(plan("Karate", s.mira, 300, s.master)).record.n
    s.gm.run(AdvanceDays(2))
    with pytest.raises(Asked, match="trained Karate"):
        s.gm.run(Undo(number))


def test_a_player_plans_only_their_own_week_and_asks_for_a_teacher(s):
    ann = player(s, s.mira)
    ann.run(plan("Karate", s.mira, 400, push=None, days=(0,)))
    for other in (plan("Karate", s.tobin, 60), PlanWeek(drop=game(s.gm).lessons), LogExhaustion(s.mira, 1)):
        assert not ann.may(other)
    taught = plan("Karate", s.mira, 60, s.master, days=(1,))
    assert skill(ann.preview(taught), s.master, "Karate").rank == 0
    with pytest.raises(Queued):
        ann.run(taught)
    s.gm.run(s.gm.allowing(s.gm.approvals.requests[0]))
    assert project(ann.state)[s.mira][1].visits[0].terms.a_roll == 180


def test_a_hidden_teacher_reaches_no_player_and_no_table(s):
    ghost = add(s.gm, "Ghost", npc=True, hidden=True, percentile={"Teaching (physical)": 7.7, "Karate": 12.3})
    s.gm.run(plan("Karate", (s.mira, s.tobin), 120, ghost, danger=5, pupils=3))
    run(s.gm, AdvanceDays(1), GM_TYPES, "01 99", "Ghost broke her arm", "")
    s.gm.run(PlanWeek(leave=(Leaving(s.tobin, 480, (3,)),)))
    run(s.gm, AdvanceDays(1), GM_TYPES, "99")
    ann = player(s, s.mira)
    with pytest.raises(Refused) as clash:
        ann.run(plan("Karate", s.mira, 60, start=480))
    assert not ann.may(plan("Karate", s.mira, 60, ghost))
    assert not ann.may(plan("Karate", s.mira, 60, "99.9"))
    for seat in (ann, player(s, s.tobin), Seat(s.gm.campaign, Actor("table", "TV"))):
        told = [(seat.ledger.record(n), seat.ledger.events(n)) for n in seat.ledger.find()]
        seen = to_json((seat.state, told)).decode() + str(clash.value)
        assert not [secret for secret in ("Ghost", f'"{ghost}"', "12.3", "7.7", ",123", ":123") if secret in seen]
        assert all(each.veiled and not each.pupils for each in game(seat).lessons)
        assert game(seat).sheet(s.mira).mishap


def test_the_table_sees_exhaustion_and_lessons(s):
    s.gm.run(plan("Karate", s.mira, 300, s.master, danger=1))
    s.gm.campaign.dice.seed(3)
    run(s.gm, AdvanceDays(1), APP_ROLLS)
    seen = game(Seat(s.gm.campaign, Actor("table", "TV")))
    assert seen.sheet(s.mira).gauges == game(s.gm).sheet(s.mira).gauges
    assert [each.name for each in seen.studies(s.mira)] == ["Karate"]
