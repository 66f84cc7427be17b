"""The folders that hold what belongs to a campaign apart from its save, and which of them is whose.

A campaign has two. One is in `.xptui/`, beside the saves, for keys, drafts and backups. The other is this computer's
own, where no sync tool reaches. Each is named after the save that it was made for and never moves. The `Owner` inside
says whose it is, so it follows a campaign that is renamed, and does not pass to the next one of its name.
"""

import os
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct, structs

from xptui.common import files
from xptui.common.refusal import Refused
from xptui.common.text import fold
from xptui.core.ports import DELETED, LATEST, Backup
from xptui.storage import patched_backup
from xptui.storage.backups import Backups
from xptui.storage.database import Label
from xptui.storage.identity import identity_from_entries, identity_of_copy, label_at
from xptui.storage.last_seen import LastSeen, continues

SHARED = ".xptui"
_OWNER = "campaign"


class Owner(Struct, frozen=True, omit_defaults=True):
    campaign: str
    """Blank if nothing tells. Such a folder goes by its name alone."""
    name: str
    turn: int = 0
    """Of several campaigns that have had one name, the last to have it has the highest."""
    deleted: bool = False
    link: str = ""
    """Where the save pointed, if it was a symbolic link when it was deleted."""


class SideFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.backups = Backups(path / "backups")

    @cached_property
    def recorded(self) -> Owner | None:
        try:
            return msgspec.json.decode(files.read(self.path / _OWNER), type=Owner)
        except (OSError, ValueError, msgspec.MsgspecError):
            return None

    @cached_property
    def owner(self) -> Owner:
        """xptui 0.1.0 recorded none, but its newest backup tells."""
        if self.recorded:
            return self.recorded
        for backup in self.backups.all():
            path, campaign = Path(backup.id), ""
            with suppress(Refused):
                patched = path.name == patched_backup.NAME
                campaign = (
                    identity_from_entries(patched_backup.read(path).pages) if patched else label_at(path).campaign
                )
            if campaign or backup.why == DELETED:
                return Owner(campaign, self.path.name, deleted=backup.why == DELETED)
        return Owner("", self.path.name)

    @property
    def name(self) -> str:
        """The owner's, which is known without reading a backup."""
        return self.recorded.name if self.recorded else self.path.name

    def newest(self) -> Backup | None:
        return next(iter(self.backups.all()), None) or LastSeen(self.path).as_backup()

    def give_to(self, owner: Owner) -> None:
        if owner != self.recorded:
            self.path.mkdir(0o777 if self.path.parent.name == SHARED else 0o700, parents=True, exist_ok=True)
            files.replace(self.path / _OWNER, msgspec.json.encode(owner))
            self.recorded = self.owner = owner

    def claim(self, campaign: str, name: str) -> None:
        known = self.recorded
        if not known or known != Owner(campaign, name, known.turn):
            others = [each for each in _folders_in(self.path.parent) if each.path != self.path]
            turns = [each.recorded.turn for each in others if each.recorded]
            self.give_to(Owner(campaign, name, max(turns, default=0) + 1))
            for each in others:
                if each.name == name and each.owner.campaign == campaign and not each.owner.deleted:
                    each.mark_deleted()

    def mark_deleted(self, link: str = "") -> None:
        self.give_to(structs.replace(self.owner, deleted=True, link=link))


class SideFolders:
    """Those of one folder of saves, as they are at one moment. Looking changes nothing."""

    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self._labels: dict[str, Label] = {}
        self._listed: dict[Path, list[SideFolder]] = {}
        self._by_name: dict[Path, SideFolder] = {}
        self.shared = saves / SHARED

    @cached_property
    def local(self) -> Path:
        return local_root(self._saves)

    @cached_property
    def names(self) -> set[str]:
        with suppress(OSError):
            return {each.stem for each in self._saves.glob("*.json")}
        return set()

    def campaign_of(self, name: str, label: Label | None = None) -> str:
        """The one that the save names, unless the save is a copy that lies beside its original."""
        label = self._labels[name] = label or self._label(name)
        campaign, as_copy = label.campaign, identity_of_copy(label.campaign, name)
        if not campaign or self._named(self.shared, campaign, name):
            return campaign
        owners = [each.owner for root in (self.shared, self.local) for each in self.all(root) if not each.owner.deleted]
        for known in (as_copy, campaign):
            if any((each.campaign, each.name) == (known, name) for each in owners):
                return known
        if label.name != name and self._holds(label.name, campaign):
            return as_copy
        holders = [self._holds(each.name, campaign) for each in owners if each.campaign == campaign]
        if holders:
            return as_copy if all(holders) else campaign
        # The original has been deleted. A copy that was opened but never written still bears its identity.
        written = {each.owner.campaign for each in self.all(self.shared) if each.backups.latest()}
        renamed = [each for each in owners if each.name not in self.names and each.campaign not in written]
        return next(
            (each.campaign for each in renamed if each.campaign == identity_of_copy(campaign, each.name)), campaign
        )

    def find(self, root: Path, campaign: str, name: str) -> SideFolder:
        """The folder of the campaign that is saved under this name. It may not exist yet."""
        if named := self._named(root, campaign, name):
            return self._renamed_over(named, name) or named
        fitting = [(fit, each.owner.turn, each) for each in self.all(root) if (fit := self._fit(each, campaign, name))]
        if fitting:
            return max(fitting, key=lambda each: each[:2])[2]
        paths = (root / (name if number == 1 else f"{name}~{number}") for number in count(1))
        return SideFolder(next(path for path in paths if not path.exists()))

    def left_behind(self, root: Path) -> list[SideFolder]:
        """Those of campaigns that have no save now, the last to have had its name first."""
        taken = {self.find(root, self.campaign_of(name), name).path for name in self.names if self._has_file(name)}
        return sorted((each for each in self.all(root) if each.path not in taken), key=lambda each: -each.owner.turn)

    def all(self, root: Path) -> list[SideFolder]:
        if root not in self._listed:
            self._listed[root] = _folders_in(root)
        return self._listed[root]

    def _named(self, root: Path, campaign: str, name: str) -> SideFolder | None:
        """The usual case, which needs no search."""
        folder = self._by_name.setdefault(root / name, SideFolder(root / name))
        owner = folder.owner
        return folder if campaign and (owner.campaign, owner.name, owner.deleted) == (campaign, name, False) else None

    def _renamed_over(self, named: SideFolder, name: str) -> SideFolder | None:
        """Copies that 0.1.0 played apart have one identity. If one has taken the other's name, this is its folder."""
        label = self._label(name)
        for each in self.all(named.path.parent) if label.name != name else ():
            if each.name in self.names or each.owner.deleted or each.owner.campaign != named.owner.campaign:
                continue
            if each.name == label.name or self._backed_up(name, each) > self._backed_up(name, named):
                return each
        return None

    def _backed_up(self, name: str, folder: SideFolder) -> int:
        """The size of the folder's latest backup, if the save continues it."""
        save = Backups.readable(Backup(str(self._saves / f"{name}.json"), 0, LATEST))
        latest = Backups.readable(folder.backups.latest())
        return sum(map(len, latest)) if save and latest and continues(save, latest) else 0

    def _fit(self, folder: SideFolder, campaign: str, name: str) -> int:
        """0 if the folder is not this campaign's, and the higher the surer."""
        owner = folder.owner
        if campaign and owner.campaign == campaign:
            if owner.deleted:
                return 2 if fold(owner.name) == fold(name) else 0
            return 4 if owner.name == name else 0 if self._holds(owner.name, campaign) else 3
        if owner.name != name or (owner.deleted and (campaign or owner.campaign)):
            return 0
        # A damaged save, a folder that does not tell, or one whose backup was taken before the second entry.
        unsure = not (campaign and owner.campaign) or (not folder.recorded and campaign.startswith(owner.campaign))
        return int(unsure)

    def _holds(self, name: str, campaign: str) -> bool:
        held = self._label(name).campaign
        return bool(held) and campaign in (held, identity_of_copy(held, name))

    def _has_file(self, name: str) -> bool:
        return name in self.names and (self._saves / f"{name}.json").is_file()

    def _label(self, name: str) -> Label:
        if name not in self._labels:
            self._labels[name] = label_at(self._saves / f"{name}.json") if self._has_file(name) else Label()
        return self._labels[name]


def local_root(saves: Path) -> Path:
    """Where this computer keeps its own folders for one folder of saves."""
    if chosen := os.environ.get("XPTUI_STATE"):
        state = files.with_home(chosen, "XPTUI_STATE")
    else:
        from platformdirs import user_state_path

        # On Windows and macOS, plain "xptui" would be the folder of saves itself.
        state = user_state_path("xptui-local", appauthor=False)
    real = saves.resolve()
    root = state / f"{real.name[:40]}-{crc32(os.fsencode(real)):08x}"
    nearest = next(each for each in (root, *root.absolute().parents) if os.path.exists(each))  # noqa: PTH110
    return root if nearest.is_dir() and os.access(nearest, os.W_OK) else saves / SHARED / ".local"


def _folders_in(root: Path) -> list[SideFolder]:
    with suppress(OSError):
        return [SideFolder(each) for each in sorted(root.iterdir()) if each.name[0] != "." and each.is_dir()]
    return []
