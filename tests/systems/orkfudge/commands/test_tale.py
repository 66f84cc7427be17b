from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import add, reopened, run
from tests.systems.orkfudge.helpers import HIT, MISS, Band
from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.house_rules import ChangeRules
from xptui.core.journal.undo import Redo, Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked
from xptui.core.seat import Seat
from xptui.systems.orkfudge.commands.deeds import AmendDeed, JotDeed, StrikeDeed
from xptui.systems.orkfudge.commands.items import RemoveItem
from xptui.systems.orkfudge.commands.orkums import SpendTrouble, TradeBonus
from xptui.systems.orkfudge.commands.spending import Raise, Spend
from xptui.systems.orkfudge.commands.telling import ChooseTeller, CloseTale, TellDeed, VetoDeed
from xptui.systems.orkfudge.events.purchases import Bought
from xptui.systems.orkfudge.events.tale import DeedTold
from xptui.systems.orkfudge.state import OrkFudge, tellers


@pytest.fixture
def band():
    band = Band()
    band.end_run()
    return band


@pytest.mark.parametrize(
    ("zhoosha", "orks", "absent", "script", "ep", "trouble", "refused"),
    [
        (2, "ABC", "", "A+ A+ B+ B- C+ C+", "A2 B1 C2 T1", "", []),
        (2, "ABC", "", "A+ A+ B+", "A2 B1 T0", "", []),
        (2, "ABC", "C", "A+ A+ B+ C+", "A2 B1 T1", "", [3]),
        (2, "AB", "", "A+ A+ A+ B+", "A3 B1 T1", "", []),
        (2, "AB", "", "A+ A+ A- A+ B+", "A2 B1 T1", "T1 A1", [3]),
        (3, "AB", "", "Av- A+ B+", "B1", "T1 A1", [1]),
        (1, "AB", "", "A+ A- B+ B-", "A1 B1 T1", "T2 A1 B1", []),
    ],
)
def test_the_worked_tales(zhoosha, orks, absent, script, ep, trouble, refused):
    band, failed = Band(orks, zhoosha), []
    band.end_run(absent)
    for place, word in enumerate(script.split()):
        deed = band.jot(word[0])
        if "v" in word:
            band.gm.run(VetoDeed(1, deed))
        try:
            band.gm.run(TellDeed(1, deed, dice=HIT if "+" in word else MISS, push=True))
        except Refused:
            failed.append(place)
    band.gm.run(CloseTale(1))

    def counts(words):
        return dict.fromkeys(f"T{orks}", 0) | {word[0]: int(word[1]) for word in words.split()}

    assert {name: band.ep(name) for name in f"T{orks}"} == counts(ep)
    assert {name: band.sheet(name).trouble for name in f"T{orks}"} == counts(trouble)
    assert failed == refused


def test_traded_bonus_points_do_not_raise_the_share():
    band = Band(Trouble=1)
    band.end_run()
    for name in "ABB":
        band.tell(name)
    band.gm.run(SpendTrouble(band["A"], 1, 3))
    band.gm.run(TradeBonus(band["A"], 3))
    band.gm.run(CloseTale(1))
    assert [band.ep(name) for name in "ABT"] == [4, 2, 1]
    assert (band.sheet("A").trouble, band.sheet("A").bonus) == (0, 0)


def test_a_push_is_never_made_unasked(band):
    band.tell("A", MISS)
    band.tell("A", MISS)
    with pytest.raises(Refused, match="2 rolls that Zhoosha allows"):
        band.tell("A")


def test_an_accepted_veto_uses_no_attempt(band):
    band.gm.run(VetoDeed(1, band.jot("A")))
    band.tell("A")
    band.tell("A")
    assert band.ep("A") == 2


def test_the_teller_does_not_roll_for_themself(band):
    with pytest.raises(Refused, match="T is the teller"):
        band.tell("T", push=True)


def test_a_deed_is_told_once_and_a_share_paid_once(band):
    deed = band.jot("A")
    band.gm.run(TellDeed(1, deed))
    with pytest.raises(Refused, match="has been told"):
        band.gm.run(TellDeed(1, deed))
    band.gm.run(CloseTale(1))
    for command in (CloseTale(1), JotDeed(band["A"], "one more", run=1)):
        with pytest.raises(Refused, match="is over"):
            band.gm.run(command)


def test_a_tale_waits_for_the_end_of_its_run():
    band = Band()
    with pytest.raises(Refused, match="still being played"):
        band.tell("A")


def test_a_late_tale_keeps_the_attendance_of_its_own_run():
    band = Band()
    a, b = band.jot("A"), band.jot("B")
    band.end_run(absent="B")
    band.end_run(absent="A")
    band.end_run()
    gm = reopened(band.gm)
    gm.run(TellDeed(1, a, dice=HIT))
    with pytest.raises(Refused, match="B was not played in run 1"):
        gm.run(TellDeed(1, b, push=True))


def test_tellers_are_proposed_in_order_and_passing_one_over_needs_a_reason():
    band = Band()
    npc = add(band.gm, "N", npc=True, orkfudge={"Zhoosha": 5, "Tell Stories (Cunning)": "Superb"})
    away = add(band.gm, "U", orkfudge={"Zhoosha": 3, "Tell Stories (Cunning)": "Great"})
    add(band.gm, "H", npc=True, hidden=True, orkfudge={"Zhoosha": 9})
    band.end_run(absent="U")
    found = tellers.candidates(band.gm.state, band.book.tale(band.gm.state, 1))
    assert [each.id for each in found] == [band["T"], away, npc]
    with pytest.raises(Asked, match="first claim"):
        band.gm.run(ChooseTeller(1, npc))
    run(band.gm, ChooseTeller(1, npc), "T has lost her voice")
    for name in "TAB":
        band.tell(name)
    band.gm.run(CloseTale(1))
    assert [band.ep(name) for name in "TABN"] == [1, 1, 1, 0]


def test_a_teller_who_was_not_there_witnessed_nothing_and_still_has_a_share():
    band = Band()
    band.end_run(absent="T")
    band.tell("A", "-1", witnessed=True)
    assert band.ep("A") == 0
    band.tell("A")
    band.tell("B")
    band.gm.run(CloseTale(1))
    assert band.ep("T") == 1


def test_the_margin_is_earned_under_that_house_rule(band):
    band.gm.run(ChangeRules({"orkfudge.success": "1 + margin"}))
    band.tell("A", "++00", witnessed=False)
    assert band.ep("A") == 3


def test_a_fallen_orks_deed_still_earns_for_the_player(band):
    band.gm.run(EditCharacter(band["A"], Details(retired=True)))
    band.tell("A")
    add(band.gm, "Heir", player="player a")
    assert band.ep("Heir") == 1


def test_a_deed_can_be_amended_or_struck_until_it_is_told(band):
    deed = band.jot("A")
    band.gm.run(AmendDeed(1, deed, band["B"], "swam", False))
    assert (band.book.tales[1].deed(deed).character, band.book.tales[1].deed(deed).what) == (band["B"], "swam")
    band.gm.run(StrikeDeed(1, deed))
    assert not band.book.tales
    with pytest.raises(Refused, match="has been told"):
        band.gm.run(StrikeDeed(1, band.tell("A").events[-1].deed))


def test_a_household_spear_wakes_on_its_first_point(band):
    spear = band.item("Frostbiter", spear=True)
    band.tell_item(spear, MISS)
    assert not band.book.item(spear).awake
    first = band.tell_item(spear, what="slew the boar").record.n
    item = band.book.item(spear)
    assert (item.fana, item.gifts, item.tales) == (0, ("Armour Piercing",), ((1, "slew the boar"),))
    assert [(each.name, each.level) for each in item.traits.values()] == [("Damage bonus", -2)]
    band.tell_item(spear)
    assert (band.book.item(spear).fana, band.book.item(spear).gifts) == (1, ("Armour Piercing",))
    with pytest.raises(Asked, match="1 later entry depends"):
        band.gm.run(Undo(first))


def test_items_are_outside_the_cap_and_the_share_and_are_never_pushed(band):
    bow = band.item("a bow")
    for _ in range(3):
        band.tell_item(bow)
    band.tell("B")
    vetoed = band.jot("A", item=bow)
    band.gm.run(VetoDeed(1, vetoed))
    with pytest.raises(Refused, match="cannot be pushed"):
        band.gm.run(TellDeed(1, vetoed, push=True))
    with pytest.raises(Refused, match="is in the tale"):
        band.gm.run(RemoveItem(bow))
    band.gm.run(CloseTale(1))
    assert (band.book.item(bow).fana, band.ep("A"), band.ep("T")) == (3, 0, 0)


def test_undoing_a_tale_restores_every_field_and_redo_gives_the_same_dice(band):
    spear = band.item("Frostbiter", spear=True)
    deeds = [band.jot(name) for name in "AAAB"] + [band.jot("A", item=spear)]
    states = [band.gm.state]
    for command in (*(TellDeed(1, each, dice=MISS, push=True) for each in deeds[:3]), TellDeed(1, deeds[3])):
        states.append(band.gm.run(command).after)
    states += [run(band.gm, TellDeed(1, deeds[4], dice=HIT), "Yes").after, band.gm.run(CloseTale(1)).after]
    for state in reversed(states[:-1]):
        assert band.gm.run(Undo()).after == state
    for state in states[1:]:
        assert band.gm.run(Redo()).after == state


def test_undo_names_the_push_and_the_share_that_rest_on_a_roll(band):
    band.tell("B")
    first = band.tell("A").record.n
    band.tell("A")
    band.tell("A", MISS, push=True)
    band.gm.run(CloseTale(1))
    run(band.gm, Undo(first), "Undo them too")
    assert (band.ep("A"), band.ep("T"), band.sheet("T").trouble) == (1, 0, 0)


def test_the_table_hears_what_is_told_and_nothing_that_is_only_jotted(band):
    band.jot("B", "a secret")
    band.gm.run(TellDeed(1, band.jot("A", "held the ford"), dice="+-0+"))
    table = Seat(band.gm.campaign, Actor("table", "Table"))
    lines = [str(said) for n in table.ledger.find() for said in table.ledger.record(n).lines]
    assert lines[:2] == ["T tells the tale of run 1", "A “held the ford”: [+ − 0 +] Great against Fair → +1 EP"]
    assert "secret" not in repr((lines, table.state))
    seen = OrkFudge.of(table.state)
    assert (seen.tales[1].tally(band["A"]).gain, seen.orkums[seen.sheet(band["A"]).orkum].ep) == (1, 1)


MOVES = st.tuples(st.sampled_from(["tell", "item", "veto", "buy", "feed", "close", "undo", "redo"]), st.integers(0, 99))


@given(st.lists(MOVES, max_size=25))
def test_fana_is_conserved_and_an_items_never_reaches_an_ork(moves):
    band = Band()
    gm, items = band.gm, [band.item("spear", spear=True), band.item("bow", "B")]
    gm.run(ChangeRules({"orkfudge.success": "1 + margin"}))
    start = band.end_run().record.n

    def agree(command):
        attempt = gm.attempt(command)
        while True:
            try:
                return gm.run(attempt)
            except Asked as asked:
                attempt = attempt.answered(asked.question, (*asked.question.choices, "why not")[0])

    for move, n in moves:
        name, item, tale = "AB"[n % 2], items[n % 2], gm.state.run - 1
        with suppress(Refused):
            if move in ("tell", "item", "veto"):
                deed = band.jot(name, run=tale, item=item if move == "item" else None)
                if move == "veto":
                    agree(VetoDeed(tale, deed))
                agree(TellDeed(tale, deed, push=True))
            elif move in ("buy", "feed"):
                order = (Raise(name=f"Trait {n % 3}", virtue=0),)
                agree(Spend(order, band[name]) if move == "buy" else Spend(order, item=item))
            elif move == "close":
                agree(CloseTale(tale))
                band.end_run()
            elif len(gm.ledger) > start:
                agree((Undo if move == "undo" else Redo)(start + 1 + n % (len(gm.ledger) - start)))

    standing = [e for n in gm.ledger.find() if not gm.ledger.is_undone(n) for e in gm.ledger.events(n)]

    def net(item):
        earned = sum(e.telling.gain for e in standing if isinstance(e, DeedTold) and e.item == item)
        return earned - sum(e.cost for e in standing if isinstance(e, Bought) and e.item == item)

    shares = sum(getattr(event, "ep", 0) for event in standing)
    assert sum(each.ep for each in band.book.orkums.values()) == net(None) + shares
    assert all(each.ep >= 0 for each in band.book.orkums.values())
    for item in band.book.items.values():
        assert 0 <= item.fana == net(item.id) - item.awake
    assert reopened(gm).state == gm.state
