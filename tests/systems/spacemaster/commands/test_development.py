from pathlib import Path
from shutil import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.fixtures import HERE
from tests.helpers import add, begin, cells, reopened, run
from tests.systems.anime.table import player
from tests.systems.spacemaster.helpers import master_pilot, sheet, skill
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.campaign import Campaign
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.corrections import KEEP_THEM, UNDO_THEM, Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.question import Asked
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.storage.save_file import SaveFile
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import TrainGenerally
from xptui.systems.spacemaster.commands.development import Develop, Order
from xptui.systems.spacemaster.state import SpaceMaster

CADET = {"XP": 19_000, "DP": 34, "Factor": "0.1", "Piloting (1/2)": 4, "Gunnery (5)": 2, "Zero-G (2/*)": 0}
SIXTEEN = (Order("Piloting", 2), Order("Gunnery", 1), Order("Zero-G", 4))


def award(gm, character, xp):
    return gm.run(EndRun(gm.state.run, (character,), awards=(AwardXp({character: xp}),)))


def levelled(gm):
    """With levels 2 and 3 to develop."""
    character = add(gm, "Sam", player="Ann", spacemaster=CADET)
    award(gm, character, 12_000)
    return character


def test_two_levels_bring_68_dp_and_the_level_that_was_entered_none(gm):
    sam = levelled(gm)
    assert (sheet(gm, sam).level, sheet(gm, sam).to_develop, sheet(gm, sam).budget) == (3, [2, 3], 34)
    assert SYSTEMS("spacemaster").export(gm.state, sam)["dp_to_spend"] == 68
    assert sheet(Seat(gm.campaign, TABLE), sam).dp_to_spend == 68


@pytest.mark.parametrize(("rule", "to_spend"), [("lost", 34), ("carried", 52)])
def test_sixteen_dp_of_ranks_leave_eighteen(gm, rule, to_spend):
    sam = levelled(gm)
    gm.run(ChangeRules({"spacemaster.left_over_dp": rule}))
    outcome = gm.run(Develop(sam, 2, SIXTEEN))
    assert outcome.record.lines[0].line.working[-1].startswith("34 − 16 = 18 DP left")
    assert [skill(gm, sam, name).ranks for name in ("Piloting", "Gunnery", "Zero-G")] == [6, 3, 4]
    assert sheet(gm, sam).dp_to_spend == to_spend
    assert reopened(gm).state == gm.state
    gm.run(Undo())
    assert (sheet(gm, sam).dp_to_spend, skill(gm, sam).ranks) == (68, 4)


def test_a_third_rank_at_1_2_is_an_override(gm):
    sam = levelled(gm)
    with pytest.raises(Asked) as asked:
        gm.run(Develop(sam, 2, (Order("Piloting", 3),)))
    assert asked.value.question.kind == "override"
    assert "= 9 DP" in run(gm, Develop(sam, 2, (Order("Piloting", 3),)), "An ace").record.lines[0].line.working[0]


@pytest.mark.parametrize(
    ("level", "orders", "cause"),
    [
        (2, (Order("Gunnery", 1), Order("Zero-G", 15)), "35 DP, 1 more"),
        (3, SIXTEEN, "level 2 next"),
        (2, (Order("Gunnery", 1), Order("gunnery", 1)), "twice"),
        (2, (Order("Gunnery", -1),), "number of ranks"),
        (2, (Order("Sailing", 1),), "not on the sheet"),
    ],
)
def test_what_is_impossible_is_refused(gm, level, orders, cause):
    sam = levelled(gm)
    with pytest.raises(Refused, match=cause):
        gm.run(Develop(sam, level, orders))


def test_typed_xp_brings_no_dp_and_a_level_is_developed_once(gm):
    sam = levelled(gm)
    gm.run(Develop(sam, 2))
    gm.run(EditCharacter(sam, sheets={"spacemaster": cells({"XP": 10_000})}))
    assert sheet(gm, sam).dp_to_spend == 0
    award(gm, sam, 20_000)
    gm.run(EditCharacter(sam, sheets={"spacemaster": cells({"XP": 50_000})}))
    assert sheet(gm, sam).to_develop == [3]


def test_training_brings_dp_and_a_course_does_not_stand_in_the_way(gm):
    sam = add(gm, "Sam", spacemaster=CADET)
    gm.run(TrainGenerally(sam, 2))
    gm.run(AdvanceDays(10))
    gm.run(master_pilot(sam))
    gm.run(Develop(sam, 2, SIXTEEN))
    gm.run(AdvanceDays(300))
    assert skill(gm, sam).ranks == 4 + 2 + 16


def test_a_player_develops_their_own_and_a_cost_of_theirs_waits_for_the_gm(gm):
    sam, other = levelled(gm), add(gm, "Kit", spacemaster=CADET)
    with pytest.raises(Refused, match="Only the GM"):
        player(gm, other).run(Develop(sam, 2, SIXTEEN))
    player(gm, sam).run(Develop(sam, 2, SIXTEEN))
    with pytest.raises(Refused, match="level 3 next"):
        gm.run(Develop(sam, 2, SIXTEEN))
    with pytest.raises(Queued):
        player(gm, sam).run(Develop(sam, 3, (Order("Gunnery", 9, "1/*"),)))
    assert (sheet(gm, sam).to_develop, skill(gm, sam, "Gunnery").ranks) == ([3], 3)


def corrected_award(gm, number, character, xp):
    return Correct(number, replace(as_made(gm.campaign.history, number), awards=(AwardXp({character: xp}),)))


def test_development_that_no_longer_fits_a_corrected_award_is_named(gm):
    sam = levelled(gm)
    smaller = corrected_award(gm, len(gm.ledger), sam, 2_000)
    gm.run(Develop(sam, 2, SIXTEEN))
    third = gm.run(Develop(sam, 3, SIXTEEN)).record.n
    with pytest.raises(Asked) as asked:
        gm.run(smaller)
    assert [f"#{third}" in each for each in asked.value.question.details if "develop" in each] == [True]
    assert KEEP_THEM not in asked.value.question.choices
    run(gm, smaller, UNDO_THEM)
    assert (sheet(gm, sam).level, sheet(gm, sam).dp_to_spend, skill(gm, sam).ranks) == (2, 0, 6)


def test_a_corrected_cart_changes_what_is_carried_to_today(gm):
    sam = levelled(gm)
    gm.run(ChangeRules({"spacemaster.left_over_dp": "carried"}))
    number = gm.run(Develop(sam, 2, (*SIXTEEN, Order("Sailing", 1, "3")))).record.n
    gm.run(Develop(sam, 3, (Order("Sailing", 1),)))
    made = as_made(gm.campaign.history, number)
    gm.run(Correct(number, replace(made, orders=made.orders[1:])))
    assert (sheet(gm, sam).carried, skill(gm, sam).ranks, skill(gm, sam, "Sailing").ranks) == (68 - 13 - 6, 4, 2)


def test_levels_gained_in_the_first_release_bring_no_dp(tmp_path):
    state = Campaign(SaveFile(Path(copy(HERE / "0.1.0.json", tmp_path)))).history.state
    game = SpaceMaster.of(state)
    assert game.risen
    assert not any(each.dp_to_spend for each in game.sheets.values())


@given(st.lists(st.tuples(st.integers(1, 25_000), st.integers(1, 17)), max_size=4))
def test_carried_dp_are_never_made_or_lost(steps):
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster=CADET)
    gm.run(ChangeRules({"spacemaster.left_over_dp": "carried"}))
    for xp, ranks in steps:
        award(gm, sam, xp)
        for level in sheet(gm, sam).to_develop[:1]:
            gm.run(Develop(sam, level, (Order("Zero-G", ranks),)))
    own = sheet(gm, sam)
    assert 2 * skill(gm, sam, "Zero-G").ranks + own.carried + 34 * len(own.to_develop) == 34 * (own.level - 1)
