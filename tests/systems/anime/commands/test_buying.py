import pytest

from tests.helpers import run
from tests.systems.anime.table import hero, sheet, trait
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import EditCharacter
from xptui.core.question import Asked, Changed
from xptui.core.sheet_form import Cell
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.pending import Cancel, MarkEarned, pending
from xptui.systems.anime.commands.price_list import Reprice, RestoreRow, WriteRow
from xptui.systems.anime.commands.spending import SetGoal, Spend
from xptui.systems.anime.state import Anime, Goal


def buy(gm, character, item, quantity=1, on="", **more):
    """Gives the exp that it cost."""
    before = sheet(gm, character).exp
    gm.run(Buy(character, (Order(item, quantity, on and trait(gm, character, on).id, **more),)))
    return before - sheet(gm, character).exp


def test_a_purchase_raises_the_max_and_training_the_current_value(gm):
    mira = hero(gm)
    assert buy(gm, mira, "attribute", 5, "Strength") == 100
    assert str(sheet(gm, mira).strength) == "60/65"
    assert gm.run(MarkEarned(mira, "strength", 2, days=6)).record.summary.endswith("2 points of Strength in 6 days")
    assert str(sheet(gm, mira).strength) == "62/65"
    with pytest.raises(Refused, match="3 untrained points remain"):
        gm.run(MarkEarned(mira, "strength", 4))


@pytest.mark.parametrize(
    ("item", "quantity", "on", "name", "exp", "value_text", "activity"),
    [
        ("attribute", 1, "Logic", "", 20, "48/49", "think or meditate alone"),
        ("attribute", 1, "Strength", "", 20, "60/61", "work out"),
        ("skill", 3, "Kendo", "", 30, "58/61", "train"),
        ("skill", 3, "", "Sewing", 30, "0/3", "train"),
        ("sf", 6, "Wind Cutter", "", 300, "4/10", "train"),
        ("sf", 6, "", "Wind Cutter", 300, "4/10", "train"),
        ("sf", 6, "", "Comet Kick", 600, "0/6", "train"),
        ("spell", 1, "", "Mend", 100, "to learn", "study and experiment"),
        ("force-power", 1, "", "Push", 100, "to learn", "study and experiment"),
        ("minor-ability", 1, "", "Whistle", 100, "to learn", "train"),
        ("power-1", 1, "", "Flight", 250, "none → L1", "solo quest"),
        ("power-2", 1, "", "Power 1", 500, "L1 → L2", "solo quest"),
        ("power-3", 1, "", "Flight", 1500, "none → L3", "solo quest"),
        ("remove", 1, "Curse 1", "", 250, "L1 → gone", "solo quest"),
        ("remove", 1, "Curse 3", "", 1500, "L3 → gone", "solo quest"),
    ],
)
def test_a_purchase_is_pending_until_earned_or_cancelled(gm, item, quantity, on, name, exp, value_text, activity):
    mira = hero(gm)
    before = sheet(gm, mira).everything()
    assert buy(gm, mira, item, quantity, on, name=name) == exp
    ((_, waiting),) = pending(gm.state)
    assert (waiting.name, waiting.value_text, waiting.activity) == (on or name, value_text, activity)
    gm.run(Cancel(mira, waiting.id))
    assert (sheet(gm, mira).everything(), sheet(gm, mira).exp, sheet(gm, mira).spent_for_good) == (before, 2000, 0)
    gm.run(Undo())
    gm.run(MarkEarned(mira, waiting.id))
    assert (pending(gm.state), sheet(gm, mira).spent_for_good) == ([], exp)


def test_max_mp_takes_effect_at_once(gm):
    mira = hero(gm)
    assert buy(gm, mira, "max-mp", 4) == 80
    assert (str(sheet(gm, mira).mp), pending(gm.state)) == ("14", [])


def test_a_new_move_costs_the_new_price_until_some_of_it_is_trained(gm):
    mira = hero(gm)
    assert [buy(gm, mira, "sf", name="Kick"), buy(gm, mira, "sf", on="Kick")] == [100, 100]
    gm.run(MarkEarned(mira, trait(gm, mira, "Kick").id, 1))
    assert buy(gm, mira, "sf", on="Kick") == 50


def test_a_bad_thing_stays_until_its_quest_is_done(gm):
    mira = hero(gm, 499)
    with pytest.raises(Refused, match="500 exp, 1 more"):
        buy(gm, mira, "remove", on="Curse 2")
    gm.run(AwardExp((mira,), 1, reason="Pity"))
    buy(gm, mira, "remove", on="Curse 2")
    assert (sheet(gm, mira).exp, trait(gm, mira, "Curse 2").level) == (0, 2)
    gm.run(MarkEarned(mira, trait(gm, mira, "Curse 2").id))
    assert trait(gm, mira, "Curse 2") is None


def test_a_power_is_of_use_only_after_its_quest(gm):
    mira = hero(gm)
    buy(gm, mira, "power-2", name="Flight")
    double = Spend(mira, "double", 1, trait(gm, mira, "Flight").id)
    with pytest.raises(Refused, match="no such super power"):
        gm.run(double)
    quest = gm.run(MarkEarned(mira, double.target)).record.n
    assert gm.run(double).record.summary == "Mira spent 50 exp in play: Double Flight for 1 round"
    with pytest.raises(Asked, match="Double Flight"):
        gm.run(Undo(quest))


@pytest.mark.parametrize(
    ("order", "problem"),
    [
        (Order("attribute", 100, "strength"), "2,020 exp, 20 more"),
        (Order("attribute", 0, "strength"), "not 0"),
        (Order("attribute", 1, "luck"), "no Luck on the sheet"),
        (Order("spell"), "Type a name for the spell"),
        (Order("spell", name="spark"), "already has Spark"),
        (Order("spell", 2, name="Mend"), "bought once"),
        (Order("skill", name="strength"), "is a stat"),
        (Order("power-1", name="Power 2"), "already has Power 2"),
        (Order("custom", name="Control of Fire"), "price of a point"),
        (Order("stall"), "not in the catalogue"),
    ],
)
def test_a_cart_is_bought_whole_or_not_at_all(gm, order, problem):
    mira = hero(gm)
    before = gm.state
    with pytest.raises(Refused, match=problem):
        gm.run(Buy(mira, (Order("max-mp"), order)))
    assert gm.state is before


def test_a_price_changed_under_an_open_cart_asks_again(gm):
    cart = Buy(hero(gm), (Order("attribute", 5, "strength"),))
    attempt = gm.attempt(cart, shown=gm.preview(cart))
    gm.run(Reprice("attribute", 25))
    with pytest.raises(Changed):
        gm.run(attempt)


def test_a_refund_is_the_price_that_was_paid(gm):
    mira = hero(gm, 1000, Strength="60/62")
    buy(gm, mira, "attribute", 2, "Strength")
    gm.run(Reprice("attribute", 30))
    assert buy(gm, mira, "attribute", 2, "Strength") == 60
    gm.run(RestoreRow("attribute"))
    gm.run(Cancel(mira, "strength", 3))
    assert (sheet(gm, mira).exp, str(sheet(gm, mira).strength)) == (980, "60/63")
    assert "refund nothing" in gm.run(Cancel(mira, "strength")).remarks[0]
    assert (sheet(gm, mira).exp, Anime.of(gm.state).rows) == (1000, {})


def test_undoing_a_purchase_takes_its_training_with_it(gm):
    mira = hero(gm)
    before = gm.state
    buy(gm, mira, "attribute", 5, "Strength")
    bought = len(gm.ledger)
    gm.run(MarkEarned(mira, "strength", 2))
    after = gm.state
    run(gm, Undo(bought), "Undo that too")
    assert gm.state == before
    gm.run(Redo())
    assert gm.state == after


def test_rows_of_the_campaigns_own(gm):
    mira = hero(gm, 100)
    gm.run(WriteRow(None, "award", "Brought snacks", 3, 6))
    gm.run(WriteRow(None, "in play", "Slow motion", 15, unit="round"))
    gm.run(WriteRow(None, "for good", "Fame", 7, activity="at once"))
    snacks, slow, fame = Anime.of(gm.state).rows
    gm.run(AwardExp((mira,), 4, snacks))
    gm.run(Spend(mira, slow, 2))
    assert [buy(gm, mira, fame, 2), buy(gm, mira, fame, on="Fame")] == [14, 7]
    gm.run(RestoreRow(slow))
    assert (sheet(gm, mira).exp, trait(gm, mira, "Fame").value_text) == (53, "3")
    for command, problem in (
        (WriteRow(None, "award", "fame", 1), "already a row"),
        (WriteRow(None, "award", "Other", 5, 4), "top of the range"),
        (Reprice("stall", 0), "A price is from 1"),
        (Spend(mira, slow), "not in the catalogue"),
    ):
        with pytest.raises(Refused, match=problem):
            gm.run(command)


def test_control_of_element_is_a_custom_purchase(gm):
    mira = hero(gm)
    assert buy(gm, mira, "custom", 2, name="Control of Fire", price=75) == 150
    assert trait(gm, mira, "Control of Fire").activity == "study and experiment"


def test_buying_what_was_saved_for_ends_the_goal(gm):
    mira = hero(gm)
    gm.run(SetGoal(mira, Goal(500, "flight")))
    buy(gm, mira, "max-mp")
    assert sheet(gm, mira).goal
    buy(gm, mira, "power-2", name="Flight")
    assert sheet(gm, mira).goal is None


def test_what_is_paid_for_follows_a_rename_and_is_not_erased(gm):
    mira = hero(gm)
    buy(gm, mira, "skill", 3, "Kendo")
    id = trait(gm, mira, "Kendo").id
    with pytest.raises(Refused, match="30 exp paid and pending"):
        gm.run(EditCharacter(mira, sheets={"anime": (Cell("Kendo", id=id),)}))
    gm.run(EditCharacter(mira, sheets={"anime": (Cell("Iaido", "58/61 (3 bought at 10)", id=id),)}))
    assert gm.ledger.record(len(gm.ledger) - 1).summary == "Mira bought +3 Iaido for 30 exp"
