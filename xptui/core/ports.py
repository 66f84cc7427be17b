"""What a campaign needs of the place where it is kept. `storage` provides it, and `cli` hands it over."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from msgspec import Raw, Struct

from xptui.common.refusal import Refused
from xptui.common.text import clean, shell_word

FORMAT = 2
"""Of the saves that this version writes."""


def restore_line(name: str) -> str:
    return f"xptui restore {shell_word(name)}"


class Damaged(Refused):
    """A save cannot be read in full. It is left as it is."""

    @classmethod
    def campaign(cls, name: str, cause: object) -> "Damaged":
        said = f"The campaign “{name}” is damaged: {str(cause)[:300]}. The file has not been touched."
        return cls(clean(f"{said} Bring it back from a backup with: {restore_line(name)}"))


class NeedsNewer(Refused):
    """A save holds something that only a later version knows. Nothing is wrong with it."""

    def __init__(self, what: str) -> None:
        super().__init__(
            clean(f"This campaign needs a newer xptui: it holds {what[:100]}. ")
            + " Upgrade xptui to open it. The file has not been touched."
        )


class NotSaved(Refused):
    """A write failed, and the save is as it was."""


LATEST, SEEN, CONFLICT = "latest", "seen", "conflict"
REPLACED, DELETED, UPGRADED = "replaced", "deleted", "upgraded"


class Backup(Struct, frozen=True):
    """A copy of a campaign, other than its save."""

    id: str
    taken: float
    why: str
    """One of the words above, or such as `run 4`."""
    file: str = ""
    """The name of a conflict copy that still lies beside the save."""
    own: bool = True
    """False if it is of another campaign, which had the same name earlier."""


class Notes(Protocol):
    """What is kept beside a save."""

    def read_note(self, key: str) -> bytes | None:
        """A draft or a cache: something that the campaign does not need."""

    def write_note(self, key: str, data: bytes | None) -> None:
        """Keep a note if that is possible, or forget it when given None."""


class Store(Notes, Protocol):
    """One campaign's ledger, as pages of entries in JSON, and the notes kept beside it."""

    name: str

    def read(self) -> Sequence[Raw]:
        """The pages as they are now, in the present format whatever the file's."""

    def changed(self) -> bool:
        """Whether anyone else has written since the last `read` or `write`. Cheap enough to poll."""

    def locked(self) -> AbstractContextManager[object]:
        """Keeps every other writer out."""

    def write(self, index: int, page: Raw, run: int) -> None:
        """Replace the last page or add the next, durably. The caller holds the lock. Each run gets a backup."""

    def other_copies(self) -> list[Backup]:
        """Those that may hold entries which the pages lack. The pages must have been found OK: they count as seen."""

    def read_copy(self, copy: Backup) -> Sequence[Raw]: ...

    def pass_over(self, copy: Backup) -> None:
        """It has turned out to hold nothing that the save lacks."""

    def settle(self, copies: Sequence[Backup], pages: Sequence[Raw] | None) -> None:
        """Put these copies among the backups, and the save too if pages replace it. The caller holds the lock."""


class ListedSave(Struct, frozen=True):
    """A save in the library, which may or may not open."""

    name: str
    modified: float


class Archive(Protocol):
    """What there is to restore one campaign from. Its save may be OK, damaged or gone."""

    name: str

    def backups(self) -> list[Backup]:
        """The newest first, and then those of earlier campaigns of its name."""

    def read(self, backup: Backup | None) -> Sequence[Raw]:
        """The pages of a backup, or of the save itself."""

    def exists(self) -> bool: ...

    def remains(self) -> list[Raw]:
        """The entries that can still be picked out of the save, from the first up to the first that cannot."""

    def put_back(self, pages: Sequence[Raw], source: Backup | None, damaged: bool) -> str | None:
        """Make these the save. The one that was there is kept for good; this says where."""

    def delete(self) -> None:
        """Move the save in among its backups."""

    def undelete(self) -> bool:
        """Take a deletion back, if that is the last thing that happened."""


class Library(Protocol):
    """A user's campaigns. Names match in any letter case."""

    def saves(self) -> list[ListedSave]:
        """Every save, the most recently changed first."""

    def store(self, name: str) -> Store: ...

    def create(self, name: str, pages: Iterable[Raw]) -> Store: ...

    def demo(self) -> Store:
        """The user's own copy of the sample campaign, made on first use."""

    def gone(self) -> list[ListedSave]:
        """The campaigns of which only backups are left, the most recent first."""

    def archive(self, name: str) -> Archive: ...

    def preference(self, key: str) -> str | None: ...

    def prefer(self, key: str, value: str) -> None: ...
