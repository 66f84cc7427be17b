import pytest

from tests.helpers import add, begin, sample
from tests.systems.orkfudge.helpers import Band
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.systems.orkfudge.commands.telling import TellDeed
from xptui.systems.orkfudge.state import OrkFudge


@pytest.fixture
def band():
    """Run 1 is over, with three deeds of A's and one of B's."""
    band = Band()
    for name, what in zip("AAAB", ("held the ford", "swam", "sang [/]", "hid"), strict=True):
        band.jot(name, what)
    band.end_run()
    return band


async def test_a_tale_with_a_veto_a_failed_push_and_a_spears_first_deed_is_told_paid_out_and_spent(play):
    band = Band(EP=3)
    table = await play(band.gm)
    await table.press("down", "F", "N", *"Frostbiter", "down", "space", "ctrl+s", "o")
    await table.press("j", "enter", *"slew the boar", "down", "down", "right", "enter")
    await table.press("j", "b", "enter", *"swam the river", "enter", "j", "b", "enter", *"sat by the fire", "enter")
    await table.press("a", "enter", "down", "down", *"ran far", "ctrl+s", "enter", "f")
    assert "T is proposed" in table.text
    assert "66/81 = 81%" in table.text

    await table.press(*"+-0+", "enter", *"0000", "enter", "enter")
    assert "It wakes: Armour Piercing" in table.text
    await table.press("0", "enter", "v", "p")
    assert "A push risks 19%: Trouble for B and T" in table.text
    await table.press(*"----", "enter")
    assert table.text.count("locked out") == 2
    assert "Teller's share, the lowest: 1 EP" in table.text
    await table.press("P", "enter")
    assert [(band.ep(name), band.sheet(name).trouble) for name in "TAB"] == [(1, 1), (4, 0), (4, 1)]

    await table.press("F", "enter", "enter", "p")
    assert (band.ep("A"), band.sheet("A").trait_named("Spear").level) == (0, 1)
    assert [(each.fana, each.gifts) for each in band.book.items.values()] == [(0, ("Armour Piercing",))]


async def test_the_chance_follows_the_difficulty_and_is_kept_when_the_tale_is_left(play, band):
    table = await play(band.gm, "tale")
    await table.press("right", "w")
    assert "31/81 = 38%" in table.text
    await table.stop()
    table = await play(band.gm, "tale")
    assert "31/81 = 38%" in table.text
    await table.press("0", "enter")
    assert (band.ep("A"), band.book.tales[1].rolls[0].to_meet) == (0, 2)


async def test_five_dice_are_refused_and_stay_to_be_mended(play, band):
    table = await play(band.gm, "tale")
    entries = table.entries
    await table.press(*"+-0++", "enter")
    assert "is 5 dice" in table.text
    assert table.entries == entries
    await table.press("backspace", "enter", "enter")
    assert (table.entries, band.ep("A")) == (entries + 1, 1)


async def test_only_p_pushes(play, band):
    table = await play(band.gm, "tale")
    await table.press("r", "r", "r")
    assert "Press p to push" in table.text
    assert len(band.book.tales[1].rolls) == 2
    await table.press("p", "0", "enter")
    assert band.book.tales[1].rolls[2].pushed == "cap"


async def test_undo_brings_the_cursor_back_to_the_deed(play, band):
    table = await play(band.gm, "tale")
    await table.press("0", "enter", "u", *"-4", "enter")
    assert [deed.telling and deed.telling.roll.total for deed in band.book.tales[1].deeds.values()][:2] == [-4, None]


async def test_an_ork_who_was_not_played_gets_no_roll(play):
    band = Band()
    band.jot("A")
    band.end_run(absent="A")
    table = await play(band.gm, "tale")
    await table.press("r")
    assert "✗ A was not played in run 1" in table.text
    assert not band.book.tales[1].rolls


@pytest.mark.parametrize("keys", ["j", "n", "e", "m", "P", "+"])
async def test_escape_writes_nothing(play, band, keys):
    table = await play(band.gm, "tale")
    entries = table.entries
    await table.press(keys)
    assert "cancel" in table.text
    await table.press("escape")
    assert table.entries == entries


async def test_a_missed_deed_is_added_amended_and_struck(play, band):
    table = await play(band.gm, "tale")
    await table.press("n", "b", "enter", *"dug", "enter", "e", *"dived", "enter")
    assert [(deed.character, deed.what) for deed in band.book.tales[1].deeds.values()][4:] == [(band["B"], "dived")]
    await table.press("delete")
    assert len(band.book.tales[1].deeds) == 4


async def test_the_wizard_takes_a_deed_of_several_orks(play):
    band = Band()
    table = await play(band.gm, "awards")
    await table.press("enter", *["down"] * 3, *"held the ford", "enter", "space", "ctrl+s", "enter")
    deeds = band.book.tales[1].deeds.values()
    assert [(each.character, each.what) for each in deeds] == [(band[name], "held the ford") for name in "AB"]


async def test_a_party_without_a_tala_is_offered_an_npc(play):
    band = Band()
    band.gm = gm = begin("orkfudge")
    add(gm, "A")
    band.jot("A")
    band.end_run()
    table = await play(gm, "tale")
    assert "There is no Tala" in table.text
    await table.press("m", "enter", *"Ulga", "ctrl+s", "0", "enter")
    assert "Ulga tells" in table.text
    assert (band.ep("A"), OrkFudge.of(gm.state).tales[1].rolls[0].witnessed) == (1, False)


async def test_a_half_told_tale_is_resumed_before_a_newer_one(play, band):
    band.tell("B")
    band.jot("A", "a later deed", run=2)
    band.end_run()
    table = await play(band.gm, "tale")
    assert "The tale of run 1" in table.text
    await table.press("]")
    assert "a later deed" in table.text


async def test_the_wizard_warns_of_a_share_of_nothing(play):
    band = Band()
    band.jot("A")
    table = await play(band.gm, "awards")
    await table.press("enter")
    assert "None was jotted for B. Unless each gets one, the share is 0" in table.text


async def test_the_table_follows_a_tale(play, band):
    table = await play(Seat(band.gm.campaign, Actor("table", "Table")), "table", (120, 40))
    band.gm.run(TellDeed(1, next(iter(band.book.tales[1].deeds)), dice="+-0+"))
    await table.press()
    for shown in ("T tells the tale of run 1", "held the ford", "[+ − 0 +]", "A ●○ +1"):
        assert shown in table.text
    assert "swam" not in table.text


async def test_the_table_sees_the_stake_while_the_dice_are_thrown_and_no_deed_before_that(play, band):
    gm = await play(band.gm, "tale")
    table = await play(Seat(band.gm.campaign, Actor("table", "Table")), "table")

    async def after(*keys):
        await gm.press(*keys)
        band.gm.campaign.worker.submit(int).result()
        await table.press()
        return table.text

    assert "swam" not in await after("down")
    assert "needs −1 or more: 81%" in await after("enter")
    assert "swam" not in await after("escape")
    assert "▶ A · swam" in await after("v")
    assert "a push needs −1 or more" in await after("p")
    assert "Terrible against Fair: Trouble" in await after(*"-4", "enter")
    await after("P", "enter")
    assert band.gm.turn is None


@pytest.mark.parametrize("screen", ["tale", "fana"])
async def test_an_empty_campaign_and_a_narrow_window(play, screen):
    table = await play(begin("orkfudge"), screen)
    assert "Press" in table.text
    await table.press("r", "enter", "v", "e", "delete", "p", "g", "n", "N", "z", "y")
    await table.pilot.resize_terminal(40, 12)
    await table.pilot.resize_terminal(80, 24)
    assert table.entries == 1


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=["small", "large"])
def test_the_tale(snap, size):
    assert snap(sample("orkfudge"), "tale", size=size)


@pytest.mark.parametrize("keys", ["j", "vp+", "m", "P"], ids=["jot", "push", "teller", "close"])
def test_a_dialog(snap, band, keys):
    assert snap(band.gm, "tale", *keys)


def test_the_wizards_step(snap):
    assert snap(sample("orkfudge"), "awards", "enter")


def test_the_sheet_on_the_roster(snap):
    assert snap(sample("orkfudge"))
