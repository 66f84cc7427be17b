"""A character dies or leaves, and another starts from a copy of a sheet."""

from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.core.event import CharacterEvent, Line
from xptui.core.party import Details, EditCharacter, join
from xptui.core.registry import systems_of
from xptui.core.sheet_form import Cell
from xptui.core.state import Departure, State


class CharacterDeparted(CharacterEvent, tag="CharacterDeparted", frozen=True):
    public = True
    departure: Departure

    def apply(self, state: State) -> None:
        character = state.character(self.character)
        require(not character.departure, f"{character.name} already {character.departure}.", "character")
        character.retired, character.departure = True, self.departure

    def describe(self, state: State) -> Line:
        return Line(self.departure.with_note(), (), self.character)


class Depart(Command, frozen=True):
    """Each system settles what the character had under way, or names it in a remark."""

    title = "Death or leaving"
    kind = "party"
    character: str
    departure: Departure

    def decide(self, decision: Decision) -> None:
        within(self.departure.run, "The run", 1, decision.state.run, "run")
        decision.emit(CharacterDeparted(self.character, self.departure))
        for each in systems_of(decision.state):
            each.settle(decision, self.character, self.departure.died)


class Replace(Command, frozen=True):
    """A new character, with what each system lets a copy take from another's sheet."""

    title = "Character"
    kind = "party"
    original: str
    name: str
    player: str

    def decide(self, decision: Decision) -> None:
        state = decision.state
        original = state.character(self.original)
        systems = [each for each in systems_of(state) if original.id in state.system_states[each.key].sheets]
        sheets = {
            each.key: tuple(
                Cell(cell.name, cell.value, cell.detail) for cell in each.copy(state, original.id) if cell.value
            )
            for each in systems
        }
        heir = join(decision, self.name, original.id)
        details = Details(None, self.player, original.npc, original.hidden)
        EditCharacter(heir, details, sheets, original.facts).decide(decision)
        for each in systems if original.departure else ():
            each.inherit(decision, original.id, heir)
