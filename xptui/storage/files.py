"""Writing a file so that it is always either the old one or the new one, whole."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def replace(path: Path, data: bytes | bytearray, durable: bool = True) -> None:
    """A durable write is on the disk itself when this returns."""
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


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
