"""What every section of the benchmark works with: campaigns to spoil, programs to start, and the report."""

import os
import shutil
import subprocess
import sys
import venv
from functools import cached_property
from pathlib import Path

from tests.bench import campaign
from tests.bench.report import Report, side_by_side, timed
from tests.bench.terminal import Terminal
from xptui.core.calendar import AdvanceDays
from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.storage import afterwards
from xptui.storage.folder import Folder
from xptui.storage.side_folders import local_root

SIZES = {"demo": "the demo", "10000": "10,000 entries", "100000": "100,000 entries"}
"""The campaigns' names, and what the report calls them."""

WIDE = "wide"
"""The name of a campaign of 12 characters with 80 skills each."""

ON_THE_ROSTER = "Bram Okoro"


class Lab:
    def __init__(self, scratch, peers, seed, rounds):
        self.scratch, self.seed, self.rounds = scratch, seed, rounds
        self.report = Report()
        self.saves = scratch / "saves"
        self._state = scratch / "state"
        self.xptui = Path(sys.executable).with_name("xptui")
        homes = {f"XDG_{each}_HOME": str(scratch / each.lower()) for each in ("CONFIG", "DATA", "CACHE", "STATE")}
        os.environ["XPTUI_STATE"] = str(self._state)
        self.env = {
            **{name: value for name, value in os.environ.items() if name not in _UNWANTED},
            **homes,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "XPTUI_SAVES": str(self.saves),
        }
        self._peers = peers
        self._originals = Folder(scratch / "originals")

    def fresh(self, *names):
        """Put unspoilt copies of these campaigns, from `SIZES`, in the folder of saves. Returns that folder."""
        afterwards.finish()
        for name in names:
            if not (self._originals.path / f"{name}.json").exists():
                self._make(name)
            for part in (Path(f"{name}.json"), Path(".xptui", name)):
                source, copy = self._originals.path / part, self.saves / part
                copy.parent.mkdir(parents=True, exist_ok=True)
                if source.is_dir():
                    shutil.rmtree(copy, ignore_errors=True)
                    shutil.copytree(source, copy)
                else:
                    copy.unlink(missing_ok=True)
                    shutil.copy2(source, copy)
        folder = Folder(self.saves)
        # Otherwise each fresh copy would be found to be behind the last.
        for name in names:
            shutil.rmtree(local_root(self.saves) / name, ignore_errors=True)
            (store := folder.store(name)).read()
            store.other_copies()
        os.sync()
        return folder

    def terminal(self, *command, **options):
        return Terminal(command, self.env, cwd=self.scratch, **options)

    def app(self, name):
        """xptui in a terminal, at rest on a campaign's roster."""
        terminal = self.terminal(self.xptui, "open", name)
        terminal.shows(ON_THE_ROSTER)
        terminal.settle(0.5)
        return terminal

    def start(self, wanted, *command):
        """Milliseconds from exec to the bytes that show a text."""
        with self.terminal(*command) as terminal:
            return (terminal.shows(wanted) - terminal.started) * 1000

    def command(self, *words):
        """Milliseconds that an xptui command takes, from exec to exit."""
        command = [self.xptui, *map(str, words)]
        return timed(lambda: subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL))

    def side_by_side(self, measures, rounds=None):
        """Medians, after one round that compiles bytecode and fills the disk's cache."""
        side_by_side(1, measures)
        return side_by_side(rounds or self.rounds, measures)

    @cached_property
    def floor(self):
        """The text and the command of a Textual app that shows one `Static`."""
        return "the floor", sys.executable, Path(__file__).with_name("floor.py")

    def peer(self, name, program=None):
        """A peer's command, installed in an environment of its own the first time that it is needed."""
        home = self._peers / name
        if not any(home.glob(f"lib/*/site-packages/{name.replace('-', '_')}-*.dist-info")):
            venv.create(home, with_pip=True)
            subprocess.run([home / "bin" / "pip", "install", "-q", name], check=True, stdout=sys.stderr)
        return home / "bin" / (program or name)

    def _make(self, name):
        if name == "demo":
            gm = Seat(Campaign(self._originals.demo()))
            gm.run(campaign.KEEP_ROLLS)
            gm.run(AdvanceDays(1))
        elif name == WIDE:
            campaign.write_wide(self._originals, name, self.seed)
        else:
            campaign.write(self._originals, name, int(name), self.seed)


_UNWANTED = ("PYTHONDONTWRITEBYTECODE", "NO_COLOR", "TMUX", "LINES", "COLUMNS")
