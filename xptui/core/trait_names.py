"""Renaming a skill on many sheets at once, and merging two that were meant as one."""

from copy import deepcopy

from msgspec import structs

from xptui.common import text
from xptui.common.plain import to_plain
from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.core.event import CharacterEvent, Line
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import Change, edit_sheet
from xptui.core.state import State


class TraitsMerged(CharacterEvent, tag="TraitsMerged", frozen=True):
    """From here on, the history of `gone.id` is part of that of `kept.id`."""

    book: str
    gone: Change
    kept: Change
    """Its `after` has every field."""
    added: bool
    """The two values were added up. Otherwise the higher stands."""

    def apply(self, state: State) -> None:
        form = SYSTEMS(self.book).form.at(state)
        had = [to_plain(form.fields_on(state, self.character, each.id)) for each in (self.gone, self.kept)]
        require(all(had), f"It merges a {form.trait} that is not on the sheet.")
        if had != [self.gone.before, self.kept.before]:
            state.differs(f"It merges two {form.trait}s as they were then.")
        form.merge_traits(state, self.character, self.gone.id, self.kept.id, self.added)

    def describe(self, state: State) -> Line:
        form = SYSTEMS(self.book).form.at(state)
        gone = form.cell_of(self.gone.id, form.typed(self.gone.id, self.gone.before or {}))
        return Line(f"had {gone.name} {gone.value} merged into {self.kept.in_words(form)}", (), self.character)


class RenameTrait(Command, frozen=True):
    """On a sheet that has the new name already, the two become one."""

    title = "Renamed"
    kind = "party"
    system: str
    name: str
    new_name: str
    character: str | None = None
    """None for every sheet that has it."""
    add: bool = True

    def decide(self, decision: Decision) -> None:
        state = decision.state
        state.check_uses(self.system)
        form = SYSTEMS(self.system).form.at(state)
        new_name, found = text.name(self.new_name, "new name", "new_name"), False
        for id in [state.character(self.character).id] if self.character else state.characters:
            for cell in [each for each in form.traits(state, id) if text.fold(each.name) == text.fold(self.name)]:
                renamed, found = structs.replace(cell, name=new_name), True
                others = (each for each in form.traits(state, id) if each.id != cell.id)
                if kept := next((each for each in others if form.identity(each) == form.identity(renamed)), None):
                    self._merge(decision, id, cell.id, kept.id)
                else:
                    edit_sheet(decision, self.system, id, [renamed])
        require(found, f"{text.quoted(self.name)} is not on the sheet.", "name")

    def _merge(self, decision: Decision, character: str, gone: str, kept: str) -> None:
        form, trial = SYSTEMS(self.system).form.at(decision.state), deepcopy(decision.state)
        before = [to_plain(form.fields_on(trial, character, id)) for id in (gone, kept)]
        form.merge_traits(trial, character, gone, kept, self.add)
        change = Change(kept, before[1], to_plain(form.fields_on(trial, character, kept)))
        decision.emit(TraitsMerged(character, self.system, Change(gone, before[0]), change, self.add))
