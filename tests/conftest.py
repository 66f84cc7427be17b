import os

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import begin
from xptui.storage import afterwards
from xptui.storage.folder import Folder

for variable in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_computer(tmp_path_factory):
    """What xptui keeps outside a folder of saves stays out of the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XPTUI_STATE", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True)
def _backups_written():
    yield
    afterwards.finish()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder of campaigns, which the command line uses too."""
    monkeypatch.setenv("XPTUI_SAVES", str(tmp_path / "saves"))
    return Folder(tmp_path / "saves")


@pytest.fixture
def gm():
    """The GM's seat at an empty campaign of every system, kept in memory."""
    return begin()


@pytest.fixture
def cli(folder):
    """Runs `xptui` with some arguments, and gives click's result. A traceback fails the test."""
    from click.testing import CliRunner

    from xptui.cli.root import xptui

    return lambda *words: CliRunner().invoke(xptui, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
async def play():
    """`table = await play(seat)` starts the app, and it is stopped when the test ends."""
    from tests.ui.driving import Session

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
    from tests.ui.driving import press
    from xptui.ui.main_app import MainApp

    def compare(seat, screen="roster", *keys, size=(80, 24), library=None):
        app = MainApp(seat, library, screen)
        return snap_compare(app, terminal_size=size, run_before=lambda pilot: press(app, *keys))

    return compare


@pytest.fixture
async def serve():
    """`site = await serve(gm)` starts a web server, and it is stopped when the test ends."""
    from tests.serve.web.clients import Site

    sites = []

    async def start(gm, **options):
        sites.append(await Site(gm).start(**options))
        return sites[-1]

    yield start
    for site in sites:
        for session in site.sessions:
            await session.close()
        await site.stop()
