import pytest

from tests.helpers import add, sample
from tests.systems.orkfudge.helpers import Band
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.systems.orkfudge.commands.spending import Raise, Spend


@pytest.fixture
def band():
    return Band(EP=12, Trouble=2)


@pytest.fixture
async def table(play, band):
    """On A's traits."""
    table = await play(band.gm, "fana")
    await table.press("down", "enter")
    return table


async def test_the_virtue_is_pointed_out_and_bought_first(table, band):
    await table.press("enter")
    assert all(part in table.text for part in ("Raising Prowess to Good", "saves 2 EP"))
    await table.press("end", "up", "enter")
    assert "12 − 8 = 4 EP left" in table.text
    entries = table.entries
    await table.press("p", "p")
    assert (band.ep("A"), table.entries) == (4, entries + 1)


async def test_a_trait_is_found_by_name(table, band):
    await table.press("slash", *"stre", "enter", "enter", "p")
    assert (band.sheet("A").virtues, band.ep("A")) == ([0, 0, 0, 0, 1], 6)


async def test_taking_a_step_out_of_the_cart_puts_its_price_back(table):
    await table.press("enter", "tab", "delete")
    assert "in the cart" not in table.text


async def test_a_price_changed_elsewhere_is_shown_before_it_is_charged(table, band):
    await table.press("enter")
    band.gm.run(Spend((Raise(name="Prowess"),), band["A"]))
    await table.press("p")
    assert band.ep("A") == 6
    assert "6 − 2 = 4 EP left" in table.text
    await table.press("p")
    assert band.ep("A") == 4


async def test_each_ork_keeps_a_cart_even_after_quitting(play, table, band):
    await table.press("enter", "escape", "down")
    assert "Spear → Good" not in table.text
    await table.stop()
    table = await play(band.gm, "fana")
    await table.press("down")
    assert "Spear → Good" in table.text


async def test_a_new_skill_and_a_gift(table, band):
    await table.press("n", *"Skiing", "enter", "e", "enter", "g", *"Keen Nose", "down", "5", "enter")
    assert "from 6" in table.text
    await table.press("backspace", "7", "enter", "p", "enter")
    skill = band.sheet("A").trait_named("Skiing")
    assert (skill.level, skill.virtue, band.sheet("A").gifts, band.ep("A")) == (-1, 2, ("Keen Nose",), 4)


async def test_trouble_becomes_bonus_points_and_then_ep(table, band):
    await table.press("z", "3", "enter", "y", "2", "enter")
    assert (band.sheet("A").trouble, band.sheet("A").bonus, band.ep("A")) == (1, 1, 14)


async def test_an_items_trait_is_chosen_beside_its_tales(play, band):
    bow = band.item("a bow")
    band.end_run()
    band.tell_item(bow, what="shot the white reindeer")
    table = await play(band.gm, "fana")
    await table.press("down", "down", "g", *"Armour Piercing", "ctrl+s")
    assert "only a Household Spear" in table.text
    await table.press("escape", "n")
    assert "Run 1: shot the white reindeer" in table.text
    await table.press(*"Hunting", "enter", *"hunting reindeer", "ctrl+s", "p")
    item = band.book.item(bow)
    assert (item.fana, item.trait_named("Hunting").condition, band.ep("A")) == (0, "hunting reindeer", 12)


async def test_a_player_sees_and_spends_their_own_orkum(play, band):
    add(band.gm, "Cousin [b", player="Player A", orkfudge={"Bow (Courage)": "Poor"})
    table = await play(Seat(band.gm.campaign, Actor("player", "Ann", band["A"])), "fana")
    assert "12 EP Player A's Orkum" in table.text
    assert table.app.screen.balances.keys[1:] == [band["A"], band["Cousin [b"]]
    await table.press("down", "enter", "enter", "p")
    assert band.ep("A") == 11
    await table.press("g", *"Wings", "ctrl+s", "p")
    assert "has been sent" in table.text
    assert band.ep("A") == 11


async def test_renamed_virtues_reach_the_sheet_and_its_editor(play, band):
    table = await play(band.gm)
    await table.press("down", "R", "enter", "down", "down", *"Heart, Wits, Grit, Arms, Brawn", "enter")
    assert "Wits Fair" in table.text
    await table.press("e")
    assert "Brawn" in table.text
    assert "Strength" not in table.text


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=["small", "large"])
def test_spending(snap, size):
    assert snap(sample("orkfudge"), "fana", "enter", "down", "enter", "down", size=size)


def test_an_items_new_trait(snap):
    assert snap(sample("orkfudge"), "fana", "down", "n")
