"""What the GM writes on a sheet. The ledger holds the values, and their text is made anew each time it is shown."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.plain import to_plain
from xptui.common.refusal import Refused, require
from xptui.core.command import Decision
from xptui.core.event import CharacterEvent, Line
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell, Fields, SheetForm
from xptui.core.state import State

MAX_CELLS = 500
"""On one sheet."""
FACT = "fact"
"""In the place of a trait's details, it marks a fact: in a header's brackets, and in the editor."""


class Change(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """To one stat or trait, whose fields are plain JSON."""

    id: str
    before: Fields | None = None
    """All its fields, for the telling. None for a new trait."""
    after: Fields | None = None
    """Only those that change, so that the edit leaves the others to later corrections. None removes a trait."""

    def in_words(self, form: SheetForm[Any]) -> str:
        before = self.before and form.cell_of(self.id, form.typed(self.id, self.before))
        after = self.after and form.cell_of(self.id, form.typed(self.id, (self.before or {}) | self.after))
        was, now = (form.shown(cell.value) if cell else "" for cell in (before, after))
        if before and after and was:
            renamed = f"{after.header} " if after.header != before.header else ""
            return f"{before.header} {was} → {renamed}{now or 'blank'}"
        if after:
            return f"{after.header} {now}"
        return f"{before.header} {was} removed" if before else ""


class SheetEdited(CharacterEvent, tag="SheetEdited@2", frozen=True):
    stays_if_used = True
    book: str
    changes: tuple[Change, ...]

    def new_ids(self) -> dict[str, str]:
        return {each.after["name"]: each.id for each in self.changes if each.after and not each.before}

    def apply(self, state: State) -> None:
        form = SYSTEMS(self.book).form.at(state)
        sheet = form.state_type.open(state, self.character)
        for change in self.changes:
            if change.before:
                self._expect(form, state, change, form.typed(change.id, change.before))
            if change.after:
                form.write(state, self.character, change.id, form.typed(change.id, change.after))
            else:
                form.erase_trait(state, self.character, change.id)
        traits = form.traits_on(sheet).values()
        _check_distinct(state, self.character, ((form.replayed_identity(each), each.name) for each in traits))
        require(len(traits) <= MAX_CELLS, f"A sheet holds at most {MAX_CELLS} {form.trait}s.", "trait")

    def as_typed(self, state: State) -> tuple[Cell, ...]:
        """The cells that would make this edit of the sheet as it was just before."""
        form, cells = SYSTEMS(self.book).form.at(state), []
        for change in self.changes:
            was = form.fields_on(state, self.character, change.id) or {}
            cell = form.cell_of(change.id, was | form.typed(change.id, change.after or change.before or {}))
            cells.append(cell if change.after else structs.replace(cell, value=""))
        return tuple(cells)

    def _expect(self, form: SheetForm[Any], state: State, change: Change, before: Fields) -> None:
        now = form.fields_on(state, self.character, change.id)
        if now and all(now[field] == before[field] for field in change.after or before if field in before):
            return
        expected, found = form.cell_of(change.id, before), now and form.cell_of(change.id, now).value
        cause = f"It expects {expected.name} {expected.value or 'blank'}, but the sheet has {found or 'blank'}."
        require(now, cause)
        state.set_by_hand(cause, f"{expected.name} of {state.name_of(self.character)}")

    def describe(self, state: State) -> Line:
        form = SYSTEMS(self.book).form.at(state)
        changes = tuple(change.in_words(form) for change in self.changes)
        brief = ", ".join(changes) if len(changes) <= 2 else text.count(len(changes), "value")
        return Line(f"had the {SYSTEMS(self.book).title} sheet edited: {brief}", changes, self.character)


class FactsEdited(CharacterEvent, tag="FactsEdited", frozen=True):
    """A fact is labelled text, such as a race or an age. No rule reads it."""

    facts: tuple[tuple[str, str], ...]
    """Labels and values. An empty value removes the fact."""

    def apply(self, state: State) -> None:
        character = state.character(self.character)
        character.facts = {label: value for label, value in (character.facts | dict(self.facts)).items() if value}

    def describe(self, state: State) -> Line:
        changes = tuple(f"{label}: {value}" if value else f"{label} removed" for label, value in self.facts)
        brief = ", ".join(changes) if len(changes) <= 2 else text.count(len(changes), "value")
        return Line(f"had facts edited: {brief}", changes, self.character)


def edit_facts(decision: Decision, character: str, given: Mapping[str, str]) -> None:
    """A label matches in any letter case, and keeps its spelling unless that very label is removed."""
    facts = decision.state.character(character).facts
    labels = {text.fold(label): label for label in facts if given.get(label) != ""}
    wanted = {labels.get(text.fold(label), label): value for label, value in given.items()}
    if changed := [(label, value) for label, value in wanted.items() if value != facts.get(label, "")]:
        for label, _ in changed:
            text.name(label, "fact's label", "trait")
        decision.emit(FactsEdited(character, tuple(changed)))
        held = len(decision.state.character(character).facts)
        require(held <= MAX_CELLS, f"A character has at most {MAX_CELLS} facts.", "trait")


def edit_sheet(decision: Decision, system: str, character: str, cells: Iterable[Cell]) -> None:
    """A cell with an id replaces that stat or trait outright. One without updates the trait of the same name."""
    state = decision.state
    form = SYSTEMS(system).form.at(state)
    changes = []
    for id, cell in _edits(decision, form, character, cells):
        before, after = form.fields_on(state, character, id), cell and form.fields_of(cell)
        if before and after:
            after = {field: value for field, value in after.items() if value != before[field]}
        if after != {}:
            changes.append(Change(id, to_plain(before), to_plain(after)))
    if changes:
        decision.emit(SheetEdited(character, system, tuple(changes)))
        _check_distinct(state, character, ((form.identity(each), each.name) for each in form.traits(state, character)))
        SYSTEMS(system).sheet_edited(decision, character)


def _check_distinct(state: State, character: str, traits: Iterable[tuple[str, str]]) -> None:
    seen = set()
    for identity, name in traits:
        if identity in seen:
            raise Refused(f"{state.name_of(character)} already has {name}.", "trait")
        seen.add(identity)


def _edits(
    decision: Decision, form: SheetForm[Any], character: str, cells: Iterable[Cell]
) -> Iterable[tuple[str, Cell | None]]:
    """The id of each stat or trait that changes, and its new tidy cell."""
    by_id = {cell.id: cell for cell in form.cells(decision.state, character)}
    edited = {cell.id for cell in cells}
    by_name = {form.identity(cell): cell for cell in form.traits(decision.state, character) if cell.id not in edited}
    # A filled cell speaks for its trait, even beside an empty column of the same name with other details.
    filled = {form.identity(cell) for cell in cells if cell.value}
    for cell in cells:
        stat = form.stat_for(cell)
        if stat:
            require(
                cell.id in ("", stat.key) and stat not in form.extras,
                f"{stat.header} is a stat, so no {form.trait} can be named so.",
                "trait",
            )
            old: Cell | None = by_id[stat.key]
        elif cell.id:
            old = by_id.get(cell.id)
        elif cell.value or form.identity(cell) not in filled:
            old = by_name.pop(form.identity(cell), None)
        else:
            continue
        try:
            new = form.tidy(cell, None if cell.id else old) if stat or cell.value else cell
        except Refused as refusal:
            raise Refused(f"{cell.name}: {refusal}", stat.key if stat else "trait") from None
        if not stat and not new.value:
            if old:
                yield old.id, None
            continue
        new = structs.replace(new, id=old.id if old else decision.new_id(new.name))
        if old and not cell.id:
            new = structs.replace(new, name=old.name)
        if new != old:
            yield new.id, new
