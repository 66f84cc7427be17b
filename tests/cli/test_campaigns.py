import sys

import pytest

from tests.helpers import add, seat_at
from xptui.core.registry import SYSTEMS


@pytest.fixture
def ashes(cli, folder):
    cli("new", "Ashes")
    add(seat_at(folder.store("ashes")), "Ann")
    return folder.path / "Ashes.json"


def refused(result, cause):
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_new_starts_in_the_middle(cli, folder):
    refused(cli("new", "Ashes", "--weekday", "Caturday"), "“Caturday” is not a weekday")
    assert not folder.saves()
    assert (
        "run 23, day 412 (Wed)" in cli("new", "Ashes", "--run", "23", "--day", "412", "--weekday", "wednesday").stdout
    )
    assert "run 23, day 412" in cli("list").stdout


def test_new_uses_every_system_unless_told(cli, folder):
    assert cli("new", "Ashes").exit_code == cli("new", "Small", "--systems", "PERCENTILE").exit_code == 0
    assert [seat_at(folder.store(name)).state.systems for name in ("ashes", "small")] == [
        tuple(SYSTEMS),
        ("percentile",),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ASHES"], "already a campaign named “Ashes”"),
        (["../up"], "cannot hold a slash"),
        ([".hidden"], "full stop"),
        (["nul"], "Windows reserves"),
        ([" "], "Type a campaign name"),
        (["x" * 61], "at most 60"),
        (["Other", "--systems", "chess"], "“chess” is not a system"),
    ],
)
def test_new_refuses_and_makes_nothing(cli, folder, ashes, words, cause):
    refused(cli("new", *words), cause)
    assert [each.name for each in folder.saves()] == ["Ashes"]


def test_saves_may_be_named_before_or_after_the_command(cli, tmp_path):
    cli("--saves", tmp_path / "other", "new", "Ashes")
    assert "Ashes" in cli("list", "--saves", tmp_path / "other").stdout
    assert "no campaigns yet" in cli("list").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="A file's name cannot hold an escape code there")
def test_bad_files_are_named_left_alone_and_block_nothing(cli, folder, ashes):
    bad = {"cut.json": ashes.read_bytes()[:99], "empty.json": b"", "stranger\x1b[2J.json": b'{"a": [1]}'}
    for name, data in bad.items():
        (folder.path / name).write_bytes(data)
    (folder.path / "a folder.json").mkdir()
    listed = {line.split()[0]: line for line in cli("list").stdout.splitlines()}
    assert "run 1, day 1, 1 character" in listed.pop("Ashes")
    assert {name: "xptui restore" in line for name, line in listed.items()} == dict.fromkeys(
        ["cut", "empty", "stranger"], True
    )
    assert cli("check", "ashes").exit_code == 0
    refused(cli("check", "cut"), "“cut” is damaged")
    refused(cli("restore", "empty"), "no backup")
    assert {name: (folder.path / name).read_bytes() for name in bad} == bad


def test_a_missing_campaign_names_those_there_are(cli, ashes):
    for command in ("check", "undo", "restore", "delete"):
        refused(cli(command, "embers"), "There is no campaign named “embers”. There is Ashes.")


def test_undo_goes_back_to_the_start_and_no_further(cli, ashes):
    assert "Undone: #2 Ann joined the campaign" in cli("undo", "ashes").stdout
    refused(cli("undo", "ashes"), "nothing to undo")
    assert cli("check", "ashes").stdout == "“Ashes” is OK: 3 entries checked, 1 of them undone.\n"


def test_restore_mends_a_damaged_save(cli, ashes):
    whole = ashes.read_bytes()
    ashes.write_bytes(whole[:200])
    assert "Nothing was changed" in cli("restore", "ashes", "--dry-run").stdout
    assert ashes.read_bytes() == whole[:200]
    said = cli("restore", "ashes").stdout
    assert "It holds 2 entries" in said and "It lacks nothing" in said and "damaged.json" in said
    assert ashes.read_bytes() == whole


def test_restore_replaces_a_whole_save_only_with_a_backup_that_is_named(cli, ashes):
    refused(cli("restore", "ashes"), "is OK, so nothing was changed")
    refused(cli("restore", "ashes", "--backup", 9), "There is no backup 9")
    assert cli("restore", "ashes", "--list").stdout.splitlines()[1].endswith("kept for run 1")
    assert "It lacks 1 entry:\n  #2 Ann joined" in cli("restore", "ashes", "--backup", 2).stdout
    assert "0 characters" in cli("list").stdout
    cli("restore", "ashes", "--backup", 2)
    assert "1 character" in cli("list").stdout


def test_restore_leaves_a_newer_format_alone(cli, ashes):
    ashes.write_bytes(newer := ashes.read_bytes().replace(b'"version":2', b'"version":3'))
    refused(cli("restore", "ashes"), "newer xptui")
    assert ashes.read_bytes() == newer


def test_deleting_is_taken_back_by_restore(cli, ashes):
    whole = ashes.read_bytes()
    assert "xptui restore Ashes" in cli("delete", "ashes").stdout
    assert "Deleted, and kept for xptui restore: Ashes" in cli("list").stderr
    assert cli("restore", "ashes").exit_code == 0
    assert ashes.read_bytes() == whole
