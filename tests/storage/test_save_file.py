import errno
import json
import os
import shutil
import signal
from unittest.mock import ANY

import pytest
from tinydb import TinyDB

from tests.helpers import add, seat_at
from xptui.common import files
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays
from xptui.core.journal.pages import PAGE
from xptui.core.ports import Damaged, NotSaved
from xptui.storage import afterwards, tinydb_storage
from xptui.storage.folder import Folder


def afresh(folder):
    return seat_at(folder.store("ashes"))


def test_stock_tinydb_reads_a_save_under_any_locale(saved, path):
    assert path.read_bytes().isascii()
    with TinyDB(path, access_mode="r") as db:
        assert db.table("format").all() == [{"app": "xptui", "version": 2, "campaign": ANY, "name": "Ashes"}]
        assert db.table("ledger").all()[0]["entries"][1]["about"] == {saved.state.named("Zoë").id: "Zoë"}


def test_a_table_added_with_stock_tinydb_survives_the_next_save(saved, path, folder):
    with TinyDB(path, indent=2) as db:
        db.table("mine").insert({"hello": 1})
    saved.run(AdvanceDays(1))
    assert json.loads(path.read_text())["mine"] == {"1": {"hello": 1}}
    assert afresh(folder).state == saved.state


def test_each_entry_writes_the_file_once_even_when_it_starts_a_page(saved, path, monkeypatch):
    written, replace = [], files.replace
    monkeypatch.setattr(files, "replace", lambda to, *args, **more: (written.append(to), replace(to, *args, **more)))
    for _ in range(PAGE):
        saved.run(AdvanceDays(1))
    assert written.count(path) == PAGE


def test_the_file_alone_is_the_whole_campaign(saved, path, tmp_path):
    for _ in range(120):
        saved.run(AdvanceDays(1))
    (tmp_path / "elsewhere").mkdir()
    shutil.copy(path, tmp_path / "elsewhere")
    assert afresh(Folder(tmp_path / "elsewhere")).state == saved.state


def test_opening_writes_nothing(saved, folder):
    def listing():
        return {each: each.stat().st_mtime_ns for each in folder.path.rglob("*")}

    afterwards.finish()
    before = listing()
    afresh(folder)
    assert listing() == before


def assert_not_saved(saved, path, cause):
    data, state = path.read_bytes(), saved.state
    with pytest.raises(NotSaved, match=cause):
        saved.run(AdvanceDays(1))
    assert (path.read_bytes(), saved.state) == (data, state)
    assert [each.name for each in path.parent.iterdir() if each.is_file()] == [path.name]
    assert path.stat().st_nlink == 1


def test_a_full_disk_says_so_and_changes_nothing(saved, path, folder):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size // 2, limits[1]))
    try:
        assert_not_saved(saved, path, "Not saved: file too large")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    saved.run(AdvanceDays(2))
    assert afresh(folder).state.day == saved.state.day == 3


@pytest.mark.parametrize("call", ["fsync", "replace", "mkdir"])
def test_a_read_only_folder_says_so_and_changes_nothing(saved, path, monkeypatch, call):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(f"pathlib.Path.{call}" if call == "mkdir" else f"os.{call}", refuse)
    assert_not_saved(saved, path, "read-only file system")


def test_a_read_only_file_opens_but_is_not_replaced(saved, path, folder):
    path.chmod(0o444)
    assert_not_saved(afresh(folder), path, "the file is read-only")


def test_a_private_save_stays_private(saved, path):
    path.chmod(0o600)
    saved.run(AdvanceDays(1))
    assert path.stat().st_mode & 0o777 == 0o600


def test_what_a_kill_left_is_cleared_by_the_next_save(saved, path):
    (left := path.with_name(".Ashes.json.tmp")).write_text("{")
    saved.run(AdvanceDays(1))
    assert not left.exists()


def test_a_save_linked_into_another_folder_is_written_where_it_is(saved, path, tmp_path, folder):
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked" / path.name).symlink_to(path)
    afresh(Folder(tmp_path / "linked")).run(AdvanceDays(3))
    assert afresh(folder).state.day == 4


def test_two_open_copies_see_each_others_entries(saved, folder):
    other = afresh(folder)
    for _ in range(5):
        saved.run(AdvanceDays(1))
        other.run(AdvanceDays(1))
    assert afresh(folder).state.day == 11


BAD = {
    "the file is empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "is not JSON": lambda data: b"\xff\xfe\0\1" * 50,
    "not an xptui campaign": lambda data: b'{"name": "left-pad"}',
    "a part of it is missing": lambda data: data.replace(b'"ledger":{"1"', b'"ledger":{"2"'),
    "nested far deeper": lambda data: data.replace(b'"entries":', b'"entries":' + b"[" * 1_000_000),
    "entry 2 is missing": lambda data: data.replace(b'"n":2', b'"n":3'),
    "entry 2 does not follow": lambda data: data.replace(b'"book":"percentile"', b'"book":"codec"'),
    "cannot be read": lambda data: data.replace(b'"day":1', b'"day":' + b"9" * 5000),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_damaged_save_is_named_and_never_written_over(saved, path, folder, cause):
    path.write_bytes(damaged := BAD[cause](path.read_bytes()))
    with pytest.raises(Damaged, match=f"“Ashes” is damaged: .*{cause}.*xptui restore Ashes"):
        afresh(folder)
    with pytest.raises(Damaged, match=cause):
        saved.run(AdvanceDays(1))
    assert path.read_bytes() == damaged


def test_a_number_too_large_to_hold_is_damage(saved, path, folder):
    saved.run(AdvanceDays(7))
    path.write_bytes(path.read_bytes().replace(b'"days":7', b'"days":' + b"9" * 30))
    with pytest.raises(Damaged, match="far too large"):
        afresh(folder)


def test_a_newer_format_is_refused_by_name_and_untouched(saved, path, folder):
    path.write_bytes(newer := path.read_bytes().replace(b'"version":2', b'"version":3'))
    with pytest.raises(Refused, match=r"“Ashes” was saved by a newer xptui \(format 3"):
        afresh(folder)
    with pytest.raises(Refused, match="newer xptui"):
        saved.run(AdvanceDays(1))
    assert path.read_bytes() == newer


@pytest.mark.parametrize("code", [rb"\u001b[2J", rb"\u009B2J", "\x9b2J".encode(), rb"\u001b]0;title\u0007"])
def test_escape_codes_put_into_a_save_are_dropped(saved, path, folder, code):
    path.write_bytes(path.read_bytes().replace(b'"Zo', b'"' + code + b"Zo"))
    seat = afresh(folder)
    assert [each.name for each in seat.state.party] == ["Zoë"]
    assert seat.campaign.history.log[2].about == {seat.state.named("Zoë").id: "Zoë"}


def test_a_save_past_the_limit_is_neither_read_nor_made(saved, path, folder, monkeypatch):
    monkeypatch.setattr(tinydb_storage, "MAX_BYTES", path.stat().st_size)
    assert_not_saved(saved, path, "a save holds at most")
    os.truncate(path, path.stat().st_size + 1)
    with pytest.raises(Refused, match="cannot be read: a save holds at most"):
        afresh(folder)


def test_a_save_removed_while_open_is_not_half_made_again(saved, path):
    path.unlink()
    with pytest.raises(Refused, match="no such file"):
        add(saved, "Bram")
    assert not path.exists()
