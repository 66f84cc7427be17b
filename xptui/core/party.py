"""Who is in the campaign, and what the GM writes on their sheets."""

from typing import Any

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.event import CharacterEvent, Line
from xptui.core.registry import SYSTEMS, systems_of
from xptui.core.sheet_edits import edit_facts, edit_sheet
from xptui.core.sheet_form import Cell
from xptui.core.state import Character, State

MAX_CHARACTERS = 2000


class Details(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What is known of a character beside the sheets. None leaves a field as it is."""

    name: str | None = None
    player: str | None = None
    npc: bool | None = None
    hidden: bool | None = None
    retired: bool | None = None
    note: str | None = None
    absent: bool | None = None

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in structs.asdict(self).items() if value is not None}


_IN_WORDS = {
    "npc": ("is a player character", "is an NPC"),
    "hidden": ("is known to the players", "is hidden from the players"),
    "retired": ("came back", "retired"),
    "absent": ("is present", "is absent"),
}


def _take_name(state: State, id: str, name: str) -> None:
    if (other := state.names.setdefault(name.casefold(), id)) != id:
        raise Refused(f"There is already a character named {state.name_of(other)}. Choose another name.", "name")


class CharacterJoined(CharacterEvent, tag="CharacterJoined", frozen=True):
    public = True
    name: str
    copy_of: str = ""
    """The character from whose sheet they started."""

    def new_ids(self) -> dict[str, str]:
        return {"character": self.character}

    def apply(self, state: State) -> None:
        _take_name(state, self.character, self.name)
        state.characters[self.character] = Character(self.character, self.name)

    def describe(self, state: State) -> Line:
        return Line("joined the campaign", (), self.character)


class CharacterChanged(CharacterEvent, tag="CharacterChanged", frozen=True):
    details: Details
    old_name: str = ""
    """Of a rename. Format 1 did not keep it."""

    def apply(self, state: State) -> None:
        character = state.character(self.character)
        if self.details.name:
            del state.names[character.name.casefold()]
            _take_name(state, self.character, self.details.name)
        for key, value in self.details.given().items():
            setattr(character, key, value)
        if not character.retired:
            character.departure = None

    def describe(self, state: State) -> Line:
        given = self.details.given()
        renamed = f"was renamed from {self.old_name} to" if self.old_name else "took the name"
        words = {
            "name": f"{renamed} {self.details.name}",
            "player": f"is played by {self.details.player or 'no one'}",
            "note": "has a new GM's note",
        }
        said = [words.get(key) or _IN_WORDS[key][value] for key, value in given.items()]
        return Line(text.listed(said), (self.details.note,) if self.details.note else (), self.character)


class EditCharacter(Command, frozen=True):
    """Add a character, when `character` is None, or change one.

    A cell with an id replaces that stat or trait outright. One without updates the trait of the same name.
    """

    title = "Character"
    kind = "party"
    character: str | None
    details: Details = Details()
    sheets: dict[str, tuple[Cell, ...]] = {}
    """Cells to write, by system."""
    facts: dict[str, str] = {}
    """By label. An empty value removes one."""

    def decide(self, decision: Decision) -> None:
        id = self.character or join(decision, self.details.name or "")
        character = decision.state.character(id)
        changed = {key: value for key, value in self.details.given().items() if value != getattr(character, key)}
        if "name" in changed:
            text.name(changed["name"])
        if changed.get("player"):
            text.name(changed["player"], "player's name", "player")
        if changed:
            decision.emit(CharacterChanged(id, Details(**changed), character.name if "name" in changed else ""))
        if "player" in changed:
            for each in systems_of(decision.state):
                each.player_changed(decision, id)
        require(character.npc or not character.hidden, "Only an NPC can be hidden from the players.", "hidden")
        edit_facts(decision, id, self.facts)
        for key, cells in self.sheets.items():
            decision.state.check_uses(key)
            edit_sheet(decision, key, id, cells)


def join(decision: Decision, name: str, copy_of: str = "") -> str:
    """Add a character with no sheet, and give their id."""
    name = text.name(name)
    require(len(decision.state.characters) < MAX_CHARACTERS, f"A campaign holds {MAX_CHARACTERS:,} characters.")
    id = decision.new_id("character")
    decision.emit(CharacterJoined(id, name, copy_of))
    return id


class NotImported(Refused):
    """Everything that is wrong with a party's file, so that it can all be fixed at once."""

    def __init__(self, problems: list[str]) -> None:
        which = "this problem" if len(problems) == 1 else f"these {len(problems):,} problems"
        super().__init__("\n".join([f"Nothing was imported. Fix {which} and try again:", *problems]))


class ImportParty(Command, frozen=True):
    """Add or update characters by name, as one entry."""

    title = "Import"
    kind = "party"
    rows: tuple[EditCharacter, ...]
    places: tuple[str, ...] = ()
    """Where each is in its file, such as `row 4`."""

    def decide(self, decision: Decision) -> None:
        known = {text.fold(each.name): each.id for each in decision.state.characters.values()}
        problems = []
        extras: dict[tuple[str, str], dict[str, Cell]] = {}
        decision.unattended = True
        for place, row in enumerate(self.rows):
            id = known.get(text.fold(row.details.name or ""))
            details = structs.replace(row.details, name=None) if id else row.details
            beside = {(key, cell) for key, cells in row.sheets.items() for cell in _extras(key, cells)}
            sheets = {key: tuple(c for c in cells if (key, c) not in beside) for key, cells in row.sheets.items()}
            try:
                EditCharacter(id, details, sheets, row.facts).decide(decision)
                for key, cell in beside:
                    extras.setdefault((key, cell.name), {})[id or decision.state.named(details.name or "").id] = cell
            except Refused as refusal:
                where = f"{self.places[place]}, " if place < len(self.places) else ""
                problems.append(f"{where[:1].upper()}{where[1:]}{row.details.name}: {refusal}")
        if problems:
            raise NotImported(problems)
        try:
            for (key, _), cells in extras.items():
                SYSTEMS(key).write_extras(decision, cells)
        except Refused as refusal:
            raise NotImported([str(refusal)]) from None


def _extras(system: str, cells: tuple[Cell, ...]) -> list[Cell]:
    form = SYSTEMS(system).form if system in SYSTEMS else None
    return [cell for cell in cells if form.stat_for(cell) in form.extras] if form and form.extras else []
