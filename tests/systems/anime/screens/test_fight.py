import pytest

from tests.helpers import begin
from tests.systems.anime.commands.test_fighting import balances, four
from tests.systems.anime.table import player, sheet


@pytest.fixture
def gm():
    return begin("anime")


async def test_a_round_for_four_takes_two_keys_from_the_shop(play, gm):
    party = four(gm)
    table = await play(gm, "shop")
    await table.press("w", "space")
    assert balances(gm, party) == [80, 30, 0, 5]
    assert "Round paid: Mira 10, Sora 10, Oda 10" in table.text
    assert "Kenji cannot pay for Stall an enemy: 5 exp short." in table.text
    await table.press("ctrl+z")
    assert balances(gm, party) == [90, 40, 10, 5]


async def test_damage_below_0_offers_the_spend_that_applies(play, gm):
    mira, sora, *_ = four(gm)
    table = await play(gm, "shop")
    await table.press("w", "s", "space", *"-37")
    assert "HP 30 → -7 of 30" in table.text
    await table.press("enter")
    assert "Sora is at -7 HP" in table.text
    await table.press("enter", *"+3", "enter")
    assert (sheet(gm, sora).hp.current, sheet(gm, sora).exp) == (-4, 30)
    await table.press(*"m-61", "enter")
    assert "Stay conscious and alive" in table.text
    await table.press("escape")
    assert (sheet(gm, mira).exp, "dying" in table.text) == (90, True)


async def test_a_name_that_matches_no_one_changes_nothing(play, gm):
    mira, *_ = four(gm)
    table = await play(gm, "shop")
    await table.press("w", *"zz-7", "enter")
    assert ("No name matches “zz”" in table.text, sheet(gm, mira).hp.current) == (True, 30)


async def test_effects_are_started_and_ended_in_the_fight(play, gm):
    mira, *_ = four(gm)
    table = await play(gm, "shop")
    await table.press("w", "enter", *"susp", "enter", "enter", *"own roll", "enter", "9", "enter")
    await table.press("delete", *"stall", "enter", "space")
    assert sheet(gm, mira).exp == 90 - 20 - 5 - 20


async def test_a_player_sees_no_other_hp_and_their_own_change_waits_for_the_gm(play, gm):
    party = four(gm)
    table = await play(player(gm, party[1]), "shop")
    await table.press("w", "space", *"-7", "enter")
    assert (balances(gm, party), table.text.count("30/30")) == ([90, 30, 10, 5], 1)
    assert len(gm.approvals.requests) == 1


def test_the_look_of_a_fight(snap, gm):
    four(gm)
    assert snap(gm, "shop", "w", *"s-37", "enter", "enter", *"m-9", "enter", "space")
