from tests.helpers import begin
from tests.systems.anime.table import player
from tests.systems.spacemaster.commands.test_development import SIXTEEN, levelled
from tests.systems.spacemaster.helpers import master_pilot, sheet, skill
from xptui.systems.spacemaster.commands.development import Develop


async def test_two_levels_are_developed_one_after_the_other(play):
    sam = levelled(gm := begin("spacemaster"))
    table = await play(gm, "courses")
    assert "68 DP to spend for levels 2 and 3" in table.text
    await table.press("v", "enter", "down", "enter", "enter", "down", *["right"] * 5, "left")
    assert "18 of 34 DP left" in table.text
    await table.press("p")
    assert "18 DP would be lost" in table.text
    await table.press("enter")
    assert ("Level 3" in table.text, "34 of 34 DP left" in table.text) == (True, True)
    await table.press("n", *"Sailing", "enter", "3", "3", "enter", "up", "enter")
    assert "That takes 2 DP, and 1 are left" in table.text
    await table.press("p", "enter")
    assert (skill(gm, sam).ranks, skill(gm, sam, "Sailing").ranks, sheet(gm, sam).dp_to_spend) == (6, 1, 0)
    assert "Studying" in table.text


async def test_a_players_cart_is_kept_and_paid_for(play, gm):
    sam = levelled(gm)
    table = await play(player(gm, sam), "courses")
    await table.press("v", "enter", "escape", "v", "p", "enter")
    assert skill(gm, sam, "Gunnery").ranks == 3


async def test_development_and_a_course_stand_side_by_side_on_the_sheet(play):
    sam = levelled(gm := begin("spacemaster"))
    gm.run(Develop(sam, 2, SIXTEEN))
    gm.run(master_pilot(sam))
    table = await play(gm, size=(120, 40))
    for shown in ("34 DP to spend for level 3", "16 ranks of Piloting", "Level 2", "+2 studying +16"):
        assert shown in table.text


def test_the_look_of_development(snap):
    levelled(gm := begin("spacemaster"))
    assert snap(gm, "courses", "v", "down", "enter", "enter", "down", "enter")
