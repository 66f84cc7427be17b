from tests.helpers import add
from tests.systems.anime.table import player
from tests.systems.orkfudge.commands.test_zhoosha_and_shared_deeds import with_ep
from xptui.core.departures import Depart
from xptui.core.state import Departure


def bereaved():
    """A has died, and left a bow. Young is of the same Orkum."""
    band = with_ep()
    band.item("the bow", fana=2)
    add(band.gm, "Young", player="Player A", orkfudge={"Trouble": 1})
    band.gm.run(Depart(band["A"], Departure(True, 1, "fell at the ford")))
    return band


async def test_an_orkum_shows_its_living_its_dead_and_hands_an_item_on(play):
    band = bereaved()
    table = await play(band.gm, "fana")
    await table.press("v", "right")
    for shown in ("Player A's Orkum  20 EP", "1 living · 1 dead · 1 item", "died in run 1: fell", "left by A · 2 Fana"):
        assert shown in table.text
    await table.press("end", "e", "down", "down", "y", "ctrl+s")
    assert [each.name for each in band.book.held_by(band["Young"])] == ["the bow"]


async def test_a_player_sees_only_their_own_orkum(play):
    band = bereaved()
    table = await play(player(band.gm, band["Young"]), "fana")
    await table.press("v", "right")
    assert ("Player A's Orkum" in table.text, "fell at the ford" in table.text) == (True, True)


async def test_zhoosha_is_raised_from_its_row(play):
    band = with_ep()
    table = await play(band.gm, "fana")
    await table.press("enter", "end", "enter", "x", "enter")
    assert "✗" in table.text
    await table.press("backspace", "8", "enter")
    assert "Zhoosha → 3" in table.text
    await table.press("p", "enter")
    assert (band.sheet("T").zhoosha, band.ep("T")) == (3, 12)


async def test_a_deed_of_two_orks_is_jotted_once(play):
    band = with_ep()
    table = await play(band.gm)
    await table.press("j", "a", "enter", *"held the ford", "tab", "tab", "end", "space", "enter")
    assert [each.character for each in band.book.tales[1].deeds.values()] == [band["A"], band["B"]]


def test_the_look_of_an_orkum(snap):
    assert snap(bereaved().gm, "fana", "v", "right")


async def test_an_ork_is_added_to_a_deed_from_the_ledger(play):
    band = with_ep()
    band.jot("A")
    table = await play(band.gm, "ledger")
    await table.press("e", "tab", "tab", "tab", "end", "space", "ctrl+s")
    assert [each.character for each in band.book.tales[1].deeds.values()] == [band["A"], band["B"]]
