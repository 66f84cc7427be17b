"""Writing a file so that it is always either the old one or the new one, whole, on Linux, macOS and Windows."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import get_ident
from typing import TypeVar

from xptui.common.refusal import Refused

T = TypeVar("T")

Stamp = tuple[int, int, int]

_BUFFER = 1 << 20
_PAUSES = (0.005,) * 20 + (0.05,) * 18
"""A second in all: another xptui lets go in a few milliseconds, but a virus scanner or a sync tool takes longer."""


def stamp_of(stat: os.stat_result) -> Stamp:
    return stat.st_ino, stat.st_mtime_ns, stat.st_size


def patiently(step: Callable[[], T]) -> T:
    """Windows refuses to replace a file while another program has it open, and to open one while it is replaced."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            return step()
        except PermissionError:
            time.sleep(pause)
    return step()


def read(path: Path) -> bytes:
    return patiently(path.read_bytes)


def replace(path: Path, data: bytes | Iterable[bytes], durable: bool = True, locked: bool = False) -> None:
    """A durable write is on the disk itself when this returns.

    Under a lock, the temporary file has a fixed name, so that the next write clears what a kill left.
    """
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".{path.name}.tmp" if locked else f".{os.getpid()}-{get_ident()}.tmp")
    discard(temporary)
    try:
        with temporary.open("wb", buffering=_BUFFER) as file:
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                _sync(file.fileno())
        patiently(lambda: temporary.replace(path))
    except BaseException:
        discard(temporary)
        raise
    if durable:
        _sync_folder(path.parent)


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def discard(path: Path) -> None:
    with suppress(OSError):
        remove(path)


def _sync(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the bytes in the drive's own cache. Some network file systems offer nothing more.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder. The new file is in place either way.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def with_home(path: str, setting: str) -> Path:
    """A folder that a setting names, which may start with `~`."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise Refused(f"{setting} starts with {Path(path).parts[0]!r}, and there is no such home folder.") from None


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
