"""What differs between two states, for whom."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from xptui.core.registry import systems_of
from xptui.core.sheet_form import split_brackets
from xptui.core.state import State
from xptui.core.system import System


class Difference(NamedTuple):
    character: str
    label: str
    before: str
    after: str
    """Either is empty where there is nothing."""

    def __str__(self) -> str:
        """Notes in brackets are left out if they are the same on both sides."""
        (was, old_notes), (now, new_notes) = split_brackets(self.before), split_brackets(self.after)
        before, after = (was, now) if old_notes == new_notes else (self.before, self.after)
        return f"{self.label} {before or 'none'} → {after or 'none'}"


def differences(before: State, after: State) -> Iterator[Difference]:
    for system in systems_of(after):
        old, new = before.system_states[system.key], after.system_states[system.key]
        shared = structs.replace(old, sheets={}) != structs.replace(new, sheets={})
        for id in after.characters:
            if shared or old.sheets.get(id) != new.sheets.get(id):
                was, now = _figures(system, before, id), _figures(system, after, id)
                for key, (label, _) in (was | now).items():
                    values = [each[key][1] if key in each else "" for each in (was, now)]
                    if values[0] != values[1]:
                        yield Difference(id, label, *values)


def _figures(system: System, state: State, character: str) -> dict[str, tuple[str, str]]:
    corrector, form = system.corrector(), system.form.at(state)
    cells = {cell.id: (cell.name, form.shown(cell.value)) for cell in form.cells(state, character)}
    return cells | {label: (label, value) for label, value in corrector.figures(state, character).items()}
