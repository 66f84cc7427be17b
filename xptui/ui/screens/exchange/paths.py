"""A path as it is typed, or as a terminal pastes a file that is dropped on it."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path


def unquoted(text: str, windows: bool = os.name == "nt") -> str:
    """macOS puts a backslash before each space, Windows and GNOME add quotes, and some terminals give a URL."""
    text = text.strip()
    if text.startswith("file://"):
        from urllib.parse import unquote, urlsplit

        path = unquote(urlsplit(text).path)
        return path.removeprefix("/") if windows else path
    if called := re.fullmatch(r"& '(.*)'", text):
        return called[1].replace("''", "'")
    if not windows and not text.startswith('"') and (text.startswith("'") or "\\" in text):
        with suppress(ValueError):
            (text,) = shlex.split(text)
            return text
    return text.strip("'\"")


def typed_path(text: str) -> Path:
    """A file whose very name holds quotes or backslashes is found too."""
    return Path(os.path.expanduser(text if os.path.lexists(text) else unquoted(text)))  # noqa: PTH111
