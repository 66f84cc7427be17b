"""The sample of one game, played by the keys that its line names."""

from random import Random

import pytest

from tests.ui.driving import Session
from xptui.core.campaign import Campaign
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.tour import Tour

KEYS = {
    "percentile": ["a ctrl+s ctrl+s " + "8 enter " * 5 + "ctrl+s", "d g r", "t w enter"],
    "spacemaster": ["a ctrl+s 5 0 0 ctrl+s ctrl+s", "c down down g ctrl+s", "> 4 space w e e k s ctrl+s enter"],
    "anime": ["a ctrl+s ctrl+s ctrl+s", "s 5 enter", "right enter p"],
    "orkfudge": ["j enter R o a r ctrl+s", "f r", "F enter enter p", "a ctrl+s ctrl+s ctrl+s"],
}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_each_thing_to_try_can_be_done_and_leads_to_the_next(folder, system):
    campaign = Campaign(folder.demo(system), Random(1))
    table = Session(Seat(campaign), "roster", (80, 24), folder)
    table.app.tour = Tour(SYSTEM_VIEWS(system).tour, campaign.history.log)
    await table.start()
    try:
        assert (campaign.name, table.state.systems) == (f"demo-{system}", (system,))
        for number, keys in enumerate(KEYS[system], 2):
            await table.press(*keys.split())
            line = next(each for each in table.text.splitlines() if " Try " in each)
            assert line.startswith(f" Try {number}/") and line.rstrip().endswith("."), table.text
    finally:
        await table.stop()
