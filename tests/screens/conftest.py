import pytest

from tests.screens.driving import Session


@pytest.fixture
async def play():
    """`table = await play(seat)` starts the app, and it is stopped when the test ends."""
    sessions = []

    async def start(seat, screen="roster", size=(80, 24), library=None):
        sessions.append(Session(seat, screen, size, library))
        return await sessions[-1].start()

    yield start
    for session in sessions:
        await session.stop()


@pytest.fixture
def snap(snap_compare):
    """`assert snap(seat, "ledger", "down")` compares a screen, after some keys, with its snapshot."""
    from tests.screens.driving import press
    from xptui.ui.app import Xptui

    def compare(seat, screen="roster", *keys, size=(80, 24), library=None):
        app = Xptui(seat, library, screen)
        return snap_compare(app, terminal_size=size, run_before=lambda pilot: press(app, *keys))

    return compare
