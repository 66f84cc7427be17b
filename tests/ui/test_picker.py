import asyncio
import os
import time
from threading import Event

import pytest

from tests.helpers import add, begin
from xptui.core.calendar import AdvanceDays


@pytest.fixture
def ashes(folder):
    seat = begin("percentile", library=folder, name="Ashes")
    add(seat, "Ann")
    return seat


@pytest.fixture
def saves(ashes, folder):
    """A truncated save, an empty one and a stranger's JSON, beside a good one."""
    bad = {"cut": ashes.campaign.store.path.read_bytes()[:99], "empty": b"", "package [b]": b'{"name": "x"}'}
    for name, data in bad.items():
        (folder.path / f"{name}.json").write_bytes(data)
    for day, name in enumerate(["Ashes", *bad]):
        os.utime(folder.path / f"{name}.json", (time.mktime((2026, 12, 20 - day, 21, 30, 0, 0, 0, -1)),) * 2)
    return bad


async def test_a_first_campaign_is_started_from_the_empty_picker(play, folder):
    table = await play(None, library=folder)
    assert "No campaigns yet" in table.text
    await table.press("enter", "r", "delete", "n", *"a/b", "ctrl+s")
    assert "cannot hold a slash" in table.text
    await table.press("ctrl+u", *"Ashes", "ctrl+s")
    assert table.app.seat.campaign.name == "Ashes"


async def test_bad_files_are_named_left_alone_and_block_nothing(play, folder, saves):
    table = await play(None, library=folder)
    assert table.text.count("✗ damaged") == 3
    await table.press("end", "enter")
    assert "has no backup" in table.text
    await table.press("home", "enter")
    assert [each.name for each in table.state.party] == ["Ann"]
    assert {name: (folder.path / f"{name}.json").read_bytes() for name in saves} == saves


async def test_opening_a_damaged_save_offers_its_backup(play, folder, ashes):
    (path := ashes.campaign.store.path).write_text("{")
    table = await play(None, library=folder)
    await table.press("enter")
    assert "“Ashes” is damaged. Restore it?" in table.text and "It lacks nothing" in table.text
    await table.press("escape")
    assert path.read_text() == "{"
    await table.press("enter", "enter")
    assert table.state == ashes.state


async def test_an_earlier_backup_says_what_it_lacks(play, folder, ashes):
    table = await play(None, library=folder)
    await table.press("r", "down", "enter")
    assert "#2 Ann joined the campaign" in table.text
    await table.press("enter", "enter")
    assert not table.state.party


async def test_deleting_the_open_campaign_is_taken_back(play, folder, ashes):
    table = await play(ashes, library=folder)
    await table.press("C", "delete", "y", "escape")
    assert not folder.saves() and "u brings it back" in table.text
    await table.press("u", "escape")
    assert "Ann" in table.text
    ashes.run(AdvanceDays(1))
    assert table.state.day == 2


async def test_a_failed_save_says_so_and_changes_nothing_on_screen(play, folder, ashes):
    ashes.campaign.store.path.chmod(0o444)
    table = await play(ashes, library=folder)
    await table.press("u")
    assert "Not saved: the file is read-only" in table.text and "Ann" in table.text
    assert table.entries == 2


async def test_a_slow_save_shows_that_it_goes_on(play, ashes, monkeypatch):
    table = await play(ashes)
    monkeypatch.setattr("xptui.ui.app._PROGRESS_SECONDS", 0.01)
    disk, write = Event(), ashes.campaign.store.write
    monkeypatch.setattr(ashes.campaign.store, "write", lambda *given: disk.wait(30) and write(*given))
    undoing = asyncio.ensure_future(table.press("u"))
    async with asyncio.timeout(30):
        while "Working…" not in table.text:
            await asyncio.sleep(0.01)
    disk.set()
    await undoing
    assert "Working…" not in table.text and not table.state.party


def test_the_look_of_a_restore(snap, folder, ashes, monkeypatch):
    monkeypatch.setattr("xptui.core.journal.recovery.strftime", lambda *_: "2026-12-20 21:30")
    os.utime(ashes.campaign.store.path, (time.mktime((2026, 12, 20, 21, 30, 0, 0, 0, -1)),) * 2)
    assert snap(None, "roster", "r", "down", "enter", library=folder)


def test_the_look_of_the_picker(snap, folder, saves):
    assert snap(None, library=folder)
