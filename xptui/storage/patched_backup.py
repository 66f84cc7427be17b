"""The latest backup as xptui 0.1.0 left it: the save before its last write, and beside it a patch with that write."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw

from xptui.common import files
from xptui.storage.database import Database, Stored

NAME = "previous.json"
_PATCH = "last-write"


class _Patch(msgspec.Struct, array_like=True):
    after: tuple[int, int]
    size_before: int | None = None
    page: int = 0
    kept: int = 0
    added: bytes = b""


def is_in(folder: Path) -> bool:
    return (folder / NAME).is_file()


def read(path: Path) -> Stored:
    stored = Database(path).read()
    with suppress(OSError, msgspec.MsgspecError):
        patch = msgspec.msgpack.decode(files.read(path.with_name(_PATCH)), type=_Patch)
        if patch.size_before == path.stat().st_size:
            start = b"".join(stored.pages[patch.page :])[: patch.kept]
            return Stored(stored.version, [*stored.pages[: patch.page], Raw(start + patch.added)])
    return stored


def discard(folder: Path) -> None:
    for name in (NAME, _PATCH):
        files.discard(folder / name)
