"""What has happened lately, as a seat may know it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from xptui.core.calendar import DaysPassed, RunEnded
from xptui.core.journal.wording import Ledger, NamedLine

_REACH = 300
"""Entries that are looked through, so that a long campaign costs no more than a short one."""
_SITTING = timedelta(hours=12)


class Evening(Struct, frozen=True):
    """What each character has had since a run ended, oldest first."""

    run: int
    gains: dict[str, list[str]]


def latest(ledger: Ledger) -> Iterator[NamedLine]:
    """Newest first."""
    for number in _recent(ledger):
        if record := ledger.record(number):
            yield from reversed(record.lines)


def evening(ledger: Ledger) -> Evening | None:
    """From the end of a run until days pass, or something is done at a later sitting."""
    lines: list[NamedLine] = []
    newest = ""
    for number in _recent(ledger):
        if ledger.is_undone(number):
            continue
        if ledger.holds(number, DaysPassed):
            return None
        if record := ledger.record(number):
            newest = newest or record.at
            if datetime.fromisoformat(newest) - datetime.fromisoformat(record.at) > _SITTING:
                return None
            lines[:0] = record.lines
            if ledger.holds(number, RunEnded):
                gains: dict[str, list[str]] = {}
                for said in lines:
                    if said.line.character:
                        gains.setdefault(said.line.character, []).append(said.line.text)
                return Evening(record.run, gains)
    return None


def _recent(ledger: Ledger) -> range:
    return range(len(ledger), max(1, len(ledger) - _REACH), -1)
