import pytest
from msgspec.structs import replace

from tests.helpers import reopened, run
from tests.systems.anime.table import player
from tests.systems.orkfudge.helpers import HIT, Band
from xptui.common.refusal import Refused
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.question import YES, Asked
from xptui.core.sharing.approvals import Queued
from xptui.core.sheet_form import Cell
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.spending import Spend, Zhoosha
from xptui.systems.orkfudge.commands.telling import TellDeed


def with_ep(ep=20):
    band = Band(EP=ep)
    band.gm.run(EditCharacter(band["T"], sheets={"orkfudge": (Cell("EP", str(ep)),)}))
    return band


def test_a_deed_of_several_is_a_roll_for_each_under_their_own_cap_and_one_for_the_item():
    band = Band("ABC", zhoosha=1)
    bow = band.item("bow")
    band.end_run()
    band.tell("B")
    a, b, c, item = band.gm.run(JotDeed(band["A"], "held the ford", True, bow, 1, (band["B"], band["C"]))).events
    assert (item.item, item.character) == (bow, band["A"])
    for each in (a, c):
        band.gm.run(TellDeed(1, each.deed, dice=HIT))
    with pytest.raises(Refused, match="push"):
        band.gm.run(TellDeed(1, b.deed, dice=HIT))
    assert list(map(band.ep, "ABC")) == [1, 1, 1]


def test_an_ork_is_taken_out_of_a_shared_deed_and_the_others_keep_their_rolls():
    band = Band("ABC")
    band.end_run()
    jotted = band.gm.run(JotDeed(band["A"], "held the ford", run=1, others=(band["B"], band["C"], band["A"])))
    band.gm.run(TellDeed(1, jotted.events[2].deed, dice=HIT))
    made = as_made(band.gm.campaign.history, jotted.record.n)
    band.gm.run(Correct(jotted.record.n, replace(made, others=(band["C"],))))
    assert [each.character for each in band.book.tales[1].deeds.values()] == [band["A"], band["C"]]
    assert list(map(band.ep, "ABC")) == [0, 0, 1]


def test_zhoosha_rises_a_point_for_the_typed_price_with_approval():
    band = with_ep()
    outcome = run(band.gm, Spend((Zhoosha(8),), band["T"]), YES)
    assert (band.sheet("T").zhoosha, band.ep("T"), reopened(band.gm).state) == (3, 12, band.gm.state)
    run(band.gm, Correct(outcome.record.n, Spend((Zhoosha(5),), band["T"])), YES)
    assert (band.sheet("T").zhoosha, band.ep("T")) == (3, 15)
    with pytest.raises(Asked, match="already risen"):
        band.gm.run(Spend((Zhoosha(1),), band["T"]))
    band.gm.run(Undo())
    band.gm.run(Undo())
    assert (band.sheet("T").zhoosha, band.ep("T")) == (2, 20)


@pytest.mark.parametrize(("who", "price", "cause"), [("A", 1, "no Tala"), ("T", 21, "1 more"), ("T", -1, "price")])
def test_an_impossible_rise_is_refused(who, price, cause):
    band = with_ep()
    with pytest.raises(Refused, match=cause):
        band.gm.run(Spend((Zhoosha(price),), band[who]))


def test_a_players_rise_waits_for_the_gm():
    band = with_ep()
    with pytest.raises(Queued):
        player(band.gm, band["T"]).run(Spend((Zhoosha(0),), band["T"]))
    assert band.sheet("T").zhoosha == 2
