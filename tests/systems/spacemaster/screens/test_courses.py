import pytest

from tests.helpers import add, begin, sample
from tests.systems.anime.table import player
from tests.systems.spacemaster.helpers import add_pilot, master_pilot, sheet, skill
from xptui.core.calendar import AdvanceDays
from xptui.core.house_rules import ChangeRules
from xptui.core.seat import Seat
from xptui.systems.spacemaster.commands.courses import TrainGenerally


async def test_the_pilot_is_quoted_warned_and_finishes_with_20_ranks(play, gm, sam):
    table = await play(gm, "courses")
    await table.press("n", "down", *"16")
    for step in ("187 study days · 38 weeks · to day 261", "6 × 14 = 87 DP", "≈ 2.56", "= 25,600", "= 0.512"):
        assert step in table.text
    await table.press("enter", ">", *"156", "enter", "m")
    assert "112 of 187 days lost" in table.text
    await table.press("enter", "z", "enter")
    assert (skill(gm, sam).ranks, gm.state.day) == (20, 262)
    await table.press("u")
    assert (skill(gm, sam).ranks, "112/187" in table.text) == (4, True)


async def test_a_second_course_at_one_level_needs_a_reason(play, gm, sam):
    gm.run(master_pilot(sam))
    gm.run(AdvanceDays(261))
    table = await play(gm, "courses")
    assert "trained at this level" in table.text
    await table.press("n", "down", "2", "enter")
    assert "has one course a level" in table.text
    await table.press(*"A new ship", "enter")
    assert sheet(gm, sam).course.days == 7


async def test_sixty_days_free_give_the_ranks_and_the_xp_that_fit(play, gm, sam):
    table = await play(gm, "courses")
    await table.press("w", *"60")
    assert "44 study days: the ranks below, or 18,082 XP" in table.text
    await table.press("enter", "down", "*")
    assert "4 → 8" in table.text
    assert "15 days to spare" in table.text
    await table.press("right")
    assert "! 4 days too long" in table.text


async def test_one_course_holds_a_known_skill_and_a_new_one(play, gm, sam):
    table = await play(gm, "courses")
    await table.press("n", *"/pil", "enter", "3", "n", *"Bob [/]", "enter", *"1//2", "enter", "2", "ctrl+s")
    assert "“1//2” is not a cost" in table.text
    await table.press("ctrl+u", "5", "ctrl+s")
    assert "63 study days · 13 weeks" in table.text
    await table.press("enter", "z", "enter")
    assert (skill(gm, sam).ranks, skill(gm, sam, "Bob [/]").ranks) == (7, 2)


async def test_a_required_specialty_is_asked_for(play, gm, sam):
    gm.run(ChangeRules({"spacemaster.specialty": "required"}))
    table = await play(gm, "courses")
    await table.press("n", "down", "2", "enter", *"Freighter", "enter", "enter", "z", "enter")
    assert (skill(gm, sam).ranks, skill(gm, sam).specialties) == (4, {"Freighter": 2})


@pytest.mark.parametrize(
    ("keys", "xp", "days"),
    [
        (("g",), 10_000, 25),
        (("g", "6"), 40_000, 98),
        (("g", "tab", *"2,500"), 2500, 7),
        (("g", "tab", "tab", *"14"), 4109, 10),
        (("tab", "tab", "down", "enter"), 20_000, 49),
    ],
)
async def test_general_training_is_to_a_level_for_xp_or_for_the_days_free(play, gm, sam, keys, xp, days):
    table = await play(gm, "courses")
    await table.press(*keys, "ctrl+s")
    assert (sheet(gm, sam).course.xp, sheet(gm, sam).course.days) == (xp, days)


async def test_new_training_is_quoted_from_the_xp_that_the_old_keeps(play, gm, sam):
    gm.run(TrainGenerally(sam, level=6))
    gm.run(AdvanceDays(35))
    table = await play(gm, "courses")
    await table.press("g")
    assert "9,727 XP to level 5" in table.text
    await table.press("enter", "down", "enter")
    assert (sheet(gm, sam).xp, sheet(gm, sam).course.xp) == (40_273, 9727)


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (("g", "3", "ctrl+s"), "already level 3. Choose level 4 or higher"),
        (("g", "5", "tab", "9", "ctrl+s"), "not both"),
        (("w", "0", "enter"), "Type 1 or more"),
        (("w", *"40000", "enter"), "from 1 to 36,500"),
        (("n", "enter"), "type the ranks to gain"),
    ],
)
async def test_bad_input_names_its_cause_and_writes_nothing(play, gm, keys, problem):
    table = await play(gm, "courses")
    before = table.entries
    await table.press(*keys)
    assert "✗" in table.text
    assert problem in table.text
    await table.press("escape")
    assert (table.entries, len(table.app.screen_stack)) == (before, 1)


async def test_days_are_added_with_a_note_and_the_course_is_left(play, gm, sam):
    gm.run(master_pilot(sam))
    table = await play(gm, "courses")
    await table.press("e", *"-7", "enter", *"A gifted teacher", "enter", "delete", "escape")
    assert "0/180" in table.text
    await table.press("delete", "enter")
    assert sheet(gm, sam).course is None


async def test_a_quote_that_changes_under_the_form_is_confirmed_again(play, gm, sam):
    table = await play(gm, "courses")
    await table.press("n", "down", *"16")
    Seat(gm.campaign).run(ChangeRules({"spacemaster.campaign_level": "5"}))
    await table.press("enter")
    assert (sheet(gm, sam).course, "113 study days" in table.text) == (None, True)
    await table.press("enter")
    assert sheet(gm, sam).course.days == 113


async def test_the_wizard_announces_a_level_and_asks_about_a_student(play, gm, sam):
    kit = add_pilot(gm, "Kit")
    gm.run(master_pilot(sam))
    table = await play(gm, "awards")
    await table.press("enter", *"9000", "down", "down", *"1000")
    assert "▲ level 4!" in table.text
    await table.press("enter", "enter")
    assert ("Sam Solo is on a course, and is skipped" in table.text, "forfeited" in table.text) == (True, False)
    await table.press("enter", "enter")
    assert "Kit reaches level 4" in table.app.status.plain
    assert (sheet(gm, sam).xp, sheet(gm, kit).xp, bool(sheet(gm, sam).course)) == (30_000, 40_000, True)
    assert "▲ 4" in table.text


async def test_what_a_sheet_lacks_is_named(play):
    gm = begin("spacemaster")
    table = await play(gm, "courses")
    await table.press("n", "g", "w", "m", "z", "e", "delete", "enter")
    assert ("Press o" in table.text, table.entries) == (True, 1)
    add(gm, "Kit")
    await table.press("n")
    assert "no training factor" in table.app.status.plain


async def test_a_player_can_look_but_not_enrol(play, gm, sam):
    gm.run(master_pilot(sam))
    table = await play(player(gm, sam), "courses")
    before = table.entries
    await table.press("n", "g", "m", "z", "e", "delete", ">", "enter")
    assert ("87 DP" in table.text, table.entries, len(table.app.screen_stack)) == (True, before, 1)


@pytest.mark.parametrize(
    ("screen", "keys", "size"),
    [
        pytest.param("courses", ("end",), (80, 24), id="courses"),
        pytest.param("courses", ("down",), (160, 50), id="wide"),
        pytest.param("courses", ("down", "w", *"60", "enter", "2", "down", "*"), (80, 24), id="skill_course"),
        pytest.param("courses", ("down", "g"), (80, 24), id="general"),
        pytest.param("courses", ("end", "e", *"10"), (80, 24), id="adjustment"),
        pytest.param("courses", ("end", "m"), (80, 24), id="mission"),
        pytest.param("awards", ("enter", *"4000"), (80, 24), id="wizard"),
        pytest.param("roster", (), (80, 24), id="sheet"),
    ],
)
def test_the_look_of(snap, screen, keys, size):
    assert snap(sample("spacemaster"), screen, *keys, size=size)
