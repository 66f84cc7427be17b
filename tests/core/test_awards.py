import pytest

from tests.helpers import add, begin, reopened, run
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.awards import Award, reward_of
from xptui.core.calendar import EndRun
from xptui.core.journal.undo import Undo
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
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
