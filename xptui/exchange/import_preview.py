"""What an import changes, in words. The command line and the app show the same."""

import re
from collections.abc import Iterable

from msgspec import Struct

from xptui.common.text import count, fold, listed
from xptui.core.journal.wording import NamedLine
from xptui.core.party import ImportParty
from xptui.core.state import State


class Changes(Struct, frozen=True):
    name: str
    new: bool
    changes: tuple[str, ...]

    def __str__(self) -> str:
        return f"{'+' if self.new else '~'} {self.name}: {', '.join(self.changes) or 'a blank sheet'}"


def changes_of(lines: Iterable[NamedLine], before: State) -> list[Changes]:
    """One for each character that the lines of a preview, or of the entry, touch."""
    found: dict[str, tuple[str, list[str]]] = {}
    for said in lines:
        id = said.line.character or ""
        joining = id not in found and id not in before.characters
        changes = found.setdefault(id, (said.name, []))[1]
        if not joining:
            changes += said.line.working if " edited: " in said.line.text else [said.line.text]
    return [
        Changes(name, False, tuple(changes)) if id in before.characters else Changes(name, True, _as_new(changes))
        for id, (name, changes) in found.items()
    ]


def _as_new(changes: list[str]) -> tuple[str, ...]:
    """A new character's stat had no earlier value, whatever a blank sheet says."""
    return tuple(re.sub(r" \S+ → ", " ", each, count=1) for each in changes)


def tally(changes: list[Changes], command: ImportParty) -> str:
    """`5 characters: 2 new, 1 updated and 2 unchanged`."""
    rows = len({fold(row.details.name or "") for row in command.rows})
    new = sum(each.new for each in changes)
    counts = {"new": new, "updated": len(changes) - new, "unchanged": rows - len(changes)}
    return f"{count(rows, 'character')}: {listed(f'{n:,} {word}' for word, n in counts.items() if n)}"
