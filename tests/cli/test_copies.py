import shutil

import pytest
from filelock import FileLock

from tests.helpers import add, seat_at
from xptui.storage.folder import Folder


@pytest.fixture
def ashes(cli, folder):
    cli("new", "Ashes")
    add(seat_at(folder.store("ashes")), "Ann")
    return folder.path / "Ashes.json"


@pytest.fixture
def laptop(ashes, tmp_path):
    """The save of a second computer, which has since added Cy."""
    path = shutil.copytree(ashes.parent, tmp_path / "laptop") / ashes.name
    add(seat_at(Folder(path.parent).store("ashes"), seed=2), "Cy")
    return path


def party(folder):
    return [each.name for each in seat_at(folder.store("ashes")).state.party]


@pytest.mark.parametrize(
    "command", [["check", "ashes"], ["export", "ashes", "--format", "json"], ["undo", "ashes"], ["list"]]
)
def test_a_command_warns_of_an_older_copy_and_goes_ahead(cli, folder, ashes, command):
    older = ashes.read_bytes()
    add(seat_at(folder.store("ashes")), "Bram")
    ashes.write_bytes(older)
    result = cli(*command)
    assert result.exit_code == 0 and "Bram" not in result.stdout
    assert all(part in result.stderr for part in ("is behind", "#3 Bram joined", "restore Ashes --keep"))
    assert cli("restore", "ashes", "--keep", "other").exit_code == 0
    assert party(folder) == ["Ann", "Bram"]


def test_what_was_only_read_counts_as_seen(cli, ashes, laptop):
    older = ashes.read_bytes()
    shutil.copy(laptop, ashes)
    assert not cli("export", "ashes", "--format", "json").stderr
    ashes.write_bytes(older)
    assert "Cy joined" in cli("check", "ashes").stderr


@pytest.mark.parametrize(
    ("keep", "names", "backup"), [("this", "Cy", "Bram"), ("other", "Bram", "Cy"), ("both", "Cy Bram", "Bram")]
)
def test_after_a_sync_of_the_whole_folder_the_gm_chooses(cli, folder, ashes, laptop, keep, names, backup):
    add(seat_at(folder.store("ashes")), "Bram")
    shutil.rmtree(folder.path)
    shutil.copytree(laptop.parent, folder.path)
    assert "Only in this save:\n  #3 Cy joined" in cli("restore", "ashes").stderr
    assert "Nothing was changed" in cli("restore", "ashes", "--keep", keep, "--dry-run").stdout
    assert "has parted from" in cli("restore", "ashes", "--keep", keep).stdout
    assert party(folder) == ["Ann", *names.split()]
    assert not cli("check", "ashes").stderr
    assert any(backup in each.read_text() for each in folder.path.rglob("* replaced.json"))


def test_the_other_computer_is_content_with_a_save_that_keeps_both(cli, folder, ashes, laptop):
    add(seat_at(folder.store("ashes")), "Bram")
    shutil.copy(ashes, laptop)
    cli("restore", "ashes", "--keep", "both", "--saves", laptop.parent)
    shutil.copy(laptop, ashes)
    assert not cli("check", "ashes").stderr and party(folder) == ["Ann", "Bram", "Cy"]


def test_an_entry_that_no_longer_holds_is_named_with_the_cause(cli, folder, ashes, laptop):
    add(seat_at(folder.store("ashes")), "Cy")
    shutil.copy(laptop, ashes)
    said = cli("restore", "ashes", "--keep", "both").stdout
    assert "Cannot be played on top:\n  #3 Cy joined the campaign. " in said and party(folder) == ["Ann", "Cy"]


@pytest.mark.parametrize(
    "ending",
    [
        " (Ann's conflicted copy 2027-01-05)",
        " (conflicted copy 2027-01-05 213000)",
        " (In Konflikt stehende Kopie von Ann 2027-01-05)",
        ".sync-conflict-20270105-213000-ABCDEFG",
        "_conflict-20270105-213000",
        "-DESKTOP-4F2K9QA",
        "-Ann’s MacBook Air",
        " 2",
        " (1)",
    ],
)
def test_a_conflict_copy_is_found_and_ends_among_the_backups(cli, folder, ashes, laptop, ending):
    add(seat_at(folder.store("ashes")), "Bram")
    shutil.copy(laptop, conflict := ashes.with_stem(f"Ashes{ending}"))
    cli("list")
    assert conflict.name in cli("check", "ashes").stderr
    cli("restore", "ashes", "--keep", "both")
    assert party(folder) == ["Ann", "Bram", "Cy"] and not conflict.exists()
    assert [each.read_bytes() for each in folder.path.rglob("* conflict.json")] == [laptop.read_bytes()]


def test_a_file_with_such_a_name_that_has_nothing_to_offer_is_left_alone(cli, ashes):
    cli("new", "Ashes 2")
    shutil.copy(ashes, ashes.with_stem("Ashes 3"))
    ashes.with_stem("Ashes 4").write_bytes(ashes.read_bytes()[:-40])
    assert not cli("check", "ashes").stderr
    result = cli("restore", "ashes", "--keep", "other")
    assert result.exit_code == 1 and "nothing was changed" in result.stderr


def test_going_back_to_a_backup_is_not_taken_for_an_accident(cli, folder, ashes):
    cli("restore", "ashes", "--backup", 2)
    assert not party(folder) and not cli("check", "ashes").stderr


def test_a_deletion_on_the_other_computer_does_not_cost_this_ones_entries(cli, folder, ashes, laptop):
    add(seat_at(folder.store("ashes")), "Bram")
    cli("delete", "ashes", "--saves", laptop.parent)
    shutil.rmtree(folder.path)
    shutil.copytree(laptop.parent, folder.path)
    assert "as this computer last saw it" in cli("restore", "ashes", "--list").stdout
    assert "Bram joined" in cli("restore", "ashes").stderr


def test_a_command_says_that_it_waits_for_the_lock(cli, folder, ashes, monkeypatch):
    monkeypatch.setattr("xptui.common.waiting.PATIENCE_SECONDS", 0)
    monkeypatch.setattr("xptui.storage.locks.LOCK_SECONDS", 0.5)
    with FileLock(folder.path / ".xptui" / "Ashes" / "lock"):
        result = cli("undo", "ashes")
    assert result.stderr.count("Waiting for another program") == 1 and "for too long" in result.stderr
    assert party(folder) == ["Ann"]
