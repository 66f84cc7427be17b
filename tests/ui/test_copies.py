import asyncio

import pytest
from filelock import FileLock
from textual.events import Key

from tests.helpers import add, begin, seat_at
from xptui.core.calendar import AdvanceDays
from xptui.core.seat import Seat


@pytest.fixture
def parted(folder):
    """A save that holds Cy, in the place of one that held Bram and a day's advance."""
    seat = begin("percentile", library=folder, name="Ashes")
    add(seat, "Ann")
    path = seat.campaign.store.path
    elsewhere = type(folder)(folder.path.with_name("elsewhere"))
    elsewhere.path.mkdir()
    (elsewhere.path / path.name).write_bytes(path.read_bytes())
    add(seat, "Bram")
    seat.run(AdvanceDays(1))
    add(other := seat_at(elsewhere.store("ashes"), seed=2), "Cy")
    other.run(AdvanceDays(3))
    seat.campaign.poll_seconds = 0.005
    return seat, lambda: path.write_bytes((elsewhere.path / path.name).read_bytes())


async def shows(table, text):
    async with asyncio.timeout(20):
        while text not in table.text:
            await asyncio.sleep(0.01)


def party(table):
    return [each.name for each in table.state.party]


@pytest.mark.parametrize(
    ("keys", "names"),
    [(["enter"], ["Ann", "Cy", "Bram"]), (["down", "enter"], ["Ann", "Cy"]), (["end", "enter"], ["Ann", "Bram"])],
)
async def test_a_sync_under_the_open_app_offers_both_sides(play, folder, parted, keys, names):
    seat, sync = parted
    table = await play(seat, library=folder)
    sync()
    await shows(table, "has parted from")
    assert "Bram joined" in table.text and "Cy joined" in table.text
    await table.press(*keys)
    assert party(table) == names and "is a backup" in table.text
    assert not seat_at(folder.store("ashes")).campaign.compare_copies()


async def test_the_choice_waits_for_its_key_while_the_gm_is_busy(play, folder, parted):
    seat, sync = parted
    table = await play(seat, library=folder)
    await table.press("l")
    sync()
    await shows(table, "Another copy holds 2 entries")
    await table.press("V", "escape")
    assert "Another copy holds 2 entries" in table.text
    await table.press("V", "enter", "o")
    assert party(table) == ["Ann", "Cy", "Bram"] and "Another copy" not in table.text


async def test_the_picker_marks_a_save_that_parted_while_the_app_was_closed(play, folder, parted, monkeypatch):
    monkeypatch.setattr("xptui.ui.copy_notice.QUIET_SECONDS", 0.01)
    parted[1]()
    table = await play(None, library=folder)
    assert "! two copies" in table.text
    await table.press("enter")
    await shows(table, "Keep both")


@pytest.mark.parametrize("key", ["escape", "q", "ctrl+c"])
async def test_waiting_for_the_lock_says_so_and_can_be_given_up(play, folder, parted, monkeypatch, key):
    monkeypatch.setattr("xptui.common.waiting.PATIENCE_SECONDS", 0)
    monkeypatch.setattr("xptui.ui.app._PROGRESS_SECONDS", 0.01)
    seat, _ = parted
    table = await play(seat, library=folder)
    with FileLock(folder.path / ".xptui" / "Ashes" / "lock"):
        undoing = asyncio.ensure_future(table.press("u"))
        await shows(table, "Waiting for another program to finish with “Ashes”")
        table.app.post_message(Key(key, None))
        await undoing
    assert len(seat.ledger) == 4
    if key == "escape":
        assert "you stopped waiting" in table.text
    else:
        assert table.app.return_code == 0


async def test_a_write_behind_another_seats_wait_can_be_given_up(play, folder, parted, monkeypatch):
    monkeypatch.setattr("xptui.ui.app._PROGRESS_SECONDS", 0.01)
    seat, _ = parted
    table = await play(seat, library=folder)
    with FileLock(folder.path / ".xptui" / "Ashes" / "lock"):
        first = seat.campaign.worker.submit(Seat(seat.campaign).run, AdvanceDays(1))
        undoing = asyncio.ensure_future(table.press("u"))
        await shows(table, "Waiting for an earlier action")
        table.app.post_message(Key("escape", None))
        await undoing
        assert "you stopped waiting" in table.text
    assert first.result().record.n == seat.campaign.worker.submit(lambda: len(seat.ledger)).result() == 5


def test_the_look_of_two_copies(snap, folder, parted):
    seat, sync = parted
    sync()
    seat.campaign.compare_copies()
    assert snap(seat, "roster", library=folder)
