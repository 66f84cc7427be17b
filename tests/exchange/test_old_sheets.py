"""An old sheet never undoes play."""

import pytest

from tests.exchange.rosters import bring_in, opened, sheets, taken_out
from tests.helpers import MemoryStore, add, begin, sample, seat_at
from xptui.core.departures import Depart
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import SheetEdited
from xptui.core.sheet_form import Cell
from xptui.core.state import Departure
from xptui.exchange.import_plan import import_unseen, plan
from xptui.exchange.old_sheets import remember_export
from xptui.exchange.party_table import party_csv
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.pending import MarkEarned
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.state import Anime
from xptui.systems.orkfudge.commands.items import RemoveItem, SaveItem
from xptui.systems.orkfudge.state import OrkFudge

OLD = "Name,Exp,Kendo\nAda,120,40\nBo,35,\n"


@pytest.fixture
def played(gm):
    bring_in(gm, OLD, "anime")
    award(gm)
    return gm


def award(gm, name="Ada"):
    gm.run(AwardExp((gm.state.named(name).id,), 100, reason="a rescue"))


def exp(gm):
    return [sheet.exp for sheet in Anime.of(gm.state).sheets.values()]


def exported(gm, key="anime"):
    remember_export(gm, gm.state, [key])
    return taken_out(gm, key)


def test_what_was_earned_is_named_and_left_alone_and_the_rest_is_updated(played):
    edited = OLD.replace("35", "36")
    named = plan(played, opened(played, edited), "anime").played
    assert named == ("Ada: Exp is 220 after play, and the file has 120",)
    bring_in(played, edited, "anime")
    assert exp(played) == [220, 36]
    assert not bring_in(played, edited, "anime").record


def test_what_another_program_awards_during_an_import_is_left_alone_too(folder):
    bring_in(gm := begin(library=folder), OLD, "anime")
    file = opened(gm, OLD)
    award(seat_at(folder.store("test"), seed=2))
    assert import_unseen(gm, file, "anime", overwrite=False)[0].played
    assert exp(gm) == [220, 35]


def test_the_gm_may_overwrite(played):
    bring_in(played, OLD, "anime", overwrite=True)
    assert exp(played) == [120, 35]


@pytest.mark.parametrize("value", ["120", "130", ""])
def test_an_old_sheet_stays_old_though_it_is_edited_and_another_was_exported(played, value):
    exported(played)
    for _ in range(2):
        bring_in(played, OLD.replace("120", value), "anime")
        assert exp(played) == [220, 35]


def test_a_sheet_exported_since_and_then_edited_updates(played):
    bring_in(played, exported(played).replace("220", "250"), "anime")
    assert exp(played) == [250, 35]


def test_an_export_grows_old_too(played):
    text = exported(played)
    award(played, "Bo")
    exported(played)
    bring_in(played, text.replace("220", "250"), "anime")
    assert exp(played) == [250, 135]


def test_a_sheet_that_was_brought_up_to_date_by_hand_updates_from_then_on(played):
    bring_in(played, OLD.replace("120", "220"), "anime")
    bring_in(played, OLD.replace("120", "230"), "anime")
    assert exp(played) == [230, 35]


def test_an_edit_is_not_play_and_does_not_hide_play(played):
    for name, value in (("Ada", "225"), ("Bo", "40")):
        played.run(EditCharacter(played.state.named(name).id, sheets={"anime": (Cell("Exp", value),)}))
    bring_in(played, OLD, "anime")
    assert exp(played) == [225, 35]


def test_play_that_was_undone_holds_nothing_back(played):
    played.run(Undo())
    bring_in(played, OLD.replace("120", "5"), "anime")
    assert exp(played) == [5, 35]


def test_it_holds_for_a_character_who_was_never_imported(gm):
    add(gm, "Ada")
    award(gm)
    bring_in(gm, OLD, "anime")
    assert exp(gm) == [100, 35]


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_the_opening_sheets_undo_nothing_of_the_sample(key):
    seat = sample(key)
    history, now = seat.campaign.history, sheets(seat, key)
    edits = [n for n in range(1, len(history.log) + 1) if seat.ledger.holds(n, SheetEdited)]
    opening = "".join(party_csv(history.state_after(next(n for n in edits if n + 1 not in edits)), key))
    seat = seat_at(MemoryStore("demo", seat.campaign.store.pages))
    assert plan(seat, opened(seat, opening), key).played
    bring_in(seat, opening, key)
    assert list(sheets(seat, key).values()) == list(now.values())


def test_what_was_spent_stays_spent_though_the_balance_is_what_it_was_at_first(played):
    text = exported(played)
    played.run(Spend(played.state.named("Ada").id, "smp", 100))
    bring_in(played, text, "anime")
    assert exp(played) == [120, 35]


def test_what_play_has_removed_does_not_come_back(gm):
    bring_in(gm, old := "Name,Exp,Clumsy (Bad Thing)\nAda,900,L1\n", "anime")
    ada = gm.state.named("Ada").id
    [clumsy] = Anime.of(gm.state).sheet(ada).traits
    gm.run(Buy(ada, (Order("remove", target=clumsy),)))
    gm.run(MarkEarned(ada, clumsy))
    assert not bring_in(gm, old, "anime").record
    bring_in(gm, old, "anime", overwrite=True)
    assert len(Anime.of(gm.state).sheet(ada).traits) == 1


def test_the_dead_stay_dead(played):
    played.run(EditCharacter(played.state.named("Bo").id, Details(retired=True)))
    old = exported(played)
    played.run(Depart(played.state.named("Ada").id, Departure(True, 1)))
    assert not bring_in(played, old, "anime").record
    bring_in(played, old, "anime", overwrite=True)
    assert [each.name for each in played.state.party] == ["Ada"]


def items(gm):
    return {each.id: (each.name, gm.state.name_of(each.holder)) for each in OrkFudge.of(gm.state).items.values()}


@pytest.mark.parametrize("made_in_the_app", [False, True])
@pytest.mark.parametrize("fate", ["handed on", "lost", "renamed"])
def test_an_item_is_not_given_back(gm, made_in_the_app, fate):
    bring_in(gm, "Name,Player\nGrom,Ann\nUg,Ben\n", "orkfudge")
    grom, ug = gm.state.characters
    if made_in_the_app:
        gm.run(SaveItem(None, "Biter", grom))
        old = exported(gm, "orkfudge")
    else:
        bring_in(gm, old := "Name,Fana items\nGrom,Biter\nUg,\n", "orkfudge")
    [id] = items(gm)
    fates = {"handed on": SaveItem(id, "Biter", ug), "lost": RemoveItem(id), "renamed": SaveItem(id, "Gnasher", grom)}
    gm.run(fates[fate])
    assert not bring_in(gm, old, "orkfudge").record


def test_an_item_that_is_moved_in_the_file_changes_hands_and_one_that_is_left_out_goes(gm):
    bring_in(gm, "Name,Fana items\nGrom,bow\nUg,Biter | bow | club\nOg,axe\n", "orkfudge")
    ids = list(items(gm))
    bring_in(gm, "Name,Fana items\nGrom,bow | Biter\nUg,bow\n", "orkfudge")
    assert list(items(gm).values()) == [("bow", "Grom"), ("Biter", "Grom"), ("bow", "Ug"), ("axe", "Og")]
    assert list(items(gm)) == [*ids[:3], ids[4]]
