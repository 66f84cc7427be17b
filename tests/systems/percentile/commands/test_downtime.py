"""Dates, absences, injuries, partners, overrides, and rolls that are made as they are earned."""

from fractions import Fraction

import pytest
from msgspec import structs

from tests.helpers import add, reopened, run
from tests.systems.percentile.training import game, plan, school, settle, skill
from xptui.common.refusal import Refused
from xptui.core.absences import PlanAbsences
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked
from xptui.core.seat import Seat
from xptui.core.sheet_form import Cell
from xptui.core.spans import Absence, Span
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.commands.schedule import PUSH, STOP
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.events.training_totals import totals
from xptui.systems.percentile.sheet_form import FORM
from xptui.systems.percentile.state.projection import project
from xptui.systems.percentile.views import training_day

EVERY_DAY = tuple(range(7))


@pytest.fixture
def s():
    return school(rolls="as earned")


def stints(outcome, id):
    return [each for studied in totals(outcome.events)[id].studied.values() for each in studied.stints]


def days_trained(s, id, days):
    return [day.day for day in project(s.gm.state, days)[id] if day.strain.minutes]


def test_each_lesson_meets_that_days_rank(s):
    s.gm.run(plan("Karate", s.mira, 300, s.master))
    outcome = s.gm.run(AdvanceDays(42))
    karate, (stint,) = skill(s.gm, s.mira, "Karate"), stints(outcome, s.mira)
    assert stint.a_roll == 180 and stint.later > 220
    assert karate.rank > 60 and not karate.earned
    assert 40 < totals(outcome.events)[s.mira].rolled[karate.id].training < 36 * 300 // 180


def test_rolls_that_were_kept_go_on_waiting(s):
    s.gm.run(ChangeRules({"percentile.training_rolls": "kept"}))
    s.gm.run(plan("Karate", s.mira, 180, s.master))
    s.gm.run(AdvanceDays(2))
    s.gm.run(ChangeRules({"percentile.training_rolls": "as earned"}))
    s.gm.run(AdvanceDays(3))
    assert skill(s.gm, s.mira, "Karate").numbers == ("1@22", "2@22")


def test_undone_days_fall_the_same_way_again_however_they_pass(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), None, s.master, danger=5))
    before, after = s.gm.state, settle(s.gm, AdvanceDays(14)).after
    s.gm.run(Undo())
    assert s.gm.state == before
    for _ in range(14):
        settle(s.gm, AdvanceDays(1))
    assert s.gm.state == after == reopened(s.gm).state


def test_an_advance_stays_as_played_when_an_earlier_roll_is_corrected(s):
    run(s.gm, EndRun(1, (s.mira,), awards=(AwardRolls(30, 0, {s.mira: 2}),)))
    karate = skill(s.gm, s.mira, "Karate").id
    rolled = s.gm.run(PlaceRolls(s.mira, 1, (Placing(karate, character=1, dice=(71,)),))).record.n
    s.gm.run(plan("Karate", s.mira, None, s.master, until=40))
    advance = s.gm.run(AdvanceDays(21)).record
    rank, made = skill(s.gm, s.mira, "Karate").rank, as_made(s.gm.campaign.history, rolled)
    s.gm.run(Correct(rolled, structs.replace(made, placings=(structs.replace(made.placings[0], dice=(17,)),))))
    assert skill(s.gm, s.mira, "Karate").rank == rank - 2
    assert s.gm.ledger.record(advance.n).lines == advance.lines and not game(s.gm).lessons


@pytest.mark.usefixtures("same_dice")
def test_a_lesson_is_given_on_its_dates_alone():
    at_once, singly = school(rolls="as earned"), school(rolls="as earned")
    for s in (at_once, singly):
        s.gm.run(AdvanceDays(411))
        run(s.gm, plan("Karate", s.mira, 60, days=EVERY_DAY, span=Span(422, 435), push=True), "She insists")
    assert days_trained(at_once, at_once.mira, 48) == list(range(422, 436))
    assert [each.lessons for each in stints(at_once.gm.run(AdvanceDays(48)), at_once.mira)] == [6, 8]
    for _ in range(48):
        singly.gm.run(AdvanceDays(1))
    assert at_once.gm.state == singly.gm.state and not game(singly.gm).lessons


def test_a_lesson_that_waits_begins_on_the_day_after_the_rank_is_reached(s):
    s.gm.run(plan("Karate", s.mira, None, s.master, until=35))
    s.gm.run(plan("Herb Lore", s.mira, None, s.master, turn=1))
    assert len({each.start for each in game(s.gm).lessons}) == 1
    while skill(s.gm, s.mira, "Karate").rank < 35:
        assert [each.name for each in totals(s.gm.run(AdvanceDays(1)).events)[s.mira].studied.values()] in (
            ["Karate"],
            [],
        )
    assert [each.name for each in totals(s.gm.run(AdvanceDays(2)).events)[s.mira].studied.values()] == ["Herb Lore"]


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"until": 30}, "rank"),
        ({"span": Span(9, 8)}, "until"),
        ({"partner": "sparring", "against": "the teacher"}, "against"),
    ],
)
def test_impossible_terms_are_refused_at_their_field(s, terms, field):
    with pytest.raises(Refused) as refusal:
        s.gm.run(plan("Karate", s.mira, 60, **terms))
    assert refusal.value.field == field


def test_a_class_goes_on_without_one_who_is_away_and_not_without_its_teacher(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), 60, s.master))
    s.gm.run(PlanAbsences((Absence(s.tobin, 2, 3, "travelling"), Absence(s.master, 5, 8))))
    outcome = s.gm.run(AdvanceDays(9))
    assert [(each.lessons, each.bonus) for each in stints(outcome, s.mira)] == [(3, 7), (2, 22)]
    assert totals(outcome.events)[s.tobin].lost == {"travelling": 2, "teacher away": 3}
    assert not s.gm.state.absences
    s.gm.run(Undo())
    assert len(s.gm.state.absences) == 2


def test_one_day_out_misses_one_day(s):
    s.gm.run(plan("Karate", s.mira, 60, danger=4))
    outcome = run(s.gm, AdvanceDays(10), GM_TYPES, "25 25 24 01 25 25 25 25 25", "A sprain", "1")
    trained = outcome.events[0]
    assert [day for day, _, _ in trained.risks] == [1, 2, 3, 5, 6, 8, 9, 10]
    assert trained.lost == (("hurt", 1),) and not game(s.gm).sheet(s.mira).injury(11)


@pytest.mark.parametrize(("typed", "last"), [("0", 1), ("2 weeks", 15), ("day 9", 9), ("", None)])
def test_days_out_are_typed_in_several_ways(s, typed, last):
    s.gm.run(plan("Karate", s.mira, 60, danger=4))
    run(s.gm, AdvanceDays(1), GM_TYPES, "01", "A sprain", typed)
    assert game(s.gm).sheet(s.mira).mishap.last == last


def test_bad_days_out_are_asked_for_again_and_nothing_is_written(s):
    s.gm.run(plan("Karate", s.mira, 60, danger=4))
    before = s.gm.state
    with pytest.raises(Asked, match="not a day or a number of days"):
        run(s.gm, AdvanceDays(5), GM_TYPES, "01", "A sprain", "a while")
    assert s.gm.state is before


def test_a_short_batch_of_mishap_dice_asks_for_the_rest(s):
    s.gm.run(plan("Karate", s.mira, 60, danger=4))
    with pytest.raises(Asked, match="Type 4 dice"):
        run(s.gm, AdvanceDays(6), GM_TYPES, "90 91")
    assert run(s.gm, AdvanceDays(6), GM_TYPES, "90 91", "92 93 94 95").events[0].dice == (90, 91, 92, 93, 94, 95)


def test_a_partner_who_is_out_makes_the_others_lesson_an_ordinary_one(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin), 60, s.master, partner="real weapons"))
    outcome = run(s.gm, AdvanceDays(12), GM_TYPES, " ".join(["99"] * 4 + ["01"] + ["99"] * 17), "A cut", "7")
    tobin = next(each for each in outcome.events if getattr(each, "risks", ()) and each.character == s.tobin)
    assert [day for day, _, _ in tobin.risks] == [1, 2, 3, 11, 12]
    assert [(each.pace.base, each.lessons) for each in stints(outcome, s.tobin)] == [(240, 5), (300, 6)]


@pytest.mark.parametrize(("against", "chance"), [("classmates", 0), ("the teacher", 24), ("an outsider", 24)])
def test_a_sole_student_spars_only_with_the_teacher_or_an_outsider(s, against, chance):
    s.gm.run(plan("Karate", s.mira, 60, s.master, partner="sparring", against=against))
    assert project(s.gm.state)[s.mira][0].visits[0].terms.chance == chance


def test_an_override_is_of_one_limit_and_meta_holds(s):
    s.gm.run(EditCharacter(s.mira, sheets={"percentile": (Cell("PEX", "200"), Cell("MEX", "200"))}))
    outcome = run(s.gm, plan("Karate", s.mira, 420, days=EVERY_DAY, push=None), PUSH, STOP, "She insists")
    assert game(s.gm).lessons[0].students[0].over == ("focus", "seventh day")
    assert "meta limit" in " ".join(outcome.remarks)
    assert max(day.strain.meta for day in project(s.gm.state, 60)[s.mira]) == 39 * 60


def test_a_limit_that_is_met_only_weeks_later_holds(s):
    s.gm.run(
        EditCharacter(s.mira, sheets={"percentile": (Cell("PEX", "200"), Cell("MEX", "200"), Cell("Meta", "150"))})
    )
    run(s.gm, plan("Karate", s.mira, 420, days=EVERY_DAY, push=None), PUSH, "She insists")
    assert set(game(s.gm).lessons[0].students[0].over) == {"focus", "seventh day"}
    s.gm.run(AdvanceDays(22))
    assert game(s.gm).sheet(s.mira).gauges[2].used == Fraction(150)


def test_no_override_reaches_all_of_a_pool(s):
    with pytest.raises(Refused, match=r"100% of their PEX.*The most is 9 h 59") as refusal:
        run(s.gm, plan("Karate", s.mira, 600, days=(0,), push=None), PUSH, PUSH)
    assert refusal.value.field == "hours"


@pytest.mark.parametrize("danger", range(1, 7))
def test_danger_that_saves_no_time_is_remarked(s, danger):
    remarks = s.gm.preview(plan("Karate", s.mira, 60, danger=danger)).remarks
    assert any("saves no time" in each for each in remarks) == (danger <= 4)


def test_a_class_is_named_by_those_who_are_there(s):
    s.gm.run(plan("Karate", (s.mira, s.tobin, s.harl), 60, s.master))
    s.gm.run(plan("Climbing", (s.mira, s.harl), 60))
    s.gm.run(EditCharacter(s.tobin, Details(retired=True)))
    said = " ".join(map(str, training_day.lessons(s.gm.state, s.mira, project(s.gm.state)[s.mira][0])))
    assert "beside Old Harl" in said and "class of 2" in said
    assert "Tobin" not in said and "alone," not in said


def test_a_hidden_classmate_veils_the_class(s):
    twin = add(s.gm, "Twin", percentile={"Karate": 1})
    s.gm.run(plan("Karate", s.mira, 60, s.master))
    s.gm.run(plan("Karate", twin, 60, s.master, start=8 * 60))
    s.gm.run(PlanAbsences((Absence(twin, 3),)))
    s.gm.run(EditCharacter(twin, Details(npc=True, hidden=True)))
    ann = Seat(s.gm.campaign, Actor("player", "Ann", s.mira))
    assert [each.veiled for each in game(ann).lessons] == [True] and not ann.state.absences


def test_a_teacher_who_is_outgrown_on_the_way_is_named(s):
    s.gm.run(plan("Climbing", s.tobin, None, s.harl))
    outcome = s.gm.run(AdvanceDays(42))
    assert totals(outcome.events)[s.tobin].lost["no teacher"] > 20
    assert "Old Harl cannot teach Tobin Reed Climbing" in " ".join(outcome.remarks)


@pytest.mark.parametrize(
    ("rule", "share", "header"),
    [({}, 6, "Swim (physical 6)"), ({"percentile.physical_share": "7"}, 7, "Swim (physical)")],
)
def test_a_physical_skill_costs_the_campaigns_share_unless_typed(s, rule, share, header):
    s.gm.run(ChangeRules(rule))
    id = add(s.gm, "Ann", percentile={"Swim": 1, "Row (physical)": 1, "Lift (physical 7)": 1, "Chess (mental)": 1})
    s.gm.run(plan("Dance (physical)", id, 60))
    s.gm.run(EditCharacter(id, sheets={"percentile": (Cell("Lift", "2"),)}))
    assert [each.share for each in game(s.gm).sheet(id).skills.values()] == [share, share, 7, 0, share]
    assert next(iter(FORM.traits(s.gm.state, id))).header == header
