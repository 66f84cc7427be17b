import pytest

from tests.helpers import add, begin, reopened, run, sample
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.awards import Award
from xptui.core.calendar import AdvanceDays
from xptui.core.departures import Depart, Replace
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import Departure
from xptui.core.views.awards import Draft, RunAwards
from xptui.core.views.ledger_lines import outcome_line
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.orkfudge.commands.telling import TellDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands.courses import TrainGenerally
from xptui.systems.spacemaster.state import SpaceMaster

DIED = Departure(True, 1, "Held the ford")


def sheet(seat, system, id):
    return {cell.name: cell.value for cell in SYSTEMS(system).form.at(seat.state).cells(seat.state, id) if cell.value}


def test_anyone_in_the_sample_can_die_and_be_replaced_and_undo_restores_all():
    gm = sample()
    before = gm.state
    for each in before.characters.values():
        gm.run(Depart(each.id, Departure(True, before.run)))
        assert not Percentile.of(gm.state).lessons_of(each.id)
        assert not SpaceMaster.of(gm.state).sheet(each.id).course
        gm.run(Replace(each.id, "Heir", each.player))
        gm.run(Undo())
        gm.run(Undo())
    assert gm.state == before


def test_a_class_goes_on_without_a_student_but_not_without_its_teacher(gm):
    master, ann, ben = (add(gm, name, percentile={"Sword": rank}) for name, rank in (("M", 8), ("A", 3), ("B", 3)))
    gm.run(PlanWeek((Booking("Sword", (ann, ben), (0, 1), 120, master),)))
    gm.run(Award("percentile", (ann, master), 3, "A dream"))
    assert "gave up 3 rolls" in gm.run(Depart(ann, DIED)).record.summary
    assert [lesson.people for lesson in Percentile.of(gm.state).lessons] == [(ben, master)]
    assert "keeps 3 rolls" in gm.run(Depart(master, Departure(False, 1))).remarks[0]
    assert not Percentile.of(reopened(gm).state).lessons


def test_a_course_ends_and_pays_nothing_more(gm):
    ann = add(gm, "Ann", spacemaster={"XP": 10000, "Factor": "0.1"})
    gm.run(TrainGenerally(ann, xp=10000))
    gm.run(AdvanceDays(14))
    gm.run(Depart(ann, DIED))
    gm.run(AdvanceDays(60))
    assert SpaceMaster.of(gm.state).sheet(ann).xp == 14109


@pytest.mark.parametrize("player", ["Ann", ""])
def test_an_ork_who_died_is_told_of_and_the_replacement_has_the_ep_and_the_items(gm, player):
    grom = add(gm, "Grom", player=player, orkfudge={"EP": 3, "Trouble": 2, "Spear (Prowess)": "Good"})
    add(gm, "Tala", player="Ben", orkfudge={"Zhoosha": 2, "Tell Stories": "Good"})
    gm.run(SaveItem(None, "Ash spear", grom))
    deed = gm.run(JotDeed(grom, "held the ford")).events[0].deed
    remarks = " ".join(gm.run(Depart(grom, DIED)).remarks)
    assert "tells 1 deed" in remarks and "Ash spear" in remarks and "3 EP" in remarks
    gm.run(RunAwards(gm.state, Draft(1, step=9)).command())
    run(gm, TellDeed(1, deed, dice="++++"))
    gm.run(Replace(grom, "Gromson", player))
    heir, game = gm.state.named("Gromson").id, OrkFudge.of(reopened(gm).state)
    assert (game.orkum_of(gm.state, heir).ep, game.sheet(heir).trouble) == (4, 0)
    assert [each.name for each in game.held_by(heir)] == ["Ash spear"]
    assert sheet(gm, "orkfudge", heir)["Spear"] == "Good"


def test_a_copy_takes_nothing_unspent_or_under_way(gm):
    anime = {"Exp": 45, "HP": "-5/30", "Strength": "60/65 (5 bought at 20)", "Blast (spell)": "0/1"}
    anime["Flight (super power)"] = "L1 (quest for L2 at 500)"
    mira = add(gm, "Mira", anime=anime, percentile={"Karate": "3.7 (2 failures)"})
    assert "Strength, Blast and Flight (a quest)" in gm.run(Depart(mira, DIED)).remarks[0]
    gm.run(Replace(mira, "Nia", ""))
    nia = gm.state.named("Nia").id
    assert sheet(gm, "anime", nia) == {"Exp": "0", "HP": "30", "Strength": "60", "Flight": "L1"}
    assert sheet(gm, "percentile", nia)["Karate"] == "3.7"


def test_players_learn_of_a_death_and_only_the_gm_records_or_reverses_one(gm):
    mira = add(gm, "Mira")
    player = Seat(gm.campaign, Actor("player", "Ann", mira))
    for command in (Depart(mira, DIED), Replace(mira, "Nia", "Ann")):
        with pytest.raises(Refused, match="Only the GM"):
            player.run(command)
    with pytest.raises(Refused, match="from 1 to 1"):
        gm.run(Depart(mira, Departure(True, 2)))
    gm.run(Depart(mira, DIED))
    assert player.state.character(mira).departure == DIED
    for command in (Depart(mira, DIED), Award("anime", (mira,), 1, "Late")):
        with pytest.raises(Refused, match="died in run 1"):
            gm.run(command)
    gm.run(EditCharacter(mira, Details(retired=False)))
    assert gm.state.party[0].departure is None


def test_a_death_corrected_to_a_leaving_gives_the_rolls_back(gm):
    mira = add(gm, "Mira", percentile={"Sword": 3})
    award = gm.run(Award("percentile", (mira,), 5, "A dream")).record.n
    death = gm.run(Depart(mira, DIED)).record.n
    gm.run(Correct(award, as_made(gm.campaign.history, award).with_amounts({mira: 3})))
    assert as_made(gm.campaign.history, death) == Depart(mira, DIED)
    gm.run(Correct(death, Depart(mira, Departure(False, 1, "Went home"))))
    state = reopened(gm).state
    assert state.character(mira).departure.with_note() == "left in run 1: Went home"
    assert Percentile.of(state).sheet(mira).rolls_waiting == 3


def test_the_status_line_ends_one_sentence_before_the_next():
    gm = begin("anime")
    died = gm.run(Depart(add(gm, "Ada", anime={"Exp": 45}), Departure(True, 1)))
    assert str(outcome_line(died, 80)) == "✓ Ada died in run 1. The sheet keeps 45 exp."
