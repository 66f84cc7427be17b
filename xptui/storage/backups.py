"""One folder of backups, each a plain and complete save. Whoever adds a numbered one holds the save's lock.

Their order is that of the numbers in their names. The time in a name is only shown, since clocks are set back.
"""

import os
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Raw

from xptui.common import files
from xptui.common.refusal import Refused
from xptui.core.ports import DELETED, LATEST, Backup
from xptui.storage import patched_backup
from xptui.storage.database import Database, Stored

KEPT = ((None, 10), (len("2027-01-05"), 10), (len("2027-01"), 12))
"""Rotation spares the 10 newest, and the newest of each of 10 days and of 12 months."""

DAMAGED = "damaged"
_NAME = r"(?:(?P<number>\d+) )?(?P<taken>\d{4}-\d\d-\d\dT[\d.]+) (?P<why>[a-z]+|run \d+)\.json"
_STALE_SECONDS = 3600


def in_order(backups: Iterable[Backup]) -> list[Backup]:
    """The newest first. Those of 0.1.0 have no number, but a ledger only grows."""

    def place(backup: Backup) -> tuple[int, bool, int]:
        path = Path(backup.id)
        if number := _number(path.name):
            return number, False, 0
        with suppress(OSError):
            return 0, backup.why == DELETED and not patched_backup.is_in(path.parent), path.stat().st_size
        return 0, False, 0

    return sorted(backups, key=place, reverse=True)


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._latest = folder / f"{LATEST}.json"

    def all(self) -> list[Backup]:
        return [*filter(None, [self.latest()]), *in_order(self.numbered())]

    def latest(self) -> Backup | None:
        path = self.folder / patched_backup.NAME if patched_backup.is_in(self.folder) else self._latest
        with suppress(OSError):
            return Backup(str(path), path.stat().st_mtime, LATEST)
        return None

    def numbered(self) -> list[Backup]:
        found = []
        for name in self._names():
            with suppress(ValueError, OverflowError, OSError):
                if (parts := re.fullmatch(_NAME, name)) and parts["why"] != DAMAGED:
                    taken = datetime.fromisoformat(parts["taken"]).timestamp()
                    found.append(Backup(str(self.folder / name), taken, parts["why"]))
        return found

    @staticmethod
    def read(backup: Backup) -> Stored:
        path = Path(backup.id)
        return patched_backup.read(path) if path.name == patched_backup.NAME else Database(path).read()

    @staticmethod
    def readable(backup: Backup | None) -> Sequence[Raw] | None:
        with suppress(Refused):
            return Backups.read(backup).in_present_format("") if backup else None
        return None

    def new_name(self, why: str, *others: "Backups") -> str:
        """One that comes after all that are here, and in these other folders."""
        last = max((_number(name) for each in (self, *others) for name in each._names()), default=0)
        return f"{last + 1:05} {datetime.now():%Y-%m-%dT%H%M%S.%f} {why}.json"

    def add(self, name: str, data: bytes | Iterable[bytes]) -> Path:
        self.folder.mkdir(0o700, exist_ok=True)
        files.replace(self.folder / name, data)
        return self.folder / name

    def set_latest(self, data: Iterable[bytes]) -> None:
        self.add(self._latest.name, data)
        patched_backup.discard(self.folder)

    def drop_latest(self) -> None:
        files.discard(self._latest)
        patched_backup.discard(self.folder)

    def has_one_of_today(self, why: str) -> bool:
        today = f"{datetime.now():%Y-%m-%d}T"
        return any(today in name and name.endswith(f" {why}.json") for name in self._names())

    def thin_out(self) -> None:
        rotating = [each for each in in_order(self.numbered()) if each.why.startswith("run ")]
        spared: set[Backup] = set()
        for length, most in KEPT:
            newest: dict[str, Backup] = {}
            for each in rotating:
                newest.setdefault(datetime.fromtimestamp(each.taken).isoformat()[:length] if length else each.id, each)
            spared.update(list(newest.values())[:most])
        for each in set(rotating) - spared:
            files.discard(Path(each.id))
        for left in (*self.folder.parent.glob(".*.tmp"), *self.folder.glob(".*.tmp")):
            if left.stat().st_mtime < time.time() - _STALE_SECONDS:
                files.discard(left)

    def _names(self) -> list[str]:
        with suppress(OSError):
            return sorted(os.listdir(self.folder), reverse=True)  # noqa: PTH208
        return []


def _number(name: str) -> int:
    parts = re.fullmatch(_NAME, name)
    return int(parts["number"] or 0) if parts else 0
