"""A folder of saves as xptui 0.1.0 left it."""

import json
import os
from pathlib import Path

import msgspec
import pytest

from tests.fixtures import HERE
from tests.helpers import add, seat_at
from xptui.common import files
from xptui.core.journal.recovery import Recovery
from xptui.storage.folder import Folder

ENTRIES = json.loads((HERE / "0.1.0.json").read_text())["ledger"]["1"]["entries"]


def page(count):
    return b"[" + b",\n".join(map(msgspec.json.encode, ENTRIES[:count])) + b"]"


def old_save(count):
    return b'{"format":{"1":{"app":"xptui","version":1}},"ledger":{"1":{"entries":%s}}}' % page(count)


def played(folder, name, count):
    """With a key, a draft, and the latest backup as a file and a patch."""
    (backups := folder.path / ".xptui" / name / "backups").mkdir(parents=True)
    (backups.parent / "keys").write_text(name)
    (backups.parent / "draft-gm--awards").write_text("half typed")
    (backups / "2027-01-06T043000.000000 run 1.json").write_bytes(old_save(1))
    (backups / "previous.json").write_bytes(before := old_save(count - 1))
    kept = len(page(count - 1)) - 1
    (backups / "last-write").write_bytes(msgspec.msgpack.encode([[0, 0], len(before), 0, kept, page(count)[kept:]]))
    (path := folder.path / f"{name}.json").write_bytes(old_save(count))
    return path


def deleted(folder, name, count):
    """Under a clock that was behind the one of its other backup."""
    backups = (path := played(folder, name, count)).parent / ".xptui" / name / "backups"
    path.rename(backups / "2027-01-05T113000.000000 deleted.json")
    for each in ("previous.json", "last-write"):
        (backups / each).unlink()


def play_on(folder, name):
    add(seat := seat_at(folder.store(name)), f"Newcomer {len(seat.ledger)}")
    return seat


def contents(folder):
    return {each: each.read_bytes() for each in folder.path.rglob("*") if each.is_file()}


def test_reading_changes_nothing_and_the_first_write_keeps_the_original(folder, cli):
    path = played(folder, "ashes", 9)
    before = contents(folder)
    assert cli("check", "ashes").exit_code == cli("list").exit_code == 0
    assert contents(folder) == before
    store = play_on(folder, "ashes").campaign.store
    assert json.loads(path.read_text())["format"]["1"]["version"] == 2
    backups = folder.archive("ashes").backups()
    assert [each.why for each in backups] == ["latest", "upgraded", "run 1"]
    assert Path(backups[1].id).read_bytes() == old_save(9)
    assert (store.read_note("keys"), store.read_note("draft-gm--awards")) == (b"ashes", b"half typed")
    assert not cli("check", "ashes").stderr


def test_two_computers_give_one_save_the_same_identity(folder, tmp_path):
    paths = [played(each, "ashes", count) for each, count in ((folder, 9), (Folder(tmp_path / "laptop"), 7))]
    for path in paths:
        play_on(Folder(path.parent), "ashes")
    assert len({json.loads(path.read_text())["format"]["1"]["campaign"] for path in paths}) == 1


@pytest.mark.parametrize("step", range(1, 8))
def test_a_kill_at_any_step_leaves_the_old_save_or_the_new_and_always_the_original(folder, monkeypatch, step):
    path, steps, replace = played(folder, "ashes", 9), [], os.replace

    def killed(*paths):
        replace(*paths)
        steps.append(paths)
        if len(steps) == step:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", killed)
        patch.setattr(files, "discard", lambda _: None)
        play_on(folder, "ashes")
        folder.archive("ashes").backups()
    assert old_save(9) in contents(folder).values()
    assert len(play_on(folder, "ashes").ledger) in (10, 11) and b'"version":2' in path.read_bytes()
    assert folder.store("ashes").read_note("keys") == b"ashes"


@pytest.mark.parametrize("count", [2, 9])
def test_the_latest_backup_has_its_last_write(folder, count):
    played(folder, "ashes", count).write_text("{")
    assert len(Recovery(folder.archive("ashes")).best().history.log) == count


def test_an_older_copy_put_in_before_the_upgrade_is_noticed(folder):
    played(folder, "ashes", 9).write_bytes(old_save(6))
    assert play_on(folder, "ashes").campaign.compare_copies()[0].only_there == [7, 8, 9]


def test_what_can_be_read_of_a_damaged_save_is_offered(folder):
    folder.path.mkdir()
    (folder.path / "ashes.json").write_bytes(old_save(9)[:-30])
    assert len(Recovery(folder.archive("ashes")).best().history.log) == 8


def test_a_deleted_campaign_comes_back_in_full_with_its_keys(folder):
    deleted(folder, "ashes", 5)
    played(folder, "a copy", 9).rename(folder.path / "renamed.json")
    assert folder.archive("ashes").undelete()
    assert (folder.path / "ashes.json").read_bytes() == old_save(5)
    assert [folder.store(name).read_note("keys") for name in ("ashes", "renamed")] == [b"ashes", b"a copy"]


@pytest.mark.parametrize("how", ["deleted", "removed", "removed after the upgrade"])
def test_a_copy_that_was_played_apart_brings_its_own_keys_to_the_name_of_its_original(folder, how):
    (deleted if how == "deleted" else played)(folder, "old", 5)
    other = played(folder, "other", 9)
    for name in ("old", "other") if how == "removed after the upgrade" else ():
        play_on(folder, name)
    other.replace(other.with_stem("old"))
    for _ in range(2):
        assert folder.store("old").read_note("keys") == b"other"
        assert not play_on(folder, "old").campaign.compare_copies()
