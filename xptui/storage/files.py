"""Writing a file so that it is always either the old one or the new one, whole."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_BUFFER = 1 << 20


def replace(path: Path, data: bytes | Iterable[bytes], durable: bool = True) -> None:
    """A durable write is on the disk itself when this returns.

    It is made under a lock, so its temporary file has a fixed name, and the next write clears what a kill left.
    """
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".{path.name}.tmp" if durable else f".{path.name}.{os.getpid()}.tmp")
    discard(temporary)
    try:
        with temporary.open("wb", buffering=_BUFFER) as file:
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except BaseException:
        discard(temporary)
        raise
    if durable:
        _sync_folder(path.parent)


def link(path: Path, name: Path) -> None:
    """Give a file a second name, or copy it where the file system has no hard links."""
    try:
        os.link(os.path.realpath(path), name)
    except OSError:
        replace(name, path.read_bytes())


def discard(path: Path | None) -> None:
    if path:
        with suppress(OSError):
            path.unlink()


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder. The new file is in place either way.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
