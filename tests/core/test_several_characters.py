"""One player with two characters knows and may do what the players of each do, and no more."""

import pytest

from tests.helpers import add, sample
from tests.systems.percentile.evening import Evening
from xptui.common.refusal import Refused
from xptui.core.actor import TABLE, Actor
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued


def player(gm, first, *others):
    return Seat(gm.campaign, Actor("player", "Ann", first, others))


def test_they_read_both_sheets_and_both_ledgers_in_every_system():
    gm = sample()
    ids = [each.id for each in gm.state.party]
    both, alone = player(gm, ids[0], ids[-1]), [player(gm, id) for id in (ids[0], ids[-1])]
    table = Seat(gm.campaign, TABLE)
    for key, game in both.state.system_states.items():
        first, last = (each.state.system_states[key] for each in alone)
        assert (game.sheet(ids[0]), game.sheet(ids[-1])) == (first.sheet(ids[0]), last.sheet(ids[-1]))
        assert all(game.sheet(id) in (first.sheet(id), last.sheet(id)) for id in ids)
    assert both.state.system_states != alone[0].state.system_states != table.state.system_states
    assert set(both.ledger.find()) == {number for each in alone for number in each.ledger.find()}


def test_they_act_for_both_and_one_waiting_roll_holds_up_only_its_character(gm):
    evening = Evening(gm)
    both = player(gm, evening.mira, evening.tobin)
    with pytest.raises(Queued):
        both.run(evening.placing(of=evening.tobin, experience=4))
    assert both.run(evening.placing()).record.by == "Ann"
    assert len(both.approvals.requests) == 1 and not evening.ann.approvals.requests
    with pytest.raises(Refused, match="Only the GM"):
        player(gm, evening.mira, add(gm, "Zoë")).run(evening.placing(of=evening.tobin))


async def test_every_screen_offers_both(play, gm):
    evening = Evening(gm)
    ann = await play(player(gm, evening.mira, evening.tobin))
    await ann.press("down")
    assert "Whittling" in ann.text
    for key in "dtsF":
        await ann.press(key)
        assert "Mira" in ann.text and "Tobin" in ann.text, key
