from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import add, begin, cells, reopened, run
from tests.systems.spacemaster.helpers import add_pilot, master_pilot, said, sheet, skill
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import EditCharacter
from xptui.core.question import Asked, Changed
from xptui.core.seat import Seat
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import (
    AdjustCourse,
    LeaveCourse,
    SendOnMission,
    Study,
    TrainGenerally,
    TrainSkills,
)
from xptui.systems.spacemaster.commands.endings import BREAK_OFF, FORFEIT, SKIP


@pytest.fixture
def gm():
    return begin("spacemaster")


@pytest.fixture
def sam(gm):
    return add_pilot(gm)


def award(gm, character, xp):
    return EndRun(gm.state.run, (character,), awards=(AwardXp({character: xp}),))


def edit(character, values):
    return EditCharacter(character, sheets={"spacemaster": cells(values)})


def test_the_pilot_finishes_with_20_ranks_after_261_days_and_no_xp(gm, sam):
    begun = gm.run(master_pilot(sam))
    assert said(begun) == ["Sam Solo began a course in 16 ranks of Piloting: 187 study days, to day 261 (Tue)"]
    assert begun.record.lines[0].line.working[-1] == "Last day: 261 days, counting day 1: day 261 (Tue)"
    gm.run(AdvanceDays(260))
    assert (skill(gm, sam).ranks, sheet(gm, sam).course.studied(gm.state.day)) == (4, 186)
    assert "Sam Solo finished a course: Piloting 4 → 20 ranks" in said(gm.run(AdvanceDays(1)))
    after = sheet(reopened(gm), sam)
    assert (skill(gm, sam).ranks, after.xp, after.dp, after.course) == (20, 30_000, 34, None)


def test_breaking_off_on_day_186_gains_nothing_and_may_start_again(gm, sam):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(260))
    assert said(gm.run(LeaveCourse(sam))) == ["Sam Solo forfeited the course in Piloting: 186 of 187 days lost"]
    assert gm.run(master_pilot(sam)).record.override is None
    assert (skill(gm, sam).ranks, sheet(gm, sam).course.studied(gm.state.day)) == (4, 0)


def test_a_second_course_needs_an_override_until_the_next_level(gm, sam):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(261))
    assert gm.preview(master_pilot(sam)).held == ("Piloting was trained at level 3, and has one course a level.",)
    assert gm.preview(TrainSkills(sam, (Study("Gunnery", 1),))).held == ()
    assert run(gm, master_pilot(sam), "A prodigy").record.override.reason == "A prodigy"
    gm.run(Undo())
    gm.run(award(gm, sam, 10_000))
    assert gm.run(master_pilot(sam)).record.override is None


def test_undoing_the_level_names_the_course_that_it_allowed(gm, sam):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(261))
    level = gm.run(award(gm, sam, 10_000)).record.n
    gm.run(master_pilot(sam))
    with pytest.raises(Asked, match="began a course in 16 ranks"):
        gm.run(Undo(level))


def test_one_course_may_hold_a_known_skill_and_a_new_one(gm, sam):
    gm.run(TrainSkills(sam, (Study(skill(gm, sam).id, 3), Study("Demolitions", 2, "5"))))
    assert sheet(gm, sam).course.days == 63
    gm.run(AdvanceDays(90))
    new = skill(gm, sam, "Demolitions")
    assert (skill(gm, sam).ranks, new.ranks, str(new.cost), new.trained_at) == (7, 2, "5", 3)


def test_general_training_earns_its_xp_at_the_end_and_announces_the_level(gm, sam):
    gm.run(TrainGenerally(sam, level=4))
    gm.run(AdvanceDays(32))
    assert sheet(gm, sam).xp == 30_000
    assert "Sam Solo earned 10,000 XP (training) and reached level 4" in said(gm.run(AdvanceDays(1)))


@pytest.mark.parametrize(("days", "xp"), [(14, 4_109), (32, 9_863)])
def test_general_training_that_is_broken_off_keeps_its_xp(gm, sam, days, xp):
    gm.run(TrainGenerally(sam, xp=10_000))
    gm.run(AdvanceDays(days))
    run(gm, SendOnMission(sam), BREAK_OFF)
    assert (sheet(gm, sam).xp, sheet(gm, sam).course) == (30_000 + xp, None)


def test_general_training_does_not_put_life_on_hold(gm, sam):
    gm.run(TrainGenerally(sam, level=4))
    gm.run(award(gm, sam, 500))
    gm.run(AdvanceDays(33))
    assert sheet(gm, sam).xp == 40_500


@pytest.mark.parametrize(
    ("command", "activity"),
    [
        (SendOnMission, "a mission"),
        (lambda sam: EndRun(1, (sam,)), "a mission"),
        (lambda sam: EndRun(1, (sam,), awards=(AwardXp({sam: 500}),)), "an award"),
        (lambda sam: TrainGenerally(sam, level=4), "another course"),
        (lambda sam: TrainSkills(sam, (Study("Gunnery", 1),)), "another course"),
    ],
)
def test_life_is_on_hold_during_a_skill_course(gm, sam, command, activity):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(156))
    before = sheet(gm, sam)
    with pytest.raises(Asked, match=f"112 of 187 days lost, and no ranks. Take Sam Solo off the course for {activity}"):
        gm.run(command(sam))
    skipped = run(gm, command(sam), SKIP)
    assert (sheet(gm, sam), skipped.remarks) == (before, ("Sam Solo was skipped, and stays on the course.",))
    if skipped.record:
        gm.run(Undo())
    lost = f"Sam Solo forfeited the course in Piloting for {activity}: 112 of 187 days lost"
    assert lost in said(run(gm, command(sam), FORFEIT))
    assert (skill(gm, sam).ranks, skill(gm, sam).trained_at) == (4, None)
    gm.run(Undo())
    assert sheet(gm, sam) == before


def test_each_student_is_asked_about_and_an_absent_one_is_not(gm, sam):
    kit, lee = add_pilot(gm, "Kit"), add_pilot(gm, "Lee")
    for each in (sam, kit, lee):
        gm.run(master_pilot(each))
    run(gm, EndRun(1, (sam, kit), awards=(AwardXp({sam: 100, kit: 100}),)), SKIP, FORFEIT)
    found = [(sheet(gm, each).xp, bool(sheet(gm, each).course)) for each in (sam, kit, lee)]
    assert found == [(30_000, True), (30_100, False), (30_000, True)]
    assert gm.state.last_run.present == (kit,)


def test_a_course_keeps_the_terms_on_which_it_began(gm, sam):
    gm.run(master_pilot(sam))
    gm.run(ChangeRules({"spacemaster.study_days": "7", "spacemaster.campaign_level": "5"}))
    gm.run(edit(sam, {"Factor": "0.5", "DP": 10}))
    assert (sheet(reopened(gm), sam).course.days, sheet(gm, sam).course.last_day) == (187, 261)


def test_a_quote_that_has_gone_stale_is_not_charged(gm, sam):
    shown = gm.preview(master_pilot(sam))
    gm.run(ChangeRules({"spacemaster.campaign_level": "1"}))
    with pytest.raises(Changed):
        gm.run(gm.attempt(master_pilot(sam), shown))


def test_the_gm_adds_and_removes_days(gm, sam):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(14))
    assert said(gm.run(AdjustCourse(sam, 5, "No ship"))) == ["Sam Solo had 5 study days added to the course: No ship"]
    assert sheet(gm, sam).course.last_day == 268
    gm.run(AdjustCourse(sam, -182, "A memory implant"))
    assert skill(gm, sam).ranks == 20


def test_a_required_specialty_holds_the_new_ranks(gm, sam):
    gm.run(ChangeRules({"spacemaster.specialty": "required"}))
    with pytest.raises(Refused, match="Name a specialty for Piloting"):
        gm.run(master_pilot(sam))
    gm.run(TrainSkills(sam, (Study("Piloting", 16, specialty="Freighter"),)))
    assert "Sam Solo finished a course: Piloting (Freighter) 4 → 20 ranks" in said(gm.run(AdvanceDays(261)))
    assert (skill(gm, sam).ranks, skill(gm, sam).ranks_in("freighter")) == (4, 20)
    assert gm.preview(TrainSkills(sam, (Study("Piloting", 1, specialty="Scout"),))).held


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (lambda sam: TrainGenerally(sam, level=3), "already level 3. Choose level 4 or higher"),
        (lambda sam: TrainGenerally(sam, xp=0), "from 1 to"),
        (lambda sam: TrainGenerally(sam), "either a level"),
        (lambda sam: TrainGenerally(sam, xp=49_500_000), "past level 1,000"),
        (lambda sam: TrainSkills(sam, ()), "at least one rank"),
        (lambda sam: TrainSkills(sam, (Study("Piloting", 0),)), "from 1 to 999"),
        (lambda sam: TrainSkills(sam, (Study("Piloting", 996),)), "at most 999 ranks"),
        (lambda sam: TrainSkills(sam, (Study("Piloting", 1), Study("piloting", 1))), "twice"),
        (lambda sam: TrainSkills(sam, (Study("Cookery", 1),)), "Give its cost"),
        (lambda sam: TrainSkills(sam, (Study("Cookery", 1, "1//2"),)), "not a cost"),
        (lambda sam: TrainSkills(sam, (Study("Piloting", 1, specialty="a;b"),)), "semicolon"),
        (SendOnMission, "not on a course"),
        (lambda sam: EndRun(1, (sam,), awards=(AwardXp({sam: -5}),)), "from 0 to"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(gm, sam, command, message):
    before = gm.state
    with pytest.raises(Refused, match=message):
        gm.run(command(sam))
    assert gm.state is before


@pytest.mark.parametrize(("days", "note", "message"), [(0, "x", "such as 10"), (5, "", "note"), (-187, "x", "-186")])
def test_a_bad_adjustment_is_refused(gm, sam, days, note, message):
    gm.run(master_pilot(sam))
    with pytest.raises(Refused, match=message):
        gm.run(AdjustCourse(sam, days, note))


def test_what_a_sheet_lacks_is_named(gm):
    kit = add(gm, "Kit", spacemaster={"Co": 90, "Ag": 90, "SD": 90, "Piloting": 1})
    for values, message in [
        ({}, "fill in Memory and Reasoning, or type a factor"),
        ({"Me": 90, "Re": 90}, "Kit has no DP per level"),
        ({"DP": 34}, "Piloting has no cost"),
    ]:
        gm.run(edit(kit, values))
        with pytest.raises(Refused, match=message):
            gm.run(master_pilot(kit))
    gm.run(TrainSkills(kit, (Study("Piloting", 16, "1/2"),)))
    assert (sheet(gm, kit).course.days, skill(gm, kit).ranks) == (187, 1)


def test_undoing_an_enrolment_names_the_days_that_finished_it_and_no_others(gm, sam):
    before = sheet(gm, sam)
    enrolment = gm.run(master_pilot(sam)).record.n
    gm.run(AdvanceDays(100))
    gm.run(AdvanceDays(200))
    run(gm, Undo(enrolment), "Undo that too")
    assert (sheet(gm, sam), gm.state.day) == (before, 101)


def test_a_course_brought_back_after_its_last_day_finishes_without_a_question(gm, sam):
    gm.run(master_pilot(sam))
    left = gm.run(LeaveCourse(sam)).record.n
    gm.run(AdvanceDays(300))
    gm.run(Undo(left))
    gm.run(award(gm, sam, 100))
    assert skill(gm, sam).ranks == 20


def test_the_table_sees_courses_but_no_stats_notes_or_hidden_students(gm, sam):
    spy = add_pilot(gm, "The Spy", npc=True, hidden=True)
    for each in (sam, spy):
        gm.run(master_pilot(each))
    gm.run(AdjustCourse(sam, 5, "The tutor is a fraud"))
    table = Seat(gm.campaign, Actor("table", "TV"))
    seen = sheet(table, sam)
    assert (seen.aim(seen.course), seen.course.days, seen.level) == ("16 ranks of Piloting", 192, 3)
    assert (seen.dp, seen.factor, seen.course.quote, skill(table, sam).ranks) == (None, None, None, 0)
    told = repr([table.state, *(table.ledger.record(n) for n in table.ledger.find())])
    assert not any(secret in told for secret in ("fraud", "Spy", "Gunnery", "34 DP"))


def test_a_player_sees_their_own_quote_and_cannot_enrol(gm, sam):
    player = Seat(gm.campaign, Actor("player", "Ann", sam))
    with pytest.raises(Refused, match="Only the GM"):
        player.run(master_pilot(sam))
    gm.run(master_pilot(sam))
    assert sheet(player, sam).course.quote.dp == 87


@given(st.integers(0, 6), st.lists(st.integers(1, 30), min_size=1, max_size=5))
def test_days_come_to_the_same_at_once_or_in_parts(start, parts):
    states = []
    for steps in ([sum(parts)], parts):
        gm = begin("spacemaster")
        sam, kit = add_pilot(gm), add_pilot(gm, "Kit")
        gm.run(AdvanceDays(start + 1))
        gm.run(TrainSkills(sam, (Study("Piloting", 4),)))
        gm.run(TrainGenerally(kit, xp=5_000))
        for days in steps:
            gm.run(AdvanceDays(days))
        states.append(gm.state)
    assert states[0] == states[1]


MOVES = (
    lambda gm, sam, n: TrainSkills(sam, (Study("Piloting", n % 3 + 1),)),
    lambda gm, sam, n: TrainGenerally(sam, xp=n * 500),
    lambda gm, sam, n: AdvanceDays(n),
    lambda gm, sam, n: AdjustCourse(sam, n - 15, "As it happened"),
    lambda gm, sam, n: SendOnMission(sam),
    lambda gm, sam, n: award(gm, sam, n * 500),
    lambda gm, sam, n: edit(sam, {"Piloting": n % 2 or ""}),
    lambda gm, sam, n: Undo(3 + n % len(gm.ledger)),
    lambda gm, sam, n: Redo(3 + n % len(gm.ledger)),
)


@given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(1, 30)), min_size=6, max_size=16))
def test_any_play_replays_to_the_same_state_and_never_stops_the_calendar(moves):
    gm = begin("spacemaster")
    sam = add_pilot(gm)
    for move, n in moves:
        attempt = gm.attempt(move(gm, sam, n))
        with suppress(Refused):
            while True:
                try:
                    gm.run(attempt)
                    break
                except Asked as asked:
                    attempt = attempt.answered(asked.question, (asked.question.choices or ["Agreed"])[-1])
    assert gm.campaign.check().state == gm.state
    assert all(gm.ledger.record(n).summary for n in gm.ledger.find())
    before = gm.state
    gm.run(AdvanceDays(400))
    assert sheet(gm, sam).course is None
    gm.run(Undo())
    assert gm.state == before
