"""The key by which clients know the server."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile, mkstemp

import asyncssh

from xptui.common.files import cause
from xptui.common.refusal import Refused, require


def host_key(path: Path) -> asyncssh.SSHKey:
    """Read the key, which is made on first use and is private to its owner."""
    try:
        if not path.exists():
            _make(path)
        exposed = os.name == "posix" and _others_can_read(path.stat()) and _keeps_modes(path.parent)
        require(not exposed, f"Others can read the host key {path}. Delete it to get a new one, or chmod it to 600.")
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Refused(f"The host key {path} cannot be used: {cause(error)}.") from None
    except asyncssh.KeyImportError:
        raise Refused(f"The host key {path} is damaged. Delete it to get a new one.") from None


def _others_can_read(status: os.stat_result) -> bool:
    return bool(status.st_mode & 0o077)


def _keeps_modes(folder: Path) -> bool:
    """exFAT and its like give every file the same mode, even one that is made private."""
    with TemporaryFile(dir=folder) as private:
        return not _others_can_read(os.fstat(private.fileno()))


def _make(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(path)
    finally:
        with suppress(FileNotFoundError):
            Path(temporary).unlink()
