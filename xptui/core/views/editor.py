"""A character's sheet in one system, while it is being typed in or corrected."""

from msgspec import structs

from xptui.common import text
from xptui.common.refusal import require
from xptui.common.signed import changed_by, is_signed
from xptui.common.text import alphabetical, fold
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_edits import FACT
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, changed

_KINDS = {"pc": "PC", "npc": "NPC", "hidden": "hidden NPC"}


class SheetDraft:
    """A new character has no id. The values of `details` and `stats` stay with whatever draws those fields."""

    def __init__(self, state: State, character: Character, key: str) -> None:
        self.character, self.system = character, SYSTEMS(key)
        self.form = form = self.system.form.at(state)
        cells = {cell.id: cell for cell in form.cells(state, character.id)}
        self.details = [
            Field("name", "Name", character.name),
            Field(
                "player",
                "Player",
                character.player,
                suggest=sorted({each.player for each in state.party}, key=alphabetical),
            ),
            Field("kind", "Is a", "hidden" if character.hidden else "npc" if character.npc else "pc", options=_KINDS),
            Field("note", "GM's note", character.note),
        ]
        self.stats = [
            Field(stat.key, stat.header, cells.pop(stat.key).value, stat.hint, change=stat.change)
            for stat in form.stats
        ]
        self._cells_before = list(cells.values())
        self.cells = [*cells.values(), *_facts(character)]
        """The traits, and the facts, which have `FACT` for their details."""
        others = list(state.characters.values())[:50]
        self.known = {fold(cell.name): cell for c in others for cell in (*_facts(c), *form.traits(state, c.id))}
        """The traits and facts that anyone has, by folded name."""

    def put(self, place: int, typed: Cell) -> Cell | None:
        """Replace a trait, or add one after the last. If it is really a stat, it is given back for its field."""
        if fold(typed.detail) == FACT:
            self._put_fact(place, typed)
            return None
        id = ""
        if place == len(self.cells) and (stat := self.form.stat_for(typed)) and is_signed(typed.value):
            return Cell(stat.header, typed.value, id=stat.key)
        if place < len(self.cells):
            require(not self.form.stat_for(typed), f"{typed.header} has a field of its own above.")
            id = self.cells[place].id
            value = changed_by(self.cells[place].value, typed.value)
            typed = self.form.corrected(self.cells[place], structs.replace(typed, value=value, id=id))
        cell = self.form.tidy(typed)
        others = {self.form.identity(each) for at, each in enumerate(self.cells) if at != place and each.detail != FACT}
        require(self.form.identity(cell) not in others, f"{cell.name} is already on the sheet.")
        if self.form.stat_for(typed):
            return cell
        self.cells[place : place + 1] = [structs.replace(cell, id=id)]
        return None

    def _put_fact(self, place: int, typed: Cell) -> None:
        label = text.name(typed.name, "fact's label", "trait")
        others = {fold(each.name) for at, each in enumerate(self.cells) if at != place and each.detail == FACT}
        require(fold(label) not in others, f"{label} is already on the sheet.")
        require(typed.value, "Type the fact's value.")
        self.cells[place : place + 1] = [Cell(label, typed.value, FACT)]

    def shown_value(self, cell: Cell) -> look.Text:
        """With what it was, if it has been changed."""
        was = next((each.value for each in self._cells_before if each.id == cell.id), cell.value)
        now = self.form.shown(cell.value)
        return now if was == cell.value else look.join(look.muted(f"{self.form.shown(was)} → "), now)

    def stats_in(self, state: State) -> dict[str, str]:
        """As they stand in a later state."""
        keys = {stat.key for stat in self.stats}
        return {cell.id: cell.value for cell in self.form.cells(state, self.character.id) if cell.id in keys}

    def is_untouched(self, details: Values, stats: Values) -> bool:
        same = self.cells == [*self._cells_before, *_facts(self.character)]
        return same and not (changed(self.details, details) or stats)

    def command(self, details: Values, stats: Values) -> EditCharacter:
        """Only what was changed here is written, so others' changes stand. `stats` are those that were typed over."""
        new = changed(self.details, details) if self.character.id else details
        kind = new.get("kind")
        npc, hidden = (kind != "pc", kind == "hidden") if kind else (None, None)
        kept = {cell.id for cell in self.cells}
        changes = (
            *[Cell(stat.label, stats[stat.key], id=stat.key) for stat in self.stats if stat.key in stats],
            *[structs.replace(cell, value="") for cell in self._cells_before if cell.id not in kept],
            *[cell for cell in self.cells if cell not in self._cells_before and cell.detail != FACT],
        )
        person = Details(new.get("name"), new.get("player"), npc, hidden, note=new.get("note"))
        was = self.character.facts
        facts = dict.fromkeys(was, "") | {cell.name: cell.value for cell in self.cells if cell.detail == FACT}
        facts = {label: value for label, value in facts.items() if value != was.get(label)}
        return EditCharacter(self.character.id or None, person, {self.system.key: changes}, facts)


def _facts(character: Character) -> list[Cell]:
    return [Cell(label, value, FACT) for label, value in character.facts.items()]
