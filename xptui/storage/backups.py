"""The backups of one save. Whoever changes them holds the save's lock.

A write leaves the old file unused, so giving that file a second name backs it up without copying a byte. A link is
named as a backup only once the save has moved on: a program that writes in place would otherwise ruin both.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Raw

from xptui.common.refusal import Refused
from xptui.core.ports import Backup
from xptui.storage import files
from xptui.storage.database import Database

KEPT = ((len("2027-01-05T213000.000000"), 10), (len("2027-01-05"), 10), (len("2027-01"), 12))
"""Rotation spares the 10 newest, and the newest of each of 10 days and of 12 months."""

LATEST = "latest"
DAMAGED, DELETED, REPLACED = "damaged", "deleted", "replaced"
_TAKEN = "%Y-%m-%dT%H%M%S.%f"
_STALE_SECONDS = 3600


class _Step(msgspec.Struct, array_like=True):
    """The last write: what it takes to turn the file before it into the file after it."""

    after: tuple[int, int]
    size_before: int | None = None
    """None if the latest backup is a copy of the save, and lacks nothing."""
    page: int = 0
    kept: int = 0
    added: bytes = b""


class Backups:
    def __init__(self, save: Path, beside: Path) -> None:
        self._save = save
        self.folder = beside / "backups"
        self._previous = self.folder / "previous.json"
        self._step = self.folder / "last-write"

    def all(self) -> list[Backup]:
        """The newest first."""
        found = [each for each in self._dated() if each.why != DAMAGED]
        with suppress(OSError):
            taken = (self._step if self._step.exists() else self._previous).stat().st_mtime
            found.insert(0, Backup(LATEST, taken, LATEST))
        return found

    def path_of(self, id: str) -> Path:
        return self._previous if id == LATEST else self.folder / f"{id}.json"

    def read(self, id: str) -> Sequence[Raw]:
        pages = list(Database(self.path_of(id)).read())
        step = self._last_step() if id == LATEST else None
        if step and step.size_before == self._previous.stat().st_size:
            start = b"".join(pages[step.page :])[: step.kept]
            pages[step.page :] = [Raw(start + step.added)]
        return pages

    @contextmanager
    def following(self, pages: Sequence[Raw], index: int, page: Raw, run: int) -> Iterator[None]:
        """Goes round the write of one page. A backup that cannot be made does not stop the save."""
        held = None
        with suppress(OSError):
            step = self._last_step()
            if not step or step.after != self._stamp():
                self.spare_latest(pages)
            held = self._hold()
        try:
            yield
            if held:
                with suppress(OSError):
                    self._rotate(held, f"run {run}")
                    size = held.stat().st_size
                    held.replace(self._previous)
                    old, new = b"".join(pages[index:])[:-1], bytes(page)
                    kept = len(old) if new.startswith(old) else 0
                    self._record(_Step(self._stamp(), size, index, kept, new[kept:]))
        finally:
            files.discard(held)

    @contextmanager
    def setting_aside(self, why: str) -> Iterator[Path]:
        """Goes round the replacing of the whole save, which is kept for good."""
        held, aside = self._hold(), self.new_path(why)
        held.replace(aside)
        try:
            yield aside
        except BaseException:
            files.discard(aside)
            raise

    def spare_latest(self, pages: Sequence[Raw]) -> None:
        """Keep the latest backup for good if it holds what these pages do not, as when an older copy took over."""
        try:
            latest = self.read(LATEST)
        except Refused:
            return
        if not _continues(pages, latest):
            Database(self.new_path(REPLACED)).write_new(latest)

    def start_afresh(self) -> None:
        """Make the latest backup a copy of the save as it is, or nothing if there is no save."""
        files.discard(self._step)
        files.discard(self._previous)
        with suppress(OSError):
            self.folder.mkdir(0o700, exist_ok=True)
            files.replace(self._previous, self._save.read_bytes())
            self._record(_Step(self._stamp()))

    def new_path(self, why: str) -> Path:
        self.folder.mkdir(0o700, exist_ok=True)
        return self.path_of(f"{datetime.now().strftime(_TAKEN)} {why}")

    def _hold(self) -> Path:
        self.folder.mkdir(0o700, exist_ok=True)
        held = self.folder / "outgoing"
        held.unlink(missing_ok=True)
        files.link(self._save, held)
        return held

    def _rotate(self, held: Path, why: str) -> None:
        today = f"{datetime.now():%Y-%m-%d}"
        if any(name.startswith(today) and name.endswith(f" {why}.json") for name in os.listdir(self.folder)):  # noqa: PTH208
            return
        files.link(held, self.new_path(why))
        rotating = [each.id for each in self._dated() if each.why.startswith("run ")]
        spared: set[str] = set()
        for length, count in KEPT:
            spared.update(list({id[:length]: id for id in reversed(rotating)}.values())[-count:])
        for id in set(rotating) - spared:
            files.discard(self.path_of(id))
        for left in (*self.folder.parent.glob(".*.tmp"), *self.folder.glob(".*.tmp")):
            if left.stat().st_mtime < time.time() - _STALE_SECONDS:
                files.discard(left)

    def _dated(self) -> list[Backup]:
        found = []
        for path in sorted(self.folder.glob("* *.json"), reverse=True):
            taken, _, why = path.stem.partition(" ")
            with suppress(ValueError):
                found.append(Backup(path.stem, datetime.fromisoformat(taken).timestamp(), why))
        return found

    def _record(self, step: _Step) -> None:
        self._step.unlink(missing_ok=True)
        self._step.write_bytes(msgspec.msgpack.encode(step))

    def _last_step(self) -> _Step | None:
        try:
            return msgspec.msgpack.decode(self._step.read_bytes(), type=_Step)
        except (OSError, msgspec.MsgspecError):
            return None

    def _stamp(self) -> tuple[int, int]:
        stat = self._save.stat()
        return stat.st_size, stat.st_mtime_ns


def _continues(pages: Sequence[Raw], earlier: Sequence[Raw]) -> bool:
    full = max(0, len(earlier) - 1)
    last = b"".join(earlier[full:])[:-1]
    return list(pages[:full]) == list(earlier[:full]) and b"".join(pages[full : full + 1]).startswith(last)
