"""One campaign's save: a TinyDB file with a `format` table and a `ledger` table of pages."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

import msgspec
from msgspec import Raw
from tinydb import TinyDB
from tinydb.table import Document

from xptui.common.refusal import Refused
from xptui.core.ports import Damaged, NotSaved
from xptui.storage import files
from xptui.storage.tinydb_storage import AtomicStorage

if TYPE_CHECKING:
    from xptui.storage.backups import Backups

APP = "xptui"
VERSION = 1
LOCK_SECONDS = 30


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.beside = path.parent / ".xptui" / path.stem
        """Holds the lock, the notes and the backups."""
        self._db = TinyDB(path, storage=AtomicStorage)
        self._storage = cast(AtomicStorage, self._db.storage)

    @cached_property
    def backups(self) -> "Backups":
        from xptui.storage.backups import Backups

        return Backups(self)

    def read(self) -> Sequence[Raw]:
        try:
            self._storage.load()
            self._check_format()
            return self._pages()
        except OSError as error:
            raise Refused(f"The campaign “{self.name}” cannot be read: {files.cause(error)}.") from None
        except (msgspec.ValidationError, KeyError):
            raise self._damaged("it is not an xptui campaign, or a part of it is missing") from None
        except RecursionError:
            raise self._damaged("its JSON is nested far deeper than a save's ever is") from None
        except MemoryError:
            raise Refused(f"The campaign “{self.name}” cannot be read: there is not enough memory.") from None
        except (ValueError, msgspec.DecodeError):
            empty = not self.path.stat().st_size
            raise self._damaged("the file is empty" if empty else "it is cut short, or is not JSON") from None

    def changed(self) -> bool:
        return self._storage.changed()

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
            # Replacing a file needs no leave from the file itself, so its protection is honoured here.
            if not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)):
                raise OSError("the file is read-only")
            pages, ledger = self._pages(), self._db.table("ledger")
            with self.backups.following(pages, index, page, run):
                # For a new page, `upsert` would write the file twice.
                if index < len(pages):
                    ledger.update({"entries": page}, doc_ids=[index + 1])
                else:
                    ledger.insert(Document({"entries": page}, doc_id=index + 1))

    def write_new(self, pages: Iterable[Raw]) -> None:
        ledger = {str(number): {"entries": page} for number, page in enumerate(pages, 1)}
        with self.saving():
            self._storage.write({"format": {"1": {"app": APP, "version": VERSION}}, "ledger": ledger})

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

    def _pages(self) -> list[Raw]:
        ledger = (self._storage.read() or {}).get("ledger", {})
        return [ledger[str(number)]["entries"] for number in range(1, len(ledger) + 1)]

    def _check_format(self) -> None:
        format = {key: raw for document in self._db.table("format") for key, raw in document.items()}
        if msgspec.json.decode(format["app"]) != APP:
            raise KeyError("app")
        version = msgspec.json.decode(format["version"], type=int)
        if version > VERSION:
            raise Refused(
                f"The campaign “{self.name}” was saved by a newer xptui (format {version}; this one reads "
                f"{VERSION}). Upgrade xptui to open it. The file has not been touched."
            )

    @contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NotSaved(f"Not saved: {files.cause(error)}. “{self.name}” is as it was.") from None

    def _damaged(self, cause: str) -> Damaged:
        return Damaged.campaign(self.name, cause)
