"""Which campaign a save holds, whatever its file is called."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Raw

from xptui.storage.database import Database, Label


def new_identity() -> str:
    return os.urandom(8).hex()


def identity_of_copy(original: str, name: str) -> str:
    """The same on every computer that finds this copy beside its original."""
    return _digest([name, original]) + _digest([original, name])


def identity_from_entries(pages: Sequence[Raw]) -> str:
    """For a save that names no campaign. Its first two entries never change, so every computer finds the same."""
    with suppress(IndexError, ValueError, RecursionError, msgspec.MsgspecError):
        first = msgspec.json.decode(pages[0], type=list[Raw])[:2]
        return "".join(_digest(msgspec.json.decode(each)) for each in first)
    return ""


def start_of(campaign: str) -> str:
    """Copies of a format 1 save that parted at the second entry agree only in the part that comes from the first."""
    return campaign[:8]


def label_of(save: Database) -> Label:
    """Of a save that has been read."""
    return save.label if save.label.campaign else Label(identity_from_entries(save.stored.pages))


def label_at(path: Path) -> Label:
    """Blank if the file does not tell. One that is cut short may still do so."""
    with suppress(OSError, ValueError, msgspec.MsgspecError), path.open("rb") as file:
        if found := re.match(rb'\{"format":\{"1":(\{[^{}]*"campaign"[^{}]*\})', file.read(2000)):
            return msgspec.json.decode(found[1], type=Label)
    save = Database(path)
    return label_of(save) if save.readable() else Label()


def _digest(value: object) -> str:
    return f"{crc32(msgspec.json.encode(value, order='sorted')):08x}"
