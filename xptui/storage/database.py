"""A save or a backup as a file: a TinyDB database with a `format` table and a `ledger` table of pages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import msgspec
from msgspec import Raw
from tinydb import TinyDB

from xptui.common.refusal import Refused
from xptui.core.journal.migrations import migrated
from xptui.core.ports import FORMAT, Damaged, Notes, NotSaved
from xptui.storage import files
from xptui.storage.tinydb_storage import AtomicStorage

APP = "xptui"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.format = FORMAT
        self._notes: Notes | None = None
        self._db = TinyDB(path, storage=AtomicStorage)
        self._storage = cast(AtomicStorage, self._db.storage)

    def read(self) -> Sequence[Raw]:
        try:
            self._storage.load()
            self._check_format()
            if self.format < FORMAT:
                self._migrate()
            return self._pages()
        except OSError as error:
            raise Refused(f"The campaign “{self.name}” cannot be read: {files.cause(error)}.") from None
        except Damaged as damage:
            raise self._damaged(str(damage)) from None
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

    def write_new(self, pages: Iterable[Raw]) -> None:
        ledger = {str(number): {"entries": page} for number, page in enumerate(pages, 1)}
        with self.saving():
            self._storage.write({"format": {"1": {"app": APP, "version": FORMAT}}, "ledger": ledger})
        self.format = FORMAT

    def _migrate(self) -> None:
        """In memory. The next write saves it."""
        tables = self._storage.read() or {}
        pages = migrated(self._pages(), self.format, self._notes)
        tables["ledger"] = {str(number): {"entries": page} for number, page in enumerate(pages, 1)}
        tables["format"]["1"]["version"] = Raw(b"%d" % FORMAT)

    def _pages(self) -> list[Raw]:
        ledger = (self._storage.read() or {}).get("ledger", {})
        return [ledger[str(number)]["entries"] for number in range(1, len(ledger) + 1)]

    def _check_format(self) -> None:
        format = {key: raw for document in self._db.table("format") for key, raw in document.items()}
        if msgspec.json.decode(format["app"]) != APP:
            raise KeyError("app")
        version = self.format = msgspec.json.decode(format["version"], type=int)
        if version > FORMAT:
            raise Refused(
                f"The campaign “{self.name}” was saved by a newer xptui (format {version}; this one reads "
                f"{FORMAT}). Upgrade xptui to open it. The file has not been touched."
            )

    @contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NotSaved(f"Not saved: {files.cause(error)}. “{self.name}” is as it was.") from None

    def _damaged(self, cause: str) -> Damaged:
        return Damaged.campaign(self.name, cause)
