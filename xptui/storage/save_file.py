"""One campaign's save, with its lock, its notes and its backups."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Raw
from tinydb.table import Document

from xptui.core.ports import FORMAT, NotSaved
from xptui.storage import files
from xptui.storage.backups import Backups
from xptui.storage.database import Database

LOCK_SECONDS = 30


class SaveFile(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.beside = path.parent / ".xptui" / path.stem
        """Holds the lock, the notes and the backups."""
        self.backups = Backups(path, self.beside)
        self._notes = self

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # Slow to import, and not needed to show a campaign.

        # A save that is linked into a second folder still has only one lock.
        real = SaveFile(self.path.resolve()).beside if self.path.is_symlink() else self.beside
        lock = FileLock(real / "lock")
        try:
            with self.saving():
                for folder in {real, self.beside}:
                    folder.mkdir(parents=True, exist_ok=True)
                try:
                    lock.acquire(LOCK_SECONDS, poll_interval=0.005)
                except Timeout:
                    raise NotSaved(f"Not saved: another program has held “{self.name}” for too long.") from None
            yield
        finally:
            lock.release()

    def write(self, index: int, page: Raw, run: int = 1) -> None:
        with self.saving():
            # Replacing a file needs no permission from the file itself, so its protection is honoured here.
            if not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)):
                raise OSError("the file is read-only")
            pages, ledger = self._pages(), self._db.table("ledger")
            with self.backups.following(pages, index, page, run):
                # For a new page, `upsert` would write the file twice.
                if index < len(pages):
                    ledger.update({"entries": page}, doc_ids=[index + 1])
                else:
                    ledger.insert(Document({"entries": page}, doc_id=index + 1))
        self.format = FORMAT

    def read_note(self, key: str) -> bytes | None:
        try:
            return (self.beside / key).read_bytes()
        except OSError:
            return None

    def write_note(self, key: str, data: bytes | None) -> None:
        with suppress(OSError):
            if data is None:
                (self.beside / key).unlink()
            else:
                self.beside.mkdir(parents=True, exist_ok=True)
                files.replace(self.beside / key, data, durable=False)

    def forget_notes(self) -> None:
        for path in self.beside.iterdir():
            if path.name != "lock":
                files.discard(path)
