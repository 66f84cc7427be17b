"""What Windows and macOS do differently, tried with stand-ins for their calls."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.helpers import seat_at
from xptui.common import files
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays
from xptui.core.ports import NotSaved


@pytest.fixture
def windows(monkeypatch):
    """`windows(Path, "open", 3)` has that call refused three times out of four."""
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: None))

    def refuse(owner, name, times):
        call, tries = getattr(owner, name), []

        def busy(path, *args, **more):
            if "w" not in str(args[:1]) or name != "open":
                tries.append(path)
                if len(tries) % (times + 1):
                    raise PermissionError(13, "Access is denied")
            return call(path, *args, **more)

        monkeypatch.setattr(owner, name, busy)

    return refuse


def test_a_save_is_replaced_once_a_reader_lets_go(saved, folder, windows):
    windows(Path, "replace", 20)
    saved.run(AdvanceDays(1))
    assert seat_at(folder.store("ashes")).state.day == 2


def test_a_save_and_its_notes_are_read_once_they_have_been_replaced(saved, folder, windows):
    saved.campaign.store.write_note("keys", b"listed")
    windows(Path, "open", 20)
    seat = seat_at(folder.store("ashes"))
    assert (seat.state, seat.campaign.store.read_note("keys")) == (saved.state, b"listed")


def test_a_file_that_is_never_let_go_is_left_as_it_was(saved, path, windows):
    data = path.read_bytes()
    windows(Path, "replace", 10**6)
    with pytest.raises(NotSaved, match="access is denied"):
        saved.run(AdvanceDays(1))
    assert path.read_bytes() == data


@pytest.mark.parametrize("offered", [True, False])
def test_macos_flushes_the_drive_where_it_can(tmp_path, monkeypatch, offered):
    calls = []

    def fcntl(_, command):
        if not offered:
            raise OSError("Operation not supported")
        calls.append(command)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    files.replace(tmp_path / "save", b"{}")
    assert set(calls) == {"full" if offered else "plain"}


@pytest.mark.parametrize("name", ["con.2", "NUL", "aux .old", "Com1.x.y", "lpt³", "CONIN$"])
def test_a_name_that_windows_reserves_is_refused(folder, name):
    with pytest.raises(Refused, match="Windows reserves"):
        folder.create(name, [])


@pytest.mark.parametrize("name", ["Conan", "con 2", "2.con", "com10"])
def test_a_name_that_only_looks_reserved_is_taken(cli, name):
    assert cli("new", name).exit_code == 0
