"""An old sheet never undoes play."""

import pytest

from tests.exchange.rosters import bring_in, opened, sheets, taken_out
from tests.helpers import MemoryStore, add, begin, sample, seat_at
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import SheetEdited
from xptui.core.sheet_form import Cell
from xptui.exchange.import_plan import import_unseen, plan
from xptui.exchange.old_sheets import remember_export
from xptui.exchange.party_table import party_csv
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.state import Anime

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


def exported(gm):
    remember_export(gm, gm.state, ["anime"])
    return taken_out(gm, "anime")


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
