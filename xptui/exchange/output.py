"""Writing an export, so that a file is whole or is left as it was."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from xptui.common import files
from xptui.common.refusal import Refused, require
from xptui.common.text import clean

Pieces = Iterable[str | bytes]

_SAVE = b'{"format":{"1":{"app":"xptui"'


def write_stream(stream: BinaryIO, pieces: Pieces) -> None:
    """An unbuffered stream may take only part of a piece, and says so only by its count."""
    for piece in _encoded(pieces):
        rest = memoryview(piece)
        while rest:
            rest = rest[stream.write(rest) or 0 :]
    stream.flush()


def write_file(path: Path, pieces: Pieces) -> None:
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                write_stream(device, pieces)
            return
        # Opened for writing too, so that a read-only file is not replaced.
        with suppress(FileNotFoundError), path.open("r+b") as old:
            require(old.read(len(_SAVE)) != _SAVE, f"{clean(path.name)} is a campaign's save. Choose another name.")
        files.replace(path, _encoded(pieces))
    except OSError as error:
        raise Refused(f"{clean(str(path))} was not written: {files.cause(error)}.") from None


def _encoded(pieces: Pieces) -> Iterable[bytes]:
    return (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
