"""A save or a backup as a file: a TinyDB database with a `format` table and a `ledger` table of pages."""

import json
import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct
from tinydb import TinyDB
from tinydb.table import Document

from xptui.common import files
from xptui.common.refusal import Refused
from xptui.core.journal.migrations import migrated
from xptui.core.ports import FORMAT, Damaged, Notes
from xptui.storage.tinydb_storage import AtomicStorage, Tables, encoded

APP = "xptui"
_TOO_DEEP = "its JSON is nested far deeper than a save's ever is"


class Label(Struct, frozen=True):
    """What a save says of itself. One of format 1 says neither."""

    campaign: str = ""
    name: str = ""
    """The name that it was last saved under, by which a copy knows its original."""


class Stored(Struct, frozen=True):
    version: int
    pages: Sequence[Raw]

    def in_present_format(self, name: str, notes: Notes | None = None) -> Sequence[Raw]:
        try:
            return migrated(self.pages, self.version, notes)
        except Damaged as damage:
            raise Damaged.campaign(name, damage) from None
        except RecursionError:
            raise Damaged.campaign(name, _TOO_DEEP) from None


def as_bytes(pages: Sequence[Raw], label: Label, others: Tables) -> Iterable[bytes]:
    return encoded(_contents(pages, label, others))


def _contents(pages: Sequence[Raw], label: Label, others: Tables) -> dict[str, Any]:
    ledger = {str(number): {"entries": page} for number, page in enumerate(pages, 1)}
    return {"format": _format(label), "ledger": ledger, **others}


def _format(label: Label) -> dict[str, dict[str, Raw]]:
    fields = {"app": APP, "version": FORMAT, **{key: it for key, it in msgspec.structs.asdict(label).items() if it}}
    return {"1": {key: Raw(json.dumps(value)) for key, value in fields.items()}}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.label = Label()
        self.stored = Stored(FORMAT, ())
        """As it was last read or written."""
        self._db = TinyDB(path, storage=AtomicStorage)
        self._storage = cast(AtomicStorage, self._db.storage)

    def read(self) -> Stored:
        try:
            self._storage.load()
            version = self._read_format()
            self.stored = Stored(version, self._pages())
            return self.stored
        except OSError as error:
            raise Refused(f"The campaign “{self.name}” cannot be read: {files.cause(error)}.") from None
        except (msgspec.ValidationError, KeyError):
            raise self._damaged("it is not an xptui campaign, or a part of it is missing") from None
        except RecursionError:
            raise self._damaged(_TOO_DEEP) from None
        except MemoryError:
            raise Refused(f"The campaign “{self.name}” cannot be read: there is not enough memory.") from None
        except (ValueError, msgspec.DecodeError):
            empty = not self.path.stat().st_size
            raise self._damaged("the file is empty" if empty else "it is cut short, or is not JSON") from None

    def readable(self) -> Stored | None:
        try:
            return self.read()
        except Refused:
            return None

    def changed(self) -> bool:
        return self._storage.changed()

    @property
    def other_tables(self) -> Tables:
        """Those that another program has added."""
        return {name: table for name, table in self._tables.items() if name not in ("format", "ledger")}

    def require_writable(self) -> None:
        """Replacing a file takes no permission on the file itself, so its protection is honoured here."""
        if not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)):
            raise OSError("the file is read-only")

    def write_page(self, index: int, page: Raw, label: Label) -> None:
        if label != self.label:
            self._tables["format"] = _format(label)
        ledger = self._db.table("ledger")
        # For a new page, `upsert` would write the file twice.
        if index < len(self.stored.pages):
            ledger.update({"entries": page}, doc_ids=[index + 1])
        else:
            ledger.insert(Document({"entries": page}, doc_id=index + 1))
        self.stored, self.label = Stored(FORMAT, self._pages()), label

    def write_new(self, pages: Sequence[Raw], label: Label, others: Tables) -> None:
        self._storage.write(_contents(pages, label, others))
        self.stored, self.label = Stored(FORMAT, pages), label

    @property
    def _tables(self) -> Tables:
        return self._storage.read() or {}

    def _pages(self) -> list[Raw]:
        ledger = self._tables.get("ledger", {})
        return [ledger[str(number)]["entries"] for number in range(1, len(ledger) + 1)]

    def _read_format(self) -> int:
        fields = {key: raw for document in self._db.table("format") for key, raw in document.items()}
        if msgspec.json.decode(fields["app"]) != APP:
            raise KeyError("app")
        version = msgspec.json.decode(fields["version"], type=int)
        if version > FORMAT:
            raise Refused(
                f"The campaign “{self.name}” was saved by a newer xptui (format {version}; this one reads "
                f"{FORMAT}). Upgrade xptui to open it. The file has not been touched."
            )
        self.label = msgspec.json.decode(msgspec.json.encode(fields), type=Label)
        return version

    def _damaged(self, cause: str) -> Damaged:
        return Damaged.campaign(self.name, cause)
