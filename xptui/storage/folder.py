"""The folder that holds a user's campaigns, each as `NAME.json`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw

from xptui.campaign.ports import Shelved
from xptui.rules import text
from xptui.rules.refusal import Refused, require
from xptui.storage import files
from xptui.storage.save_file import SaveFile

DEMO = "demo"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._preferences = path / ".xptui" / ".preferences"

    def shelf(self) -> list[Shelved]:
        found = []
        for path in self._saves():
            with suppress(OSError):
                found.append(Shelved(path.stem, path.stat().st_mtime))
        return sorted(found, key=lambda each: (-each.modified, each.name))

    def store(self, name: str) -> SaveFile:
        if path := self._find(_checked(name)):
            return SaveFile(path)
        names = [each.name for each in self.shelf()]
        hint = f"There is {text.listed(names[:10])}." if names else "Start one with: xptui new NAME"
        raise Refused(f"There is no campaign named {text.quoted(name)}. {hint}")

    def create(self, name: str, pages: Iterable[Raw]) -> SaveFile:
        save = SaveFile(self.path / f"{_checked(name)}.json")
        self._check_is_free(save.name)
        with save.locked():
            self._check_is_free(save.name)
            save.write_new(pages)
        return save

    def demo(self) -> SaveFile:
        if path := self._find(DEMO):
            return SaveFile(path)
        from importlib.resources import as_file
        from importlib.resources import files as package_files

        with as_file(package_files("xptui.saves") / "demo.json") as sample:
            return self.create(DEMO, SaveFile(sample).read())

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
            return msgspec.json.decode(self._preferences.read_bytes(), type=dict[str, str])
        except (OSError, msgspec.MsgspecError):
            return {}

    def _saves(self) -> list[Path]:
        try:
            return [path for path in self.path.iterdir() if path.suffix == ".json" and path.name[0] != "."]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Refused(f"The folder of campaigns, {self.path}, cannot be read: {files.cause(error)}.") from None

    def _find(self, name: str) -> Path | None:
        alike = [path for path in self._saves() if text.fold(path.stem) == text.fold(name)]
        return min(alike, key=lambda path: path.stem != name, default=None)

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
    require(not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name), f"Windows reserves “{name}”.", "name")
    require(len(name.encode()) <= 200, "That name is too long for a file.", "name")
    return name
