import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from tinydb import TinyDB

from tests.helpers import add, begin, seat_at
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.journal.recovery import Recovery
from xptui.core.ports import NotSaved
from xptui.storage import afterwards, backups
from xptui.storage.database import Database
from xptui.storage.save_file import SaveFile
from xptui.storage.side_folders import local_root


@pytest.fixture
def calendar(monkeypatch):
    class Calendar(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls):
            return datetime.now() + cls.ahead

    monkeypatch.setattr(backups, "datetime", Calendar)
    return Calendar


def whys(folder):
    return [each.why for each in folder.archive("ashes").backups()]


def restored(folder, why=None):
    recovery = Recovery(folder.archive("ashes"))
    chosen = recovery.of(next(each for each in recovery.backups if each.why == why)) if why else recovery.best()
    recovery.restore(chosen)
    return seat_at(folder.store("ashes")).state, " ".join(chosen.lines)


def test_there_is_a_backup_for_each_run_and_each_day_of_use(saved, folder, calendar):
    saved.run(AdvanceDays(1))
    assert whys(folder) == ["latest", "run 1"]
    saved.run(EndRun(1, tuple(saved.state.characters)[:1]))
    assert whys(folder) == ["latest", "run 2", "run 1"]
    calendar.ahead = timedelta(days=1)
    saved.run(AdvanceDays(1))
    assert whys(folder) == ["latest", "run 2", "run 2", "run 1"]


def test_backups_thin_out_with_age(saved, folder, calendar):
    for week in range(1, 81):
        calendar.ahead = timedelta(weeks=week)
        saved.run(AdvanceDays(1))
    taken = [datetime.fromtimestamp(each.taken) for each in folder.archive("ashes").backups()[1:]]
    assert [round((taken[0] - each) / timedelta(weeks=1)) for each in taken[:10]] == list(range(10))
    assert len({(each.year, each.month) for each in taken}) == 12
    assert len(taken) <= 20


@pytest.mark.parametrize("entries", [2, 100, 101, 102])
def test_the_latest_backup_lacks_nothing_wherever_a_page_ends(saved, path, folder, entries):
    for _ in range(entries - 2):
        saved.run(AdvanceDays(1))
    whole = path.read_bytes()
    path.write_bytes(b"")
    state, said = restored(folder)
    assert (state, path.read_bytes()) == (saved.state, whole)
    assert "lacks nothing" in said


def test_a_campaign_has_a_backup_from_its_first_moment(folder):
    seat = begin(library=folder, name="Ashes")
    seat.campaign.store.path.write_text("{")
    assert restored(folder)[0] == seat.state


def test_a_program_that_fails_while_writing_in_place_spoils_no_backup(saved, path, folder):
    saved.run(AdvanceDays(1))
    with TinyDB(path) as db:
        db.storage.write([])
    assert path.stat().st_nlink == 1
    assert restored(folder)[0] == saved.state


def test_the_damaged_file_is_kept(saved, path, folder):
    path.write_bytes(damaged := path.read_bytes()[:-9])
    restored(folder)
    assert [each.read_bytes() for each in folder.path.rglob("* damaged.json")] == [damaged]


def test_a_bad_backup_is_passed_over_and_the_next_says_what_it_lacks(saved, path, folder):
    saved.run(AdvanceDays(1))
    for each in (path, Path(folder.archive("ashes").backups()[0].id)):
        each.write_text("[")
    shutil.rmtree(local_root(folder.path))
    state, said = restored(folder)
    assert not state.characters
    assert "It lacks whatever followed entry #1" in said


def test_a_save_without_backups_gives_up_what_can_be_read_of_it(saved, path, folder):
    for _ in range(110):
        saved.run(AdvanceDays(1))
    copy = path.with_name("Copied.json")
    copy.write_bytes(path.read_bytes()[:-30])
    found = Recovery(folder.archive("copied")).best()
    assert found.history.state.day == saved.state.day - 1
    assert "It lacks whatever followed entry #111" in found.lines[-1]
    copy.write_bytes(path.read_bytes().replace(b'"day":40,"days"', b'"day":7,"days"'))
    assert Recovery(folder.archive("copied")).best().history.state.day == 40


def test_going_back_to_a_backup_names_what_it_lacks_and_can_be_taken_back(saved, folder):
    whole = saved.state
    state, said = restored(folder, "run 1")
    assert not state.characters
    assert "It lacks 1 entry:   #2 Character: Zoë joined" in said
    assert restored(folder, "replaced")[0] == whole


def test_an_older_copy_put_in_its_place_does_not_cost_the_newer_one(saved, path, folder):
    older = path.read_bytes()
    add(saved, "Bram")
    newer = saved.state
    path.write_bytes(older)
    saved.run(AdvanceDays(1))
    assert [each.name for each in saved.state.party] == ["Zoë"]
    assert restored(folder, "replaced")[0] == newer


def test_a_newer_copy_put_in_its_place_needs_no_extra_backup(saved, path, folder):
    os.utime(path, (1, 1))
    saved.run(AdvanceDays(1))
    assert "replaced" not in whys(folder)


def test_a_restore_that_fails_leaves_the_save_and_its_backups(saved, path, folder, monkeypatch):
    def refuse(_):
        raise OSError("No space left on device")

    data, before = path.read_bytes(), whys(folder)
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(NotSaved, match="no space left"):
        restored(folder, "run 1")
    assert (path.read_bytes(), path.stat().st_nlink, whys(folder)) == (data, 1, before)


def test_deleting_is_taken_back_byte_for_byte_even_for_a_strangers_file(saved, path, folder):
    path.with_name("package.json").write_text('{"name": "left-pad"}')
    for each in (path, path.with_name("package.json")):
        data = each.read_bytes()
        folder.archive(each.stem).delete()
        assert not each.exists()
        assert [gone.name for gone in folder.gone()] == [each.stem]
        assert folder.archive(each.stem.upper()).undelete()
        assert each.read_bytes() == data


@pytest.mark.parametrize("why", ["deleted", "latest"])
def test_a_new_campaign_of_the_same_name_inherits_backups_but_no_notes(saved, path, folder, why):
    saved.campaign.store.write_note("keys", b"secret")
    folder.archive("ashes").delete() if why == "deleted" else path.unlink()
    with pytest.raises(Refused, match="xptui restore Ashes"):
        folder.store("ashes")
    assert begin(library=folder, name="ASHES").campaign.store.read_note("keys") is None
    recovery = Recovery(folder.archive("ashes"))
    recovery.restore(recovery.of(next(each for each in recovery.backups if each.why == why and not each.own)))
    assert seat_at(folder.store("ashes")).state == saved.state
    assert folder.store("ashes").read_note("keys") == b"secret"


def test_each_backup_is_a_plain_save_and_the_latest_is_there_when_the_program_ends(saved, path, folder):
    afterwards.finish()
    subprocess.run([sys.executable, "-c", "from xptui.cli import main; main()", "undo", "ashes"], check=True)
    found = {each.name: each for each in (folder.path / ".xptui" / "Ashes" / "backups").iterdir()}
    assert found["latest.json"].read_bytes() == path.read_bytes()
    assert all(Database(each).read().pages for each in found.values())


def test_a_writer_that_is_killed_before_its_backup_still_loses_nothing(saved, path, folder, monkeypatch):
    monkeypatch.setattr(afterwards, "later", lambda *_: None)
    afterwards.finish()
    add(saved, "Bram")
    path.write_text("{")
    assert restored(folder)[0] == saved.state


def test_a_clock_that_is_set_back_changes_no_order(saved, folder, calendar):
    for days in range(1, 15):
        calendar.ahead = timedelta(days=-40 * days)
        saved.run(AdvanceDays(1))
    folder.archive("ashes").delete()
    recovery = Recovery(folder.archive("ashes"))
    lengths = [len(recovery.of(each).history.log) for each in recovery.backups]
    assert lengths[:11] == list(range(16, 5, -1))


@pytest.mark.parametrize("how", ["going back", "damaged", "gone"])
def test_a_restore_keeps_another_programs_table(saved, path, folder, how):
    with TinyDB(path) as db:
        db.table("mine").insert({"hello": 1})
    saved.run(AdvanceDays(1))
    if how != "going back":
        path.write_text("{") if how == "damaged" else path.unlink()
    restored(folder, "run 1")
    assert json.loads(path.read_text())["mine"] == {"1": {"hello": 1}}


@pytest.mark.parametrize("how", ["undelete", "from a backup", "damaged"])
def test_a_linked_save_is_still_linked_after_a_restore(saved, path, folder, tmp_path, how):
    path.symlink_to(synced := path.rename(tmp_path / "synced.json"))
    synced.write_text("{") if how == "damaged" else folder.archive("ashes").delete()
    folder.archive("ashes").undelete() if how == "undelete" else restored(folder)
    seat_at(folder.store("ashes")).run(AdvanceDays(1))
    assert path.is_symlink() and seat_at(SaveFile(synced)).state.day == 2


def test_a_record_that_a_power_cut_tore_gives_up_its_whole_entries(saved, path, folder):
    older = path.read_bytes()
    add(saved, "Bram")
    add(saved, "Cy")
    afterwards.finish()
    record = next(local_root(folder.path).glob("*/seen"))
    record.write_bytes(record.read_bytes()[:-20] + bytes(20))
    path.write_bytes(older)
    (copy,) = seat_at(folder.store("ashes")).campaign.compare_copies()
    assert copy.only_there == [3]


def test_a_computer_with_no_folder_of_its_own_still_notices_an_older_copy(folder, monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XPTUI_STATE", str(tmp_path / "a file" / "state"))
    seat = begin(library=folder)
    older = seat.campaign.store.path.read_bytes()
    add(seat, "Bram")
    seat.campaign.store.path.write_bytes(older)
    assert seat.campaign.compare_copies()
