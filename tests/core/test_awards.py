import pytest
from msgspec import structs

from tests.helpers import add, begin, reopened, run
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.awards import Award, reward_of
from xptui.core.calendar import EndRun
from xptui.core.journal.corrections import Correct, as_made, with_attendance
from xptui.core.journal.undo import Undo
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.state import Run
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.commands.endings import SKIP


@pytest.fixture
def party(gm):
    return tuple(add(gm, name, player=name, percentile={"Sword": 3}) for name in ("Ann", "Ben", "Cy"))


def held(seat, system, party):
    return [reward_of(seat.state, system).held(seat.state, id) for id in party]


@pytest.mark.parametrize("system", tuple(SYSTEMS))
def test_a_split_award_shows_its_remainder_and_is_undone_whole(gm, party, system):
    award = Award(system, party, 20, "The ford", split=True)
    assert "20 ÷ 3 = 6 each; 2 " in gm.preview(award).remarks[0]
    assert "The ford" in gm.run(award).record.summary
    gm.run(Award(system, party[:1], 4, "A trick"))
    assert held(reopened(gm), system, party) == [10, 6, 6]
    gm.run(Undo())
    gm.run(Undo())
    assert held(gm, system, party) == [0, 0, 0]


@pytest.mark.parametrize("system", tuple(SYSTEMS))
@pytest.mark.parametrize(
    ("amount", "reason", "split", "field"),
    [(0, "x", False, "amount"), (10**8, "x", False, "amount"), (2, "x", True, "amount"), (1, " ", False, "reason")],
)
def test_an_impossible_award_is_refused_at_its_field(gm, party, system, amount, reason, split, field):
    with pytest.raises(Refused) as refusal:
        gm.run(Award(system, party, amount, reason, split=split))
    assert refusal.value.field == field


def test_only_the_gm_awards_and_only_in_a_system_that_is_on():
    gm = begin("anime")
    ann = add(gm, "Ann")
    with pytest.raises(Refused, match="Only the GM"):
        Seat(gm.campaign, Actor("player", "Ann", ann)).run(Award("anime", (ann,), 1, "Me"))
    with pytest.raises(Refused, match="does not use SpaceMaster"):
        gm.run(Award("spacemaster", (ann,), 1, "Why not"))


def test_a_student_who_is_skipped_takes_no_part_of_a_total(gm, party):
    pilot = add(gm, "Pilot", spacemaster={"DP": 34, "Factor": "0.1", "Piloting (1/2)": 4})
    gm.run(TrainSkills(pilot, (Study("Piloting", 4),)))
    run(gm, Award("spacemaster", (*party, pilot), 900, "Salvage", split=True), SKIP)
    assert held(gm, "spacemaster", (*party, pilot)) == [300, 300, 300, 0]


def test_granted_rolls_are_character_rolls_each_with_a_die_of_its_own(gm, party):
    ann = party[0]
    sword = Percentile.of(gm.state).sheet(ann).skill_named("Sword").id

    def place(rolls):
        return set(gm.run(PlaceRolls(ann, 1, (Placing(sword, character=rolls),))).events[-1].fallen())

    gm.run(Award("percentile", (ann,), 6, "A dream"))
    first = place(6)
    gm.run(Award("percentile", (ann,), 3, "Another"))
    second = place(1)
    gm.run(EndRun(1, party, awards=(AwardRolls(30, 0, {ann: 8}),)))
    pool = Percentile.of(reopened(gm).state).sheet(ann).pools[1]
    assert (pool.block, pool.experience, pool.character) == (30, 30, 10)
    assert len(first | second | place(10)) == 17


@pytest.mark.parametrize("system", tuple(SYSTEMS))
def test_one_share_of_an_award_can_be_corrected(gm, party, system):
    entry = gm.run(Award(system, party, 21, "The ford", split=True)).record.n
    gm.run(Award(system, party[:1], 2, "Later"))
    gm.run(Correct(entry, as_made(gm.campaign.history, entry).with_amounts({party[0]: 3})))
    assert held(reopened(gm), system, party) == [5, 7, 7]
    gm.run(Undo())
    assert held(gm, system, party) == [9, 7, 7]


def test_a_runs_title_outlasts_other_corrections_and_can_be_corrected(gm, party):
    entry = gm.run(EndRun(1, party, run_title="The Frod", note="Rain")).record.n
    gm.run(Correct(entry, structs.replace(as_made(gm.campaign.history, entry), run_title="The Ford")))
    gm.run(Correct(entry, with_attendance(as_made(gm.campaign.history, entry), party[0], False, gm.state)))
    assert reopened(gm).state.last_run == Run(1, party[1:], 5, "The Ford", "Rain")


def test_zoe_is_found_without_her_accent_unless_there_is_a_zoe_too(cli, folder):
    gm = begin(library=folder, name="Café")
    add(gm, "Zoë O’Hara")
    assert "Zoë O’Hara has 5 XP" in cli("award", "cafe", "zoe ohara", "--xp", 5, "--reason", "Wit").stdout
    add(gm, "Zoe O’Hara")
    assert "Zoe O’Hara has 1 roll." in cli("award", "cafe", "zoe o’hara", "--rolls", 1, "--reason", "Wit").stdout
    assert "Did you mean Zoë O’Hara or Zoe" in cli("award", "cafe", "zoe ohara", "--ep", 1, "--reason", "Wit").output
    assert "5 ÷ 2 = 2 each; 1 EP left" in cli("award", "cafe", "--all", "--ep", 5, "--split", "--reason", "Wit").stdout
    assert "only one of" in cli("award", "cafe", "--all", "--ep", 5, "--xp", 5, "--reason", "Wit").output
