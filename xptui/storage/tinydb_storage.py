"""A TinyDB storage that cannot tear a file, and does not decode what it only has to write back.

TinyDB's own `JSONStorage` writes in place and takes an empty file for an empty database.
"""

import errno
import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from tinydb.storages import Storage

from xptui.storage import files

Tables = dict[str, dict[str, dict[str, Raw]]]
"""By table, document id and field."""

Stamp = tuple[int, int, int]

MAX_BYTES = 500_000_000


def stamp_of(stat: os.stat_result) -> Stamp:
    return stat.st_ino, stat.st_mtime_ns, stat.st_size


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OSError(errno.EFBIG, f"a save holds at most {MAX_BYTES // 10**6} megabytes")


class AtomicStorage(Storage):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: Tables | None = None
        self._stamp: Stamp | None = None
        self._encoder = msgspec.json.Encoder()
        self._buffer = bytearray()

    def changed(self) -> bool:
        try:
            return stamp_of(self.path.stat()) != self._stamp
        except OSError:
            return self._stamp is not None

    def load(self) -> None:
        """Read the file afresh. If that fails, it counts as unchanged until it is written again."""
        self._tables = self._stamp = None
        with self.path.open("rb") as file:
            self._stamp = stamp_of(os.fstat(file.fileno()))
            _check_size(self._stamp[2])
            self._tables = msgspec.json.decode(file.read(), type=Tables)

    def read(self) -> Tables | None:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        try:
            self._encoder.encode_into(data, self._buffer)
            _check_size(len(self._buffer))
            files.replace(self.path, self._buffer)
        except BaseException:
            # TinyDB has already changed the tables in memory, so they must be read again.
            self._tables = self._stamp = None
            raise
        self._tables, self._stamp = data, stamp_of(self.path.stat())
