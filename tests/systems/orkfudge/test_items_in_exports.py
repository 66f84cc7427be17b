import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exchange.rosters import bring_in
from tests.helpers import begin, reopened, run
from tests.systems.orkfudge.helpers import Band
from xptui.common.refusal import Refused
from xptui.core.question import YES
from xptui.core.registry import SYSTEMS
from xptui.exchange.old_sheets import remember_export, undoing_play
from xptui.exchange.party_import import PartyFile
from xptui.exchange.party_table import party_csv
from xptui.exchange.party_xlsx import party_xlsx
from xptui.exchange.sheets_html import sheets_html
from xptui.exchange.sheets_md import sheets_md
from xptui.systems.orkfudge.commands.spending import Gift, Raise, Spend
from xptui.systems.orkfudge.state import Item, OrkFudge, Trait
from xptui.systems.orkfudge.state.item_cell import read_items, show_items


def armed():
    band = Band()
    band.item("Frostbiter", spear=True, fana=3)
    band.item("Sleeper", "B", spear=True)
    bow = band.item("=the bow; old", fana=9)
    run(band.gm, Spend((Raise(name="Hunting", condition="elk (grown)"), Gift("True Aim")), item=bow), YES)
    return band


def csv_of(state):
    return "".join(party_csv(state, "orkfudge")).encode()


def imported(gm, data):
    return gm.run(PartyFile(data, gm.state).read("orkfudge").command)


@pytest.mark.parametrize("export", [csv_of, lambda state: party_xlsx(state, ["orkfudge"])])
def test_items_come_back_from_an_export_and_a_second_import_changes_nothing(export):
    band, gm = armed(), begin("orkfudge")
    imported(gm, export(band.gm.state))
    assert show_items(OrkFudge.of(reopened(gm).state).items.values()) == (
        "Frostbiter; 2 Fana; Household Spear; gift Armour Piercing; Damage bonus: Poor (on damage, not on attack) | "
        "=the bow\\; old; 2 Fana; gift True Aim; Hunting: Poor (elk (grown)) | Sleeper; 0 Fana; Household Spear, asleep"
    )
    assert csv_of(gm.state) == csv_of(band.gm.state)
    assert imported(band.gm, export(band.gm.state)).record is None


def test_an_old_export_does_not_take_back_the_fana_earned_since():
    band = armed()
    old = PartyFile(csv_of(band.gm.state), band.gm.state).read("orkfudge").command
    remember_export(band.gm, band.gm.state, ["orkfudge"])
    band.end_run()
    band.tell_item(band.book.held_by(band["A"])[0].id)
    assert [each.given.name for each in undoing_play(band.gm, "orkfudge", old)] == ["Fana items"]


def test_every_sheet_names_its_holders_items():
    band = armed()
    state = band.gm.state
    wanted = ["orkfudge"], [state.named("A")]
    for text in map("".join, (sheets_md("test", state, *wanted), sheets_html(band.gm, *wanted))):
        assert all(each in text for each in ("Frostbiter", "True Aim", "Hunting"))
        assert "Sleeper" not in text
    assert [each["name"] for each in SYSTEMS("orkfudge").export(state, band["B"])["items"]] == ["Sleeper"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("bow; sharp", "not understood"),
        ("bow; gift Armour Piercing", "only a Household Spear"),
        ("bow | Bow", "one name"),
        ("bow; -1 Fana", "Fana"),
        (";", "name"),
    ],
)
def test_a_cell_that_makes_no_sense_is_refused(cell, cause):
    with pytest.raises(Refused, match=cause):
        bring_in(begin("orkfudge"), f"Name,Fana items\nA,{cell}\n", "orkfudge")


_NAMES = st.text("ab|;:()\\'", max_size=6).map("x{}y".format) | st.sampled_from(["2 Fana", "gift x", "a)"])


@given(_NAMES, _NAMES, _NAMES, _NAMES)
def test_any_names_are_read_back(name, gift, trait, condition):
    item = Item("", name, "", gifts=(gift,), traits={"": Trait("", trait, 5, condition=condition)})
    (read,) = read_items(show_items([item]))
    assert (read.name, read.gifts, list(read.traits.values())) == (name, (gift,), list(item.traits.values()))
