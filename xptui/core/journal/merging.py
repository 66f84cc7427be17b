"""Playing the entries of another copy of a campaign on top of this one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import structs

from xptui.common.plain import mapped
from xptui.core.event import Entry, Event, Link
from xptui.core.journal.pages import Log
from xptui.core.journal.replay import DoesNotFollow, History


class Merged(NamedTuple):
    history: History
    added: dict[int, int]
    """Each entry that was played on top: its number in the other copy, and its number here."""
    refused: dict[int, str]
    """Each that no longer holds, by its number in the other copy, with the cause."""


def missing_from(log: Log, other: Log) -> list[int]:
    """The numbers in `other` of the entries that `log` lacks, oldest first."""
    known = _numbers(log)
    return sorted(number for id, number in _numbers(other).items() if id not in known)


def played_on_top(history: History, other: Log) -> Merged:
    """Add every entry that the history lacks and that still holds, in order. Each keeps its id. Nothing is saved."""
    numbers = _numbers(history.log)
    missing = missing_from(history.log, other)
    renamed = _clashing_ids(history.log, other)
    theirs = _numbers(other)
    added, refused = {}, {}
    for number in missing:
        entry = mapped(other[number], str, lambda text: renamed.get(text, text)) if renamed else other[number]
        if number == 1:
            refused[number] = "It starts another campaign. This one's calendar and house rules stand."
            continue
        try:
            entry = _relinked(entry, numbers, len(history.log) + 1)
            _check_corrected_once(history, entry, theirs)
            history = history.continued(history.log.plus(entry))
        except DoesNotFollow as failure:
            other_entry = f"It would break entry #{failure.number}. " * (failure.number != len(history.log) + 1)
            refused[number] = other_entry + failure.cause
        else:
            added[number] = numbers[entry.id] = entry.n
    return Merged(history, added, refused)


def _numbers(log: Log) -> dict[str, int]:
    return {heading.id: heading.n for heading in log.newest_first()}


def _relinked(entry: Entry[Event], numbers: Mapping[str, int], number: int) -> Entry[Event]:
    def here(link: Link) -> Link:
        if link.id not in numbers:
            raise DoesNotFollow(number, f"It is about entry #{link.n} of that copy, which no longer holds.")
        return Link(numbers[link.id], link.id)

    return structs.replace(mapped(entry, Link, here), n=number)


def _check_corrected_once(history: History, entry: Entry[Event], theirs: Mapping[str, int]) -> None:
    """Neither copy's correction is newer than the other's, so the GM chooses."""
    for version in entry.replaces:
        mine = history.revisions.corrected_by.get(version.entry.n)
        if mine and history.log[mine].id not in theirs:
            cause = f"Entry #{version.entry.n} was corrected in both copies. This one's correction, #{mine}, stands."
            raise DoesNotFollow(entry.n, cause)


def _clashing_ids(log: Log, other: Log) -> dict[str, str]:
    """New ids for what the other copy made, where both copies gave out the same id.

    That happens only where an id was made of its entry's number, as those of a migrated save are.
    """
    renamed: dict[str, str] = {}
    for mine, theirs in zip(log.between(0, len(log)), other.between(0, len(other)), strict=False):
        if mine.id != theirs.id and _made_by_number(mine):
            renamed |= {id: theirs.id + id[id.index(".") :] for id in _made_by_number(theirs)}
    return renamed


def _made_by_number(entry: Entry[Event]) -> list[str]:
    texts: list[str] = []
    mapped(entry.events, str, texts.append)
    return [text for text in texts if re.fullmatch(rf"{entry.n}\.\d+", text)]
