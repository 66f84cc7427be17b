"""A note beside the save that spares a long campaign most of its replay when it opens.

It is used only for the very entries and the very code that made it. The save does not need it.
"""

import os
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec

from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.replay import History
from xptui.core.ports import Store

_NOTE = "checkpoints"


class _Cache(msgspec.Struct):
    code: int
    count: int
    checksum: int
    undone: frozenset[int]
    checkpoints: dict[int, bytes]
    marks: list[str]
    """Of each full page."""


def keep(store: Store, history: History) -> None:
    count = len(history.log)
    marks = [page.marks for page in history.log.pages[: count // PAGE]]
    undone, checkpoints = frozenset(history.undone), dict(history.checkpoints)
    cached = _Cache(_code(), count, history.log.checksum(count), undone, checkpoints, marks)
    data = msgspec.msgpack.encode(cached)
    store.write_note(_NOTE, crc32(data).to_bytes(4) + data)


def recall(store: Store, log: Log) -> History:
    """The history of as much of the log as the note covers, which may be none of it."""
    note = store.read_note(_NOTE) if len(log) > PAGE else None
    if not note or note[:4] != crc32(note[4:]).to_bytes(4):
        return History.blank()
    try:
        cached = msgspec.msgpack.decode(note[4:], type=_Cache)
    except msgspec.MsgspecError:
        return History.blank()
    if cached.code != _code() or cached.count > len(log) or cached.checksum != log.checksum(cached.count):
        return History.blank()
    for page, marks in zip(log.pages, cached.marks, strict=False):
        page.marks = marks
    return History(log.first(cached.count), cached.undone, cached.checkpoints)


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
