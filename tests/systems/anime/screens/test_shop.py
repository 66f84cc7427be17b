import pytest

from tests.helpers import begin
from tests.systems.anime.table import player
from xptui.core.seat import Seat
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.state import Anime, Goal


def sheet(table, name="Mira"):
    return Anime.of(table.state).sheet(table.state.named(name).id)


def line(table, words):
    return next(each for each in table.text.splitlines() if words in each)


async def test_a_missed_roll_becomes_a_hit_in_two_keys(play, gm):
    table = await play(gm, "shop")
    await table.press("9")
    assert "9 points ÷ 2, rounded up, × 1 = 5 exp" in table.text
    assert " 45 " in line(table, "another's damage")
    assert "✗ 105" in line(table, "Double Flight")
    await table.press("enter", "enter")
    assert sheet(table).exp == 115
    await table.press("u")
    assert sheet(table).exp == 120


async def test_a_spends_reminder_is_shown_whole(play, gm):
    table = await play(gm, "shop")
    await table.type("/short of", "enter")
    assert "The character falls unconscious afterwards." in line(table, "spent 25 exp")


async def test_a_search_and_a_number_share_one_line(play, gm):
    table = await play(gm, "shop")
    await table.type("/neut 3", "enter", "enter")
    assert sheet(table).exp == 60


async def test_staying_conscious_for_three_rounds(play, gm):
    table = await play(gm, "shop")
    await table.press(*"/consc", "enter", *"=-4", "ctrl+s", "space", "space")
    assert (sheet(table).exp, str(sheet(table).hp)) == (90, "-4/30")
    assert "Stay conscious 3 rounds" in table.text
    assert "9 more" in table.text
    await table.press("h", *"=-31", "enter", "space")
    assert (sheet(table).exp, "2 more" in table.text) == (60, True)
    await table.press("e", "space")
    assert (sheet(table).exp, sheet(table).effects) == (60, ())


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("/stall 4", "5 more than the 35"),
        ("0", "from 1 to 9,999"),
        ("/own roll -4", "from 1 to 9,999"),
        ("99999999999", "from 1 to 9,999"),
        ("/double", "no super power on the sheet"),
    ],
)
async def test_a_bad_spend_is_refused_with_its_cause(play, gm, typed, problem):
    table = await play(gm, "shop")
    before = table.entries
    await table.press("tab", *typed, "enter")
    assert problem in table.app.status.plain
    assert table.entries == before


async def test_five_strength_are_bought_and_two_trained(play, gm):
    table = await play(gm, "shop")
    before = table.entries
    await table.press("right", *"/str 3", "enter", *"/str 2", "enter", *"/logic", "enter", "delete")
    assert "Strength 60 → 60/65" in table.text
    assert "Exp 120 → 20" in table.text
    await table.press("p", "p", "right", "enter", "2", "ctrl+s")
    assert (str(sheet(table).strength), sheet(table).exp, table.entries) == ("62/65", 20, before + 2)
    await table.press("delete", "enter")
    assert (str(sheet(table).strength), sheet(table).exp) == ("62", 80)
    await table.press("u", "u", "u")
    assert (str(sheet(table).strength), sheet(table).exp) == ("60", 120)


async def test_a_power_is_bought_and_its_quest_finished(play, gm):
    table = await play(gm, "shop")
    await table.press("tab", "tab", "right", *"/power L2", "enter", *"Giant [/]", "enter", "p", "right")
    assert "none → L2" in line(table, "Giant [/]")
    await table.press("enter", "enter")
    assert (sheet(table, "Zoë").named("Giant [/]", "super power").value_text, sheet(table, "Zoë").exp) == ("L2", 10)
    await table.press("u", "u")
    assert (sheet(table, "Zoë").named("Giant [/]", "super power"), sheet(table, "Zoë").exp) == (None, 510)


async def test_a_price_that_changes_under_the_cart_must_be_confirmed_again(play, gm):
    table = await play(gm, "shop")
    await table.press("right", *"/str 4", "enter")
    Seat(gm.campaign).run(Reprice("attribute", 25))
    await table.press("p")
    assert (sheet(table).exp, "Total 100 exp" in table.text) == (120, True)
    await table.press("p")
    assert sheet(table).exp == 20


async def test_each_character_has_a_cart_and_it_outlasts_the_app(play, gm):
    table = await play(gm, "shop")
    await table.press("right", *"/kendo 3", "enter", "tab")
    assert "+3 Kendo" not in table.text
    await table.stop()
    table = await play(gm, "shop")
    await table.press("right")
    assert "+3 Kendo" in table.text


async def test_what_is_half_typed_outlasts_anothers_change(play, gm):
    table = await play(gm, "shop")
    await table.press("1")
    Seat(gm.campaign).run(Reprice("own-roll", 3))
    await table.press("2", "enter")
    assert sheet(table).exp == 102


async def test_a_goal_is_set_from_the_catalogue_and_cleared(play, gm):
    table = await play(gm, "shop")
    await table.press("right", *"/remove", "escape", "g", "enter")
    assert sheet(table).goal == Goal(500, "Remove Stage Fright, L2")
    assert "120/500" in table.text
    await table.press("g", "backspace", "ctrl+s")
    assert sheet(table).goal is None


async def test_the_gm_changes_a_price_and_adds_a_row(play, gm):
    table = await play(gm, "shop")
    await table.press(
        "left", *"/stall", "enter", "7", "ctrl+s", "n", "down", "enter", *"Slow motion", "enter", "4", "ctrl+s"
    )
    await table.press("right", *"/stall", "enter", *"/slow", "enter")
    assert sheet(table).exp == 109
    await table.press("left", "delete")
    assert list(Anime.of(table.state).rows) == ["stall"]


async def test_the_account_and_the_ledger_show_the_running_balance(play, gm):
    table = await play(gm, "shop")
    await table.press("left", "left")
    assert line(table, "role-playing").split()[-3:-1] == ["+25", "125"]
    await table.type("/pier")
    assert ("farewell" in table.text, "another's roll" in table.text) == (True, False)
    await table.press("escape", "l", "down", "down")
    assert "125 exp" in table.text
    assert "earned 25" in table.text


async def test_a_player_shops_only_for_their_own_character(play, gm):
    table = await play(player(gm, gm.state.named("Zoë").id), "shop")
    before = table.entries
    await table.press("8", "enter", "tab", "tab", "8", "enter", "escape")
    assert "That is for its player" in table.text
    await table.press("right", "right", "enter", "delete", "right", "right", "enter", "n", "x")
    assert (sheet(table, "Zoë").exp, table.entries, len(table.app.screen_stack)) == (506, before + 1, 1)


async def test_an_empty_shop_says_what_to_press(play):
    table = await play(begin("anime"), "shop")
    assert "Press o" in table.text
    await table.press(*["enter", "space", "tab", "g", "p", "delete", "5", "escape", "right"] * 4)
    assert table.entries == 1


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param((*"/stall", "enter", "space", "9"), id="in_play"),
        pytest.param(("right", *"/str 3", "enter", *"/kendo 2", "enter"), id="for_good"),
        pytest.param(("right", *"/str 5", "enter", "p", "right"), id="pending"),
        pytest.param(("left", "left"), id="account"),
        pytest.param(("left",), id="prices"),
    ],
)
def test_the_shop(snap, gm, keys):
    assert snap(gm, "shop", *keys)


def test_the_shop_on_a_wide_screen(snap, gm):
    assert snap(gm, "shop", "right", *"/str 3", "enter", size=(160, 50))


def test_the_sheet_on_the_roster(snap, gm):
    assert snap(gm, "roster")
