"""Whatever two computers and a sync tool do, each can get back every entry that it acknowledged."""

import os
import shutil
import tempfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.helpers import add, begin, seat_at
from xptui.common.refusal import Refused
from xptui.core.calendar import AdvanceDays
from xptui.core.copies import KEEP
from xptui.core.journal.recovery import Recovery
from xptui.core.journal.undo import Undo
from xptui.storage import afterwards, backups
from xptui.storage.folder import Folder

NAMES = ("ashes", "embers")
computers, names, numbers = st.sampled_from([0, 1]), st.sampled_from(NAMES), st.integers(0, 5)


def ids(history):
    return {heading.id for heading in history.log.newest_first()}


class TwoComputers(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        self.patch.setenv("XPTUI_STATE", str(self.root / "state"))
        self.patch.setattr(os, "fsync", lambda _: None)
        self.folders = [Folder(self.root / name) for name in ("desk", "laptop")]
        self.acknowledged = [set(), set()]
        self.characters, self.seeds = {}, iter(range(10, 10**6))
        begin("percentile", library=self.folders[0], name=NAMES[0])
        self.sync(whole=True, conflicts=False, favoured=0)
        for computer in (0, 1):
            self.play(computer, 0, "add", warned=False)

    def seat(self, computer, number):
        saves = sorted(each.name for each in self.folders[computer].saves() if each.name in NAMES)
        return seat_at(self.folders[computer].store(saves[number % len(saves)]), next(self.seeds)) if saves else None

    @rule(computer=computers, number=numbers, what=st.sampled_from(["add", "add", "day", "undo"]), warned=st.booleans())
    def play(self, computer, number, what, warned):
        if not (seat := self.seat(computer, number)):
            return
        if warned:
            seat.campaign.compare_copies()
        if what == "add":
            name = f"Character {next(self.seeds)}"
            assert self.characters.setdefault(add(seat, name), name) == name, "An id was given out twice."
        elif what == "day" or not seat.state.party:
            seat.run(AdvanceDays(1))
        else:
            with suppress(Refused):
                seat.run(Undo())
        self.acknowledged[computer].add(seat.campaign.history.log[len(seat.ledger)].id)

    @rule(whole=st.booleans(), conflicts=st.booleans(), favoured=computers)
    def sync(self, whole, conflicts, favoured):
        """The newest file wins, and which that is depends on two clocks."""
        afterwards.finish()
        winner, loser = self.folders[favoured].path, self.folders[1 - favoured].path
        for source, target in ((winner, loser), (loser, winner)):
            for file in [each for each in source.glob("**/*" if whole else "*.json") if each.is_file()]:
                there = target / file.relative_to(source)
                there.parent.mkdir(parents=True, exist_ok=True)
                if conflicts and there.stem in NAMES and there.exists() and there.read_bytes() != file.read_bytes():
                    there.replace(there.with_stem(f"{there.stem}.sync-conflict-20270105-{next(self.seeds)}-ABCDEFG"))
                shutil.copyfile(file, there)

    @rule(source=computers)
    def mirror(self, source):
        """One folder is made just like the other, so that files are removed too."""
        afterwards.finish()
        shutil.rmtree(self.folders[1 - source].path)
        shutil.copytree(self.folders[source].path, self.folders[1 - source].path)

    @rule(computer=computers, number=numbers, keep=st.sampled_from(KEEP))
    def settle(self, computer, number, keep):
        if (seat := self.seat(computer, number)) and (found := seat.campaign.compare_copies()):
            this, copy = ids(seat.campaign.history), seat.campaign.settle(found[0], keep)
            left_out = {copy.other.log[n].id for n in copy.merged.refused}
            expected = {"this": this, "other": ids(copy.other), "both": this | ids(copy.other) - left_out}
            assert ids(seat.campaign.history) == expected[keep]

    @rule(computer=computers, name=names, number=numbers)
    def restore(self, computer, name, number):
        with suppress(Refused):
            archive = self.folders[computer].archive(name)
            if not archive.undelete() and (recovery := Recovery(archive)).backups:
                recovery.restore(recovery.of(recovery.backups[number % len(recovery.backups)]))

    @rule(computer=computers, name=names, how=st.sampled_from(["rename", "copy", "delete", "remove", "new"]))
    def handle_the_file(self, computer, name, how):
        folder = self.folders[computer]
        path, other = (folder.path / f"{each}.json" for each in sorted(NAMES, key=name.__ne__))
        if not path.exists():
            if how == "new":
                begin("percentile", library=folder, name=name)
        elif how == "rename":
            path.replace(other)
        elif how == "copy":
            shutil.copyfile(path, other)
        elif how == "delete":
            folder.archive(name).delete()
        elif how == "remove":
            path.unlink()

    @rule(days=st.integers(-400, 400))
    def set_the_clock(self, days):
        class Clock(datetime):
            @classmethod
            def now(cls):
                return datetime.now() + timedelta(days)

        self.patch.setattr(backups, "datetime", Clock)

    @invariant()
    def every_acknowledged_entry_is_on_offer(self):
        for folder, acknowledged in zip(self.folders, self.acknowledged, strict=True):
            missing = set(acknowledged)
            for history in self.on_offer(folder) if missing else ():
                if not (missing := missing - ids(history)):
                    break
            assert not missing

    def teardown(self):
        afterwards.finish()
        self.patch.undo()
        shutil.rmtree(self.root)

    def on_offer(self, folder):
        for name in (*NAMES, *(each.name for each in folder.saves() if each.name not in NAMES)):
            with suppress(Refused):
                recovery = Recovery(folder.archive(name))
                yield from filter(None, [recovery.present])
                yield from (recovery.of(each).history for each in recovery.backups)


TestTwoComputers = TwoComputers.TestCase
TestTwoComputers.settings = settings(max_examples=int(os.environ.get("EXAMPLES", "25")), stateful_step_count=30)
