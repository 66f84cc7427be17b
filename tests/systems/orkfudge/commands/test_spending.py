import pytest

from tests.helpers import add, run
from tests.systems.orkfudge.helpers import Band
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.undo import Undo
from xptui.core.question import YES, Asked, Changed
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Gift, Raise, Spend
from xptui.systems.orkfudge.state import OrkFudge

SPEAR, PROWESS = Raise(name="Spear"), Raise(name="Prowess")


@pytest.fixture
def band():
    return Band(EP=30)


def buy(band, *orders, answers=()):
    return run(band.gm, Spend(orders, band["A"]), *answers)


@pytest.mark.parametrize(("orders", "cost", "advised"), [((PROWESS, SPEAR), 8, False), ((SPEAR, PROWESS), 10, True)])
def test_the_virtue_first_is_cheaper(band, orders, cost, advised):
    advice = Spend(orders, band["A"]).quote(band.gm.state).advice()
    buy(band, *orders)
    assert band.ep("A") == 30 - cost
    assert any("8 for both, against 10" in each for each in advice) == advised


def test_a_price_that_rested_on_a_virtue_is_undone_with_it(band):
    before, virtue = band.gm.state, buy(band, PROWESS).record.n
    buy(band, SPEAR)
    assert run(band.gm, Undo(virtue), "Undo that too").after == before


def test_a_new_skill_starts_at_poor_and_needs_a_virtue(band):
    with pytest.raises(Refused, match="Tie Skiing to a Virtue: Courage"):
        buy(band, Raise(name="Skiing"))
    assert str(buy(band, Raise(name="Skiing", virtue=2)).record.lines[0]) == "A raised Skiing to Mediocre, for 1 EP"


def test_a_trait_rises_once_a_run(band):
    buy(band, SPEAR)
    with pytest.raises(Asked, match="already risen in this run"):
        buy(band, SPEAR)
    band.end_run()
    buy(band, SPEAR)
    assert band.ep("A") == 30 - 4 - 6


def test_or_once_a_purchase(band):
    band.gm.run(ChangeRules({"orkfudge.one_step": "per purchase"}))
    with pytest.raises(Asked, match="one level at a time"):
        buy(band, SPEAR, SPEAR)
    buy(band, SPEAR)
    buy(band, SPEAR)
    assert band.ep("A") == 20


def test_legendary_and_gifts_wait_for_the_gm():
    band = Band(EP=30, Prowess="Superb", **{"Spear (Prowess)": "Superb"})
    with pytest.raises(Asked) as asked:
        buy(band, SPEAR, Gift("Night Sight", 7))
    assert (asked.value.question.kind, len(asked.value.question.details)) == ("approval", 2)
    buy(band, SPEAR, Gift("Night Sight", 7), answers=[YES])
    assert (band.ep("A"), band.sheet("A").gifts) == (5, ("Night Sight",))


def test_a_cart_that_costs_too_much_buys_nothing(band):
    with pytest.raises(Refused, match="costs 34 EP, 4 more than there is"):
        buy(band, SPEAR, Gift("Wings", 30))
    assert band.ep("A") == 30


def test_a_price_that_changed_since_the_preview_is_not_charged(band):
    command = Spend((SPEAR,), band["A"])
    shown = band.gm.preview(command)
    buy(band, PROWESS)
    with pytest.raises(Changed):
        band.gm.run(band.gm.attempt(command, shown))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Gift("Armour Piercing"), "only a Household Spear"),
        (Gift("armor-piercing"), "only a Household Spear"),
        (Raise(name="Armour Piercing"), "only a Household Spear"),
        (Gift("Glows", 5), "6 or more, not 5"),
    ],
)
def test_what_a_bow_may_not_have(band, order, cause):
    with pytest.raises(Refused, match=cause):
        band.gm.run(Spend((order,), item=band.item("a bow", fana=9)))


def test_an_items_trait_starts_at_terrible_with_a_condition_and_its_own_fana(band):
    bow = band.item("a bow", fana=1)
    with pytest.raises(Asked, match="limiting condition"):
        band.gm.run(Spend((Raise(name="Hunting"),), item=bow))
    band.gm.run(Spend((Raise(name="Hunting", condition="only reindeer"),), item=bow))
    trait = band.book.item(bow).trait_named("hunting")
    assert (trait.level, trait.condition, band.book.item(bow).fana, band.ep("A")) == (-2, "only reindeer", 0, 30)
    with pytest.raises(Refused, match="costs 1 Fana"):
        band.gm.run(Spend((Raise(trait.id),), item=bow))


def test_trouble_and_bonus_points_do_not_go_below_zero():
    band = Band(Trouble=1, Bonus=2)
    for command in (SpendTrouble(band["A"], 2, 1), SpendTrouble(band["T"], 1, 1), TradeBonus(band["A"], 3)):
        with pytest.raises(Refused, match=r"Trouble|bonus points"):
            band.gm.run(command)


def test_a_player_spends_on_their_own_orkum_alone(band):
    cousin = add(band.gm, "Cousin", player="Player A", orkfudge={"Bonus": 1})
    secret = add(band.gm, "Secret", player="Player A", npc=True, hidden=True, orkfudge={"Bonus": 1})
    mine, theirs = band.item("a bow", fana=1), band.item("an axe", "B", fana=1)
    player = Seat(band.gm.campaign, Actor("player", "Ann", band["A"]))
    player.run(Spend((PROWESS,), cousin))
    player.run(TradeBonus(cousin, 1))
    player.run(Spend((Raise(name="Hunting", condition="only elk"),), item=mine))
    assert band.ep("A") == 25
    for command in (
        Spend((SPEAR,), band["B"]),
        Spend((PROWESS,), secret),
        Spend((SPEAR,), band["A"], theirs),
        TradeBonus(band["B"], 1),
        SpendTrouble(band["A"], 1, 9),
    ):
        assert not player.may(command)
    with pytest.raises(Queued):
        player.run(Spend((Gift("Wings"),), band["A"]))
    seen = OrkFudge.of(player.state)
    assert (seen.orkums[seen.sheet(band["A"]).orkum].ep, seen.sheet(band["B"]).traits) == (25, {})
    assert (seen.item(theirs).fana, secret in seen.sheets) == (0, False)
