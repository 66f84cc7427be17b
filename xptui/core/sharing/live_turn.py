"""Whose turn it is, while dice are being rolled and before anything is in the ledger.

The table shows all of it, so it holds only what is said aloud: never a note, a reason or an amount still being decided.
"""

from time import time

from msgspec import Struct

STALE_SECONDS = 15 * 60
"""A turn that an app left behind when it was killed is shown no longer than this."""


class Throw(Struct, frozen=True):
    """The dice rolled for one thing, and what came of them."""

    label: str
    dice: tuple[tuple[str, bool], ...] = ()
    """Each as it reads, and whether it gained anything."""
    result: str = ""
    gained: bool = False


class Turn(Struct, frozen=True):
    title: str
    character: str | None = None
    throws: tuple[Throw, ...] = ()
    """In the order of rolling. The table keeps the last in view."""
    outcome: str = ""
    """Once it is saved: what it came to, for a summary of several rollers."""


class LiveTurn(Struct, frozen=True):
    turn: Turn | None = None
    at: int = 0

    @property
    def fresh(self) -> bool:
        return abs(time() - self.at) < STALE_SECONDS
