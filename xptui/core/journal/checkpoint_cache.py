"""A note beside the save that spares a long campaign most of its replay when it opens.

It is used only for the very entries and the very code that made it. The save does not need it.
"""

import os
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from xptui.common.plain import read_fraction, write_fraction
from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import Revisions
from xptui.core.ports import Notes

T = TypeVar("T")

_NOTE = "checkpoints"


class _Cache(msgspec.Struct):
    count: int
    checksum: int
    revisions: Revisions
    checkpoints: dict[int, bytes]
    marks: list[str]
    """Of each full page."""


def keep(notes: Notes, history: History) -> None:
    count = len(history.log)
    marks = [page.marks for page in history.log.pages[: count // PAGE]]
    checksum, checkpoints = history.log.checksum(count), dict(history.checkpoints)
    write_cached(notes, _NOTE, _Cache(count, checksum, history.revisions, checkpoints, marks))


def recall(notes: Notes, log: Log) -> History:
    """The history of as much of the log as the note covers, which may be none of it."""
    cached = read_cached(notes, _NOTE, _Cache) if len(log) > PAGE else None
    if not cached or cached.count > len(log) or cached.checksum != log.checksum(cached.count):
        return History.blank()
    for page, marks in zip(log.pages, cached.marks, strict=False):
        page.marks = marks
    return History(log.first(cached.count), cached.revisions, cached.checkpoints)


def write_cached(notes: Notes, key: str, value: object) -> None:
    data = msgspec.msgpack.encode(value, enc_hook=write_fraction)
    notes.write_note(key, crc32(data, _code()).to_bytes(4) + data)


def read_cached(notes: Notes, key: str, type: type[T]) -> T | None:
    """What this very code has written, if it is still all there."""
    note = memoryview(notes.read_note(key) or b"")
    if note[:4] != crc32(note[4:], _code()).to_bytes(4):
        return None
    return msgspec.msgpack.decode(note[4:], type=type, dec_hook=read_fraction)


@cache
def _code() -> int:
    """Changes whenever the code that replays a ledger does."""
    package = Path(__file__).parents[2]
    found = [
        (name, stat.st_size, stat.st_mtime_ns)
        for layer in ("common", "core", "systems")
        for folder, _, names in os.walk(package / layer)
        if not {"screens", "views", "__pycache__"} & set(folder.removeprefix(str(package)).split(os.sep))  # noqa: PTH206
        for name in names
        if name.endswith(".py") and (stat := os.stat(f"{folder}/{name}"))  # noqa: PTH116
    ]
    return crc32(repr(sorted(found)).encode())
