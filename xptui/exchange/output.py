"""Writing an export, so that a file is whole or is left as it was."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from xptui.common.refusal import Refused, require
from xptui.common.text import clean

Pieces = Iterable[str | bytes]

_SAVE = b'{"format":{"1":{"app":"xptui"'


def write_stream(stream: BinaryIO, pieces: Pieces) -> None:
    """An unbuffered stream may take only part of a piece, and says so only by its count."""
    for piece in pieces:
        rest = memoryview(piece.encode() if isinstance(piece, str) else piece)
        while rest:
            rest = rest[stream.write(rest) or 0 :]
    stream.flush()


def write_file(path: Path, pieces: Pieces) -> None:
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                write_stream(device, pieces)
        else:
            _replace(path.resolve(), pieces)
    except OSError as error:
        raise Refused(f"{clean(str(path))} was not written: {(error.strerror or str(error)).lower()}.") from None


def _replace(path: Path, pieces: Pieces) -> None:
    with suppress(FileNotFoundError), path.open("r+b") as old:
        require(old.read(len(_SAVE)) != _SAVE, f"{clean(path.name)} is a campaign's save. Choose another name.")
    temporary = path.with_name(f".xptui-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
            write_stream(file, pieces)
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
