"""What ships, and what it takes to start it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stories.__main__ import SAMPLES, sample
from xptui.storage.save_file import SaveFile

ROOT = Path(__file__).parent.parent

_COMMAND = """
import sys
from xptui.cli.root import xptui
xptui(sys.argv[1:], standalone_mode=False)
"""
_APP = """
import sys
from pathlib import Path
import xptui.systems
from xptui.cli.screens import Campaign, Folder, Seat
from xptui.ui.main_app import MainApp
app = MainApp(Seat(Campaign(Folder(Path(sys.argv[1])).demo())))
app.on_first_frame = app.exit
app.run(headless=True)
"""


def imported(code, *words):
    script = f"{code}\nprint('\\n', *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *words], capture_output=True, text=True, check=True, timeout=120
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("line", ["list", "check demo", "export demo --format json", "undo demo", "keys list demo"])
def test_a_command_that_opens_no_screen_imports_neither_textual_nor_asyncssh(folder, line):
    folder.demo()
    assert not {"textual", "asyncssh"} & imported(_COMMAND, *line.split())


def test_the_roster_is_drawn_without_the_other_screens_or_the_slow_libraries(folder):
    folder.demo()
    modules = imported(_APP, str(folder.path))
    assert "xptui.ui.screens.roster" in modules
    slow = {
        "asyncssh",
        "aiohttp",
        "jinja2",
        "segno",
        "xptui.serve.web",
        "xlsxwriter",
        "markdown_it",
        "xptui.ui.screens.ledger",
        "xptui.ui.widgets.form",
    }
    assert not slow & modules
    assert not {"aiohttp", "hashlib", "jinja2", "openpyxl", "pyperclip", "segno"} & modules
    later = r"xptui\.(exchange|serve|core\.growth|core\.views\.growth|ui\.preload|ui\.screens\.(?!roster))"
    assert not [name for name in modules if re.match(later, name)]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_sample_is_what_its_story_tells(path):
    """If this fails, run `python -m tests.stories`."""
    assert SaveFile(path).read() == [page.raw for page in sample(SAMPLES[path]).pages]


def test_an_argument_is_taken_as_it_is_typed(folder):
    """On Windows, click would expand it."""
    folder.demo()
    words = ["award", "demo", "Grukk", "--exp", "5", "--reason", "$PATH *"]
    assert b"$PATH *" in subprocess.run([sys.executable, "-m", "xptui", *words], capture_output=True).stdout


def test_ci_runs_the_readmes_test_command():
    _, tests = re.findall(r"```sh\n(.*)\n```", (ROOT / "README.md").read_text("utf-8"))[:2]
    assert tests in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_shell_completes_commands_and_campaigns(folder):
    from click.shell_completion import ShellComplete

    from xptui.cli.root import xptui

    folder.demo()
    shell = ShellComplete(xptui, {}, "xptui", "_XPTUI_COMPLETE")
    assert [each.value for each in shell.get_completions([], "ex")] == ["export"]
    assert [each.value for each in shell.get_completions(["open"], "D")] == ["demo"]
    assert [each.value for each in shell.get_completions(["demo", "--screen"], "sh")] == ["shop"]
