import pytest

from tests.helpers import add
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import Spend


@pytest.fixture
def ann(gm):
    """The GM errs in entry 4, and Ann spends in entry 5."""
    mira, tobin = add(gm, "Mira", player="Ann", anime={"Exp": 50}), add(gm, "Tobin")
    gm.run(AwardExp((tobin,), 100, reason="A slip"))
    seat = Seat(gm.campaign, Actor("player", "Ann", mira))
    seat.run(Spend(mira, "own-roll", 10))
    return seat


async def test_u_asks_when_the_newest_entry_is_someone_elses(play, gm, ann):
    table = await play(gm)
    await table.press("u")
    assert "Ann made it" in table.text and "Tobin earned 100" in table.text and "Mira spent 5" in table.text
    await table.press("enter")
    assert gm.campaign.history.undone == {4}


async def test_the_player_is_told_of_the_undo(play, gm, ann):
    hers, table = await play(ann), await play(gm)
    await table.press("u", "down", "enter")
    await hers.press()
    assert "The GM undid #5: Mira spent 5" in hers.text
