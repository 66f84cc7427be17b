"""An undo, by keyboard, neither throws a die anew nor deals it to another roll."""

from tests.helpers import add, begin, run
from tests.systems.percentile.training import plan, school, settle
from tests.ui.driving import typed
from tests.ui.test_corrections import SKILLS, sheet
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.event import dice_of
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills


def newest_dice(gm):
    return dice_of(gm.ledger.events(len(gm.ledger)))


async def test_the_others_keep_their_results_when_an_award_is_made_again_without_someone(play):
    gm = begin("percentile")
    for name in ("Ann", "Bob"):
        add(gm, name, percentile=dict.fromkeys(SKILLS, 3))
    table = await play(gm)
    await table.press("a", "enter", "enter", "9", "enter", "9", "enter", "enter")
    await table.press("g", "r", "enter", "g", "r")
    rolled = sheet(gm, "Bob")
    await table.press("l", "[", "enter", "enter")
    assert gm.state.run == 1
    await table.press("a", *["escape"] * 3, "space", "ctrl+s", "enter", "enter", "enter")
    await table.press("g", "r")
    assert len(gm.state.last_run.present) == 1 and sheet(gm, "Bob") == rolled


async def test_training_rolls_that_were_earned_since_take_none_of_a_runs_dice(play):
    s = school()
    s.gm.run(EndRun(1, (s.mira,), awards=(AwardRolls(30, 0, {s.mira: 3}),)))
    table = await play(s.gm, "dice")
    await table.press("g", "enter", *typed("71"), "enter", "escape", "r")
    number, dice = table.entries, newest_dice(s.gm)
    settle(s.gm, plan("Karate", s.mira, 180))
    settle(s.gm, AdvanceDays(7))
    await table.press("l", "down", "down", "enter")
    assert number in s.gm.campaign.history.undone
    await table.press("d", "r")
    assert 71 in dice.values() and newest_dice(s.gm) == dice


async def test_dice_that_were_discarded_are_not_dealt_to_new_rolls(play):
    s = school()
    settle(s.gm, plan("Karate", s.mira, 180))
    settle(s.gm, AdvanceDays(7))
    table = await play(s.gm, "dice")
    await table.press("enter", *typed("00 00"), "enter", "X", "enter")
    assert not sheet(s.gm, "Mira Voss").rolls_waiting
    settle(s.gm, AdvanceDays(7))
    await table.press("o", "d", "r")
    assert len(dice := list(newest_dice(s.gm).values())) >= 2 and dice[:2] != [100, 100]


async def test_one_roll_of_a_closed_tale_changes_and_no_other(play):
    gm = begin("orkfudge")
    ids = tuple(add(gm, name, player=name, orkfudge={"Zhoosha": 2} if name == "T" else {"EP": 0}) for name in "ABT")
    gm.run(EndRun(1, ids, awards=tuple(JotDeed(id, "held the ford", run=1) for id in ids[:2] * 2)))
    table = await play(gm, "tale")
    await table.press(*"rrrr", "P", "enter")

    def faces():
        return [each.roll.faces for each in OrkFudge.of(gm.state).told.rolls]

    before = faces()
    await table.press("home", "e", *typed("++++"), "ctrl+s")
    assert before[0] != "++++" and faces() == ["++++", *before[1:]]


async def test_undoing_the_run_that_gave_a_level_names_the_course_taken_at_it(play):
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster={"XP": 25_000, "DP": 40, "Factor": 0.1, "Piloting (1/2)": 4})
    gm.run(EndRun(1, (sam,), awards=(AwardXp({sam: 5000}),)))
    run(gm, TrainSkills(sam, (Study("Piloting", 1),)))
    gm.run(AdvanceDays(365))
    table = await play(gm, "ledger")
    await table.press("[", "enter")
    assert "depend" in table.text and "Piloting" in table.text
