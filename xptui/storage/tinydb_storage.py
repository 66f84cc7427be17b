"""A TinyDB storage that cannot tear a file, and does not decode what it only has to write back.

TinyDB's own `JSONStorage` writes in place and takes an empty file for an empty database.
"""

import errno
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from tinydb.storages import Storage

from xptui.common import files
from xptui.common.files import Stamp, stamp_of

Tables = dict[str, dict[str, dict[str, Raw]]]
"""By table, document id and field."""

MAX_BYTES = 500_000_000


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OSError(errno.EFBIG, f"a save holds at most {MAX_BYTES // 10**6} megabytes")


def encoded(tables: dict[str, dict[str, Any]]) -> Iterator[bytes]:
    """The JSON, a document at a time, so that a long campaign is never in memory twice."""
    encode = msgspec.json.encode
    yield b"{"
    for place, (name, table) in enumerate(tables.items()):
        yield b"," * bool(place) + encode(name) + b":{"
        for at, (id, document) in enumerate(table.items()):
            yield b"," * bool(at) + encode(id) + b":"
            yield encode(document)
        yield b"}"
    yield b"}"


def _within_the_limit(pieces: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        _check_size(size := size + len(piece))
        yield piece


class AtomicStorage(Storage):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: Tables | None = None
        self._stamp: Stamp | None = None

    def changed(self) -> bool:
        try:
            return stamp_of(files.patiently(self.path.stat)) != self._stamp
        except OSError:
            return self._stamp is not None

    def load(self) -> None:
        """Read the file afresh. If that fails, it counts as unchanged until it is written again."""
        self._tables = self._stamp = None
        with files.patiently(lambda: self.path.open("rb")) as file:
            self._stamp = stamp_of(os.fstat(file.fileno()))
            _check_size(self._stamp[2])
            data = file.read()
        self._tables = msgspec.json.decode(data, type=Tables)

    def read(self) -> Tables | None:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        try:
            files.replace(self.path, _within_the_limit(encoded(data)), locked=True)
        except BaseException:
            # TinyDB has already changed the tables in memory, so they must be read again.
            self._tables = self._stamp = None
            raise
        self._tables, self._stamp = data, stamp_of(files.patiently(self.path.stat))
