"""What the save format promises, whatever becomes of the code around it."""

import gc
import json
from hashlib import sha256

import pytest
from msgspec import Raw

from tests.fixtures import HERE
from tests.helpers import MemoryStore, add, begin, cells, reopened, seat_at
from xptui.core.event import Entry
from xptui.core.journal.migrations import NOTE, migrated
from xptui.core.journal.recovery import replay_all
from xptui.core.journal.replay import History
from xptui.core.journal.undo import Undo
from xptui.core.party import EditCharacter
from xptui.core.ports import Damaged, NeedsNewer
from xptui.core.registry import SYSTEMS
from xptui.systems.percentile.commands.awards import MarkSkill
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster import sheet_form

OLD = sorted(each for each in HERE.glob("0.1.0*.json") if ".export" not in each.name)


def old_pages(save):
    return [Raw(json.dumps(page["entries"]).encode()) for page in json.loads(save.read_text())["ledger"].values()]


def test_every_machine_gives_the_entries_of_an_old_save_the_same_ids_however_it_is_spaced():
    log = replay_all(migrated(old_pages(HERE / "0.1.0.json"), 1)).log
    first = json.loads(bytes(old_pages(HERE / "0.1.0.json")[0]))[0]
    assert log[1].id == sha256(json.dumps(first, sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:12]
    assert len({heading.id for heading in log.newest_first()}) == len(log)


@pytest.mark.parametrize("save", OLD, ids=lambda each: each.stem)
def test_an_old_save_holds_at_every_point_and_keeps_no_text_of_a_cell(save):
    pages = migrated(old_pages(save), 1)
    log, history = replay_all(pages).log, History.blank()
    for count in range(10, len(log), 10):
        history = history.continued(log.first(count))
    assert not [words for words in (b"Self-Discipline", b"trained at", b" failure)") if words in b"".join(pages)]


def test_the_migration_is_remembered_for_those_very_pages():
    pages, notes = old_pages(OLD[0]), MemoryStore("old", [])
    first = migrated(pages, 1, notes)
    kept = notes.notes[NOTE]
    assert (migrated(pages, 1, notes), notes.notes[NOTE]) == (first, kept)
    assert migrated(pages[:2], 1, notes) == migrated(pages[:2], 1)


def test_an_old_save_that_makes_no_sense_is_damaged():
    page = bytes(old_pages(HERE / "0.1.0.json")[0]).replace(b'"detail": "physical', b'"detail": "3 physical')
    with pytest.raises(Damaged, match="never wrote"):
        migrated([Raw(page)], 1)


def test_labels_can_be_reworded(monkeypatch):
    gm = begin("spacemaster")
    sam = add(gm, "Sam", spacemaster={"Self-Discipline": 70, "Piloting (1/2)": "4 (trained at level 3)"})
    gm.run(EditCharacter(sam, sheets={"spacemaster": cells({"Self-Discipline": 71, "Piloting": 5})}))
    form, show = sheet_form.SpaceMasterForm(), sheet_form.SpaceMasterForm().show_trait
    form.stats = tuple(stat._replace(header=stat.header.replace("Self-Discipline", "Grit")) for stat in form.stats)
    form.show_trait = lambda skill: type(cell := show(skill))(cell.name, cell.value.replace("trained", "schooled"))
    monkeypatch.setattr(SYSTEMS("spacemaster"), "form", form)
    assert reopened(gm).state == gm.state
    assert "Grit 70 → 71, Piloting 4 (schooled at level 3) → 5" in reopened(gm).ledger.record(3).summary


def test_a_sheet_edit_holds_only_what_changed():
    gm = begin("percentile")
    mira = add(gm, "Mira", percentile={"Sword": "3.0 (2 failures)"})
    edit = gm.run(EditCharacter(mira, sheets={"percentile": cells({"Sword": 3.5})})).events[0]
    assert edit.changes[0].after == {"rank": 35}


@pytest.mark.parametrize(
    ("ours", "later"), [(b'"CharacterJoined"', b'"CharacterJoined@2"'), (b'"passive_hours"', b'"naps"')]
)
def test_what_only_a_later_version_knows_asks_for_one(ours, later):
    gm = begin("percentile")
    add(gm, "Mira")
    pages = [Raw(bytes(page).replace(ours, later)) for page in gm.campaign.store.read()]
    with pytest.raises(NeedsNewer, match=f"needs a newer xptui.*{json.loads(later)}"):
        seat_at(MemoryStore("later", pages))


def test_an_id_is_not_given_again_after_an_undo_or_a_restore():
    gm = begin("anime")
    backup, first = gm.campaign.store.read(), add(gm, "Mira")
    gm.run(Undo())
    assert len({first, add(gm, "Mira"), add(seat_at(MemoryStore("restored", backup), 2), "Mira")}) == 3


def test_an_entry_is_in_memory_once_however_often_its_page_is_written():
    gm = begin("percentile")
    mira = add(gm, "Mira of the one import", percentile={"Sword": 3.0})
    sword = next(iter(Percentile.of(gm.state).sheet(mira).skills))
    for press in range(20):
        gm.run(MarkSkill(mira, sword, press % 2 == 0))
    gc.collect()
    pages = [each for each in gc.get_objects() if type(each) is list and each[1:] and isinstance(each[1], Entry)]
    assert len({id(each[1]) for each in pages if "Mira of the one import" in each[1].about.values()}) == 1
