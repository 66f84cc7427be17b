"""The folder that holds a user's campaigns, each as `NAME.json`."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Raw

from xptui.common import files, text
from xptui.common.refusal import Refused, require
from xptui.core.ports import ListedSave, restore_line
from xptui.storage.database import Database
from xptui.storage.save_file import SaveFile
from xptui.storage.side_folders import SHARED, SideFolders

if TYPE_CHECKING:
    from xptui.storage.archive import SaveArchive

DEMO = "demo"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._preferences = path / SHARED / ".preferences"
        self.host_key = path / SHARED / ".host_key"

    def saves(self) -> list[ListedSave]:
        found = []
        for path in self._saves():
            with suppress(OSError):
                found.append(ListedSave(path.stem, path.stat().st_mtime))
        return sorted(found, key=lambda each: (-each.modified, each.name))

    def store(self, name: str) -> SaveFile:
        if path := self._meant(name):
            return SaveFile(path)
        _checked(name)
        if gone := self._find_gone(name):
            raise Refused(
                f"The campaign “{gone}” is gone, but it has a backup. Bring it back with: {restore_line(gone)}"
            )
        raise self._no_such(name)

    def create(self, name: str, pages: Iterable[Raw]) -> SaveFile:
        save = SaveFile(self.path / f"{_checked(name)}.json")
        self._check_is_free(save.name)
        with save.locked(), save.saving():
            self._check_is_free(save.name)
            save.begin(list(pages))
        return save

    def gone(self) -> list[ListedSave]:
        here, folders = {text.fold(path.stem) for path in self._saves()}, SideFolders(self.path)
        # Removing a deleted campaign's folder beside the saves takes it off this list.
        local = [each for each in folders.left_behind(folders.local) if not each.owner.deleted]
        found: dict[str, ListedSave] = {}
        for each in (*folders.left_behind(folders.shared), *local):
            if (name := text.fold(each.owner.name)) not in here and (newest := each.newest()):
                found.setdefault(name, ListedSave(each.owner.name, newest.taken))
        return sorted(found.values(), key=lambda each: -each.modified)

    def archive(self, name: str) -> "SaveArchive":
        from xptui.storage.archive import SaveArchive

        gone = self._find_gone(name)
        path = (self._find if gone else self._meant)(name) or self.path / f"{gone or _checked(name)}.json"
        archive = SaveArchive(path)
        if not (archive.exists() or archive.backups()):
            raise self._no_such(name)
        return archive

    def demo(self, system: str | None = None) -> SaveFile:
        name, file = (f"{DEMO}-{system}", f"{system}.demo.json") if system else (DEMO, "demo.json")
        if path := self._find(name):
            return SaveFile(path)
        from importlib.resources import as_file
        from importlib.resources import files as package_files

        with as_file(package_files("xptui.saves") / file) as sample:
            return self.create(name, Database(sample).read().in_present_format(name))

    def preference(self, key: str) -> str | None:
        return self._read_preferences().get(key)

    def prefer(self, key: str, value: str) -> None:
        preferences = self._read_preferences()
        if preferences.get(key) != value:
            with suppress(OSError):
                self._preferences.parent.mkdir(parents=True, exist_ok=True)
                files.replace(self._preferences, msgspec.json.encode(preferences | {key: value}), durable=False)

    def _read_preferences(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(files.read(self._preferences), type=dict[str, str])
        except (OSError, msgspec.MsgspecError):
            return {}

    def _saves(self) -> list[Path]:
        try:
            with os.scandir(self.path) as found:
                return [Path(f) for f in found if f.name.endswith(".json") and f.name[0] != "." and f.is_file()]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Refused(f"The folder of campaigns, {self.path}, cannot be read: {files.cause(error)}.") from None

    def _find(self, name: str) -> Path | None:
        alike = [path for path in self._saves() if text.fold(path.stem) == text.fold(name)]
        return min(alike, key=lambda path: path.stem != name, default=None)

    def _meant(self, name: str) -> Path | None:
        """Also one that differs in accents or apostrophes."""
        return self._find(name) or text.find(name, self._saves(), lambda each: each.stem)

    def _find_gone(self, name: str) -> str | None:
        return next((each.name for each in self.gone() if text.fold(each.name) == text.fold(name)), None)

    def _no_such(self, name: str) -> Refused:
        names = [text.clean(each.name) for each in self.saves()]
        hint = f"There is {text.listed(names[:10])}." if names else "Start one with: xptui new NAME"
        return Refused(f"There is no campaign named {text.quoted(name)}. {hint}")

    def _check_is_free(self, name: str) -> None:
        if path := self._find(name):
            raise Refused(f"There is already a campaign named “{path.stem}”. Choose another name.", "name")


def _checked(name: str) -> str:
    """A name that is a plain file name on every system, so that a save can be copied anywhere."""
    name = text.name(name, "campaign name")
    if bad := re.search(r'[/\\:*?"<>|]', name):
        what = "a slash" if bad[0] in "/\\" else f"“{bad[0]}”"
        raise Refused(f'A campaign name cannot hold {what}, or any of / \\ : * ? " < > |.', "name")
    require(name[0] != "." and name[-1] != ".", "A campaign name cannot start or end with a full stop.", "name")
    if reserved := re.match(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", name):
        raise Refused(f"Windows reserves the name “{reserved[1]}”, whatever follows a full stop.", "name")
    require(len(name.encode()) <= 200, "That name is too long for a file.", "name")
    return name
