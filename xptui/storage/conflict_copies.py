"""The files that sync tools leave beside a save which two computers have changed."""

import os
import re
from contextlib import suppress
from pathlib import Path

from xptui.core.ports import CONFLICT, Backup
from xptui.storage.backups import Backups
from xptui.storage.identity import label_at, start_of
from xptui.storage.side_folders import SHARED

_ENDINGS = (
    r"\.sync-conflict-.+",  # Syncthing
    r" \(.*(?i:[ck]onfli[ck]?t|conflit).*\)( ?\(?\d+\)?)?",  # Dropbox and Nextcloud, in several languages
    r"_conflict-.+",  # ownCloud
    r"-(?=.*[A-Z])[A-Z0-9][A-Z0-9-]+",  # OneDrive adds the name of the computer: on Windows,
    r"-.*Mac.*",  # and on a Mac
    r" \d+",  # iCloud
    r" \(\d+\)",  # Google Drive
)


class ConflictCopies:
    def __init__(self, save: Path) -> None:
        self._save = save
        self._campaigns: dict[Backup, str] = {}

    def of(self, campaign: str) -> list[Backup]:
        """A name proves nothing: “Ashes 2” may be another campaign, or a copy that has been played as its own."""
        found = []
        for path in _named_like_conflicts(self._save):
            with suppress(OSError):
                copy = Backup(str(path), path.stat().st_mtime, CONFLICT, path.name)
                if copy not in self._campaigns:
                    self._campaigns[copy] = label_at(path).campaign
                played = Backups(path.parent / SHARED / path.stem / "backups").latest()
                if start_of(self._campaigns[copy]) == start_of(campaign) and not played:
                    found.append(copy)
        return found


def _named_like_conflicts(save: Path) -> list[Path]:
    found = []
    for original in {save, Path(os.path.realpath(save))} if save.is_symlink() else [save]:
        with suppress(OSError):
            found += [
                original.with_name(name)
                for name in sorted(os.listdir(original.parent))  # noqa: PTH208
                if name.startswith(original.stem)
                and name != original.name
                and re.fullmatch(rf"(?:{'|'.join(_ENDINGS)})\.json", name.removeprefix(original.stem))
            ]
    return found
