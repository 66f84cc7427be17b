"""The ledger as this computer last saw it, kept where a sync tool cannot overwrite it.

The file holds the format's number and then each page, after a zero byte and without its closing bracket. So saving an
entry only appends to it, and a save continues it if the save, laid out alike, starts with the same bytes.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw

from xptui.common import files
from xptui.common.refusal import Refused
from xptui.core.ports import FORMAT, SEEN, Backup
from xptui.storage.database import Stored


def continues(pages: Sequence[Raw], earlier: Sequence[Raw]) -> bool:
    """True only if it certainly does. The same entries may also be spaced otherwise."""
    return _laid_out(pages).startswith(_laid_out(earlier))


class LastSeen:
    def __init__(self, folder: Path) -> None:
        self._path = folder / SEEN

    def as_backup(self) -> Backup | None:
        with suppress(OSError):
            return Backup(str(self._path), self._path.stat().st_mtime, SEEN)
        return None

    def stamp(self) -> files.Stamp | None:
        with suppress(OSError):
            return files.stamp_of(self._path.stat())
        return None

    def read(self) -> Sequence[Raw] | None:
        with suppress(OSError, ValueError, Refused):
            version, *pages = files.read(self._path).rstrip(b"\0").split(b"\0")
            if pages and not _is_whole(pages[-1]):  # A power cut may tear the last entry.
                pages[-1] = pages[-1].rpartition(b",\n")[0]
            return Stored(int(version), [Raw(page + b"]") for page in pages if page]).in_present_format("") or None
        return None

    def is_just(self, pages: Sequence[Raw]) -> bool:
        with suppress(OSError):
            return files.read(self._path) == _laid_out(pages)
        return False

    def replace(self, pages: Sequence[Raw]) -> None:
        files.replace(self._path, _laid_out(pages), durable=False)

    def follow(self, before: Sequence[Raw], after: Sequence[Raw]) -> None:
        """It holds `before`, and the last page has since been replaced or the next one added."""
        start = len(before) - 1
        old, new = (_laid_out(each[start:]) for each in (before, after))
        if new.startswith(old):
            with files.patiently(lambda: self._path.open("ab")) as file:
                file.write(new[len(old) :])
        else:
            self.replace(after)


def _laid_out(pages: Sequence[Raw]) -> bytes:
    return b"\0".join([b"%d" % FORMAT, *(memoryview(page)[:-1] for page in pages)])


def _is_whole(page: bytes) -> bool:
    try:
        return bool(msgspec.json.decode(page + b"]", type=list[Raw]))
    except (msgspec.MsgspecError, RecursionError):
        return False
