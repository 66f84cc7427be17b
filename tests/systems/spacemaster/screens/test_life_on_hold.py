"""A skill course beside the other systems, from each screen that could claim its student."""

import pytest

from tests.helpers import add, begin
from tests.systems.percentile.training import KARATE, plan
from tests.systems.spacemaster.helpers import PILOT, master_pilot, sheet, skill
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.percentile.state import Percentile

SKIP, FORFEIT = ("enter",), ("down", "enter")


@pytest.fixture
def gm():
    """Sam is 112 days into his course, with Karate in his week, a deed to be told and Strength to train."""
    gm = begin()
    sam = add(
        gm,
        "Sam Solo",
        player="Ann",
        spacemaster=PILOT,
        percentile={"INT": 14, "DRV": 12, "PEX": 60, "MEX": 80, KARATE: 3},
        anime={"Strength": "60/61"},
        orkfudge={"Spear (Prowess)": "Fair"},
    )
    add(gm, "Tala", npc=True, orkfudge={"Zhoosha": 2, "Tell Stories (Cunning)": "Superb"})
    gm.run(JotDeed(sam, "Flew through the ring"))
    gm.run(EndRun(1, (sam,)))
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(156))
    gm.run(plan("Karate", sam, 120))
    return gm


def gains(state, sam):
    """All that another system could give him."""
    ep = OrkFudge.of(state).orkum_of(state, sam).ep
    return repr((Percentile.of(state).sheet(sam), Anime.of(state).sheet(sam), ep))


@pytest.mark.parametrize(
    ("way", "keys", "activity"),
    [
        (("t",), (">", "enter"), "training"),
        ((), ("x", "enter", "enter", "enter"), "an award"),
        (("f",), ("0", "enter"), "an award"),
        (("s", "right", "right"), ("enter", "enter"), "training"),
    ],
)
async def test_it_asks_first_and_the_gm_backs_out_skips_or_forfeits(play, gm, sam, way, keys, activity):
    table = await play(gm)
    before, entries = gains(gm.state, sam), table.entries
    await table.press(*way, *keys)
    assert f"off the course for {activity}?" in table.text
    assert "112 of 187 days lost" in table.text
    await table.press("escape")
    assert table.entries == entries
    await table.press("enter", *SKIP)
    assert (gains(gm.state, sam), bool(sheet(gm, sam).course)) == (before, True)
    await table.press(*["enter"] * ("Report:" in table.text), *keys, *FORFEIT)
    assert (gains(gm.state, sam) != before, sheet(gm, sam).course, skill(gm, sam).ranks) == (True, None, 4)


async def test_a_course_finishes_from_the_scheduler_and_lessons_then_resume(play, gm, sam):
    table = await play(gm, "training")
    before = gains(gm.state, sam)
    await table.press(">", *"105", "enter", *SKIP)
    assert (skill(gm, sam).ranks, gains(gm.state, sam)) == (20, before)
    await table.press("u", ">", *"112", "enter", *SKIP)
    assert (skill(gm, sam).ranks, gains(gm.state, sam) != before) == (20, True)


@pytest.mark.parametrize("answer", [SKIP, FORFEIT])
async def test_the_wizard_asks_once_for_all_four_systems(play, gm, sam, answer):
    table = await play(gm, "awards")
    before = gains(gm.state, sam)
    await table.press("enter", "enter", "9", "enter", *"500", "ctrl+s", *"minor", *["enter"] * 4, *answer)
    skipped = answer == SKIP
    assert (gm.state.run, bool(sheet(gm, sam).course), gains(gm.state, sam) == before) == (3, skipped, skipped)
    assert (sheet(gm, sam).xp, Anime.of(gm.state).sheet(sam).exp) == ((30_000, 0) if skipped else (30_500, 15))
