import pytest

from tests.helpers import add
from tests.systems.anime.table import hero, player, sheet, trait
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.calendar import EndRun
from xptui.core.journal.undo import Undo
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.pending import Cancel, MarkEarned
from xptui.systems.anime.commands.price_list import Reprice
from xptui.systems.anime.commands.spending import EndEffects, SetGoal, SetHp, Spend
from xptui.systems.anime.state import Goal, Sheet


@pytest.mark.parametrize(
    ("item", "quantity", "target", "exp"),
    [
        *(("own-roll", by, "", exp) for by, exp in ((1, 1), (2, 1), (3, 2), (10, 5), (11, 6))),
        ("other-roll", 11, "", 11),
        ("own-damage", 7, "", 14),
        ("other-damage", 7, "", 35),
        ("stall", 3, "", 30),
        ("suspend", 2, "", 40),
        *(("neutralize", 3, f"Curse {level}", exp) for level, exp in ((1, 30), (2, 60), (3, 180))),
        *(("double", 2, f"Power {level}", exp) for level, exp in ((1, 50), (2, 100), (3, 300))),
        ("overreach", 1, "", 25),
        ("borrow", 1, "", 50),
    ],
)
def test_what_a_spend_costs(gm, item, quantity, target, exp):
    mira = hero(gm, 1000)
    gm.run(Spend(mira, item, quantity, target and trait(gm, mira, target).id))
    assert (sheet(gm, mira).exp, sheet(gm, mira).spent_in_play) == (1000 - exp, exp)


def test_temporary_points_change_no_max(gm):
    mira = hero(gm, 17)
    gm.run(Spend(mira, "smp", 12))
    gm.run(Spend(mira, "temporary-mp", 5))
    assert (sheet(gm, mira).exp, sheet(gm, mira).mp.max) == (0, 10)
    assert [(each.item, each.quantity) for each in sheet(gm, mira).effects] == [("temporary-mp", 5), ("smp", 12)]


def test_reminders(gm):
    mira = hero(gm)
    assert "Conservation of Firepower" in gm.run(Spend(mira, "stall")).remarks[0]
    assert "unconscious" in gm.run(Spend(mira, "overreach")).remarks[0]
    assert gm.run(Spend(mira, "borrow")).remarks == ()


def test_each_round_on_ones_feet_is_priced_from_the_hp_of_the_moment(gm):
    mira = hero(gm, 65)
    gm.run(Spend(mira, "conscious", hp="=-1"))
    gm.run(Spend(mira, "conscious"))
    gm.run(SetHp(mira, "=-31"))
    gm.run(Spend(mira, "conscious"))
    (effect,) = sheet(gm, mira).effects
    assert (effect.quantity, effect.paid, sheet(gm, mira).exp) == (3, 50, 15)
    gm.run(Undo())
    assert sheet(gm, mira).effects[0].quantity == 2


@pytest.mark.parametrize("end", [EndEffects, lambda id: EndRun(1, (id,))])
def test_effects_end(gm, end):
    mira = hero(gm)
    gm.run(Spend(mira, "stall"))
    gm.run(end(mira))
    assert sheet(gm, mira).under_way(gm.state.run) == []


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (("stall", 3), "30 exp, 5 more than the 25"),
        (("own-roll", 0), "from 1 to 9,999, not 0"),
        (("own-roll", -4), "not -4"),
        (("own-roll", 10**30), "from 1 to 9,999"),
        (("double",), "no super power on the sheet"),
        (("neutralize", 1, "9.9"), "no such Bad Thing"),
        (("attribute",), "not in the catalogue"),
        (("conscious", 1, "", "0"), "At 0 HP that costs nothing"),
        (("alive", 1, "", "=-30"), "needed below -30"),
        (("conscious", 9, "", "=-3"), "90 exp"),
        (("conscious", 1, "", "ouch"), "whole number"),
        (("conscious", 1, "", "-3/99"), "Max HP is changed on the roster"),
    ],
)
def test_a_bad_spend_charges_nothing(gm, given, problem):
    tobin = add(gm, "Tobin", anime={"Exp": 25, "HP": 30})
    before = gm.state
    with pytest.raises(Refused, match=problem):
        gm.run(Spend(tobin, *given))
    assert gm.state is before


def test_staying_up_needs_hp_on_the_sheet(gm):
    tobin = add(gm, "Tobin", anime={"Exp": 25})
    with pytest.raises(Refused, match="current/max"):
        gm.run(Spend(tobin, "conscious", hp="-3"))
    gm.run(Spend(tobin, "conscious", hp="-3/20"))
    assert (str(sheet(gm, tobin).hp), sheet(gm, tobin).exp) == ("-3/20", 15)


def test_a_player_shops_for_their_own_character_alone(gm):
    mira, tobin = hero(gm), hero(gm, name="Tobin")
    ann = player(gm, mira)
    ann.run(Spend(mira, "own-roll", 9))
    ann.run(Buy(mira, (Order("attribute", 1, "strength"),)))
    ann.run(SetGoal(mira, Goal(500, "Flight")))
    assert sheet(ann, mira).exp == 1975
    for command in (
        Spend(tobin, "stall"),
        Buy(tobin, (Order("max-mp"),)),
        SetGoal(tobin, Goal(5)),
        SetHp(tobin, "1"),
        AwardExp((mira,), 2, "silly"),
        MarkEarned(mira, "strength"),
        Cancel(mira, "strength"),
        Reprice("stall", 1),
    ):
        with pytest.raises(Refused, match="Only the GM"):
            ann.run(command)
    for command in (SetHp(mira, "-1"), Buy(mira, (Order("custom", name="Control of Fire", price=1),))):
        with pytest.raises(Queued):
            ann.run(command)
    assert Spend.spends
    assert Buy.spends


def test_the_table_sees_balances_and_no_more(gm):
    mira, spy = hero(gm, 40), add(gm, "Spy", npc=True, hidden=True, anime={"Exp": 9})
    gm.run(AwardExp((mira, spy), 2, "silly"))
    table = Seat(gm.campaign, Actor("table", "TV"))
    assert table.state.system_states["anime"].sheets == {mira: Sheet(exp=42, trail=(40, 42))}
    assert table.ledger.record(len(gm.ledger)).summary == "Mira earned 2 exp: Something suitably silly"
