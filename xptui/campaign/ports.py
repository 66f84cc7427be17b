"""What a campaign needs of the place where it is kept. `storage` provides it, and `cli` hands it over."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from msgspec import Raw, Struct

from xptui.rules.refusal import Refused


class Damaged(Refused):
    """A save cannot be read whole. It is left as it is."""


class NotSaved(Refused):
    """A write failed, and the save is as it was."""


class Store(Protocol):
    """One campaign's ledger, as pages of entries in JSON, and the notes kept beside it."""

    name: str

    def read(self) -> Sequence[Raw]:
        """The pages as they are now."""

    def changed(self) -> bool:
        """Whether anyone else has written since the last `read` or `write`. Cheap enough to poll."""

    def locked(self) -> AbstractContextManager[object]:
        """Keeps every other writer out."""

    def write(self, index: int, page: Raw) -> None:
        """Replace the last page or add the next, durably. The caller holds the lock."""

    def read_note(self, key: str) -> bytes | None:
        """A draft or a cache: something that the campaign is whole without."""

    def write_note(self, key: str, data: bytes | None) -> None:
        """Keep a note if that is possible, or forget it when given None."""


class Shelved(Struct, frozen=True):
    """A save in the library, which may or may not open."""

    name: str
    modified: float


class Library(Protocol):
    """A user's campaigns. Names match in any letter case."""

    def shelf(self) -> list[Shelved]:
        """Every save, the most recently changed first."""

    def store(self, name: str) -> Store: ...

    def create(self, name: str, pages: Iterable[Raw]) -> Store: ...

    def demo(self) -> Store:
        """The user's own copy of the sample campaign, made on first use."""

    def preference(self, key: str) -> str | None: ...

    def prefer(self, key: str, value: str) -> None: ...
