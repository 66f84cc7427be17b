"""What the ledger adds up to.

Events change a state in place, but only ever a private copy: once a campaign has handed a state out, nothing
changes it. A state holds nothing that grows with the length of the ledger, so a copy stays cheap.
"""

from collections.abc import Callable, Set
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, cast

from msgspec import Struct, field, structs

from xptui.common.refusal import Refused
from xptui.common.text import find, quoted, what_there_is
from xptui.core.actor import Actor
from xptui.core.dates import Calendar
from xptui.core.spans import Absence

SheetT = TypeVar("SheetT")


class Departure(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """How a character's part in the campaign ended. The players know all of it."""

    died: bool
    run: int
    note: str = ""

    def __str__(self) -> str:
        return f"{'died' if self.died else 'left'} in run {self.run}"

    def with_note(self) -> str:
        return f"{self}: {self.note}" if self.note else str(self)


class Character(Struct):
    id: str
    name: str
    player: str = ""
    npc: bool = False
    hidden: bool = False
    """Known to the GM alone."""
    retired: bool = False
    note: str = ""
    """For the GM alone."""
    absent: bool = False
    """Missing the run that is being played."""
    facts: dict[str, str] = {}
    """By label. Those who may see the sheet see them."""
    departure: Departure | None = None
    """One who has died or left is also retired."""


class Run(Struct, frozen=True, omit_defaults=True):
    """An evening of play that has ended."""

    number: int
    present: tuple[str, ...]
    hours: Fraction
    title: str = ""
    note: str = ""
    """The players see it, like the title."""


class SystemState(Struct, Generic[SheetT]):
    """One system's part of the state. A subclass names the type of its house rules, and adds what else it keeps."""

    key: ClassVar[str]
    title: ClassVar[str]
    sheet_type: ClassVar[type]
    sheets: dict[str, SheetT] = {}
    """By character id. A character has a blank sheet until something is written on it."""
    rules: Struct = field(default_factory=Struct)

    @classmethod
    def of(cls, state: "State") -> Self:
        return cast(Self, state.system_states[cls.key])

    @classmethod
    def blank(cls) -> SheetT:
        return cast(SheetT, cls.sheet_type())

    def sheet(self, character: str) -> SheetT:
        """The sheet, to read."""
        return self.sheets.get(character) or self.blank()

    @classmethod
    def open(cls, state: "State", character: str) -> SheetT:
        """The sheet, for an event to write on."""
        sheets = state.system_states[cls.key].sheets
        if character not in sheets:
            sheets[state.character(character).id] = cls.blank()
        return cast(SheetT, sheets[character])

    def renumber_run(self, before: int, after: int) -> None:
        """The run that is being played has another number. Move whatever is kept under the old one."""

    def debts(self, state: "State") -> list[str]:
        """Each balance that an event which `falls_short` has left below 0, in words."""
        return []

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        """A new state of only what a player or the table may know, given the characters they may know of."""
        return type(self)(self.sheets_seen_by(actor, visible, lambda _: self.blank()), self.rules)

    def sheets_seen_by(self, actor: Actor, visible: Set[str], public: Callable[[SheetT], SheetT]) -> dict[str, SheetT]:
        """A player's own sheets in full, and of the others only what `public` copies out."""
        return {id: sheet if actor.plays(id) else public(sheet) for id, sheet in self.sheets.items() if id in visible}


class Mismatch(Struct, frozen=True):
    """An event did not find the state as it was when it was played, and was applied all the same.

    That stops it as a refusal would, unless a correction has kept its entry.
    """

    kind: Literal["differs", "set by hand", "falls short"]
    cause: str
    field: str = ""


class State(Struct):
    systems: tuple[str, ...] = ()
    """The keys of the systems that are turned on."""
    run: int = 1
    """The run that is being played, or is next."""
    day: int = 1
    """Counted from the campaign's first. People see what `calendar` calls it."""
    last_run: Run | None = None
    characters: dict[str, Character] = {}
    system_states: dict[str, SystemState[Any]] = {}
    names: dict[str, str] = {}
    """Ids by name in lower case, so that a name is found taken without a search. Only the GM's state has them."""
    mismatches: list[Mismatch] = []
    """Of the entry that is being applied. Empty between entries."""
    calendar: Calendar = Calendar()
    absences: tuple[Absence, ...] = ()
    """Those that are not over, in order."""

    def differs(self, cause: str) -> None:
        """The event starts from other figures than it did. After a correction it adds what it added before."""
        self.mismatches.append(Mismatch("differs", cause))

    def set_by_hand(self, cause: str, what: str) -> None:
        """The event overwrites another value than it did. After a correction, what was typed stands."""
        self.mismatches.append(Mismatch("set by hand", cause, what))

    def falls_short(self, cause: str, field: str = "") -> None:
        """The rules would not have allowed the event. After a correction, only an override keeps it."""
        self.mismatches.append(Mismatch("falls short", cause, field))

    def absences_of(self, id: str) -> list[Absence]:
        return [each for each in self.absences if each.character == id]

    def debts(self) -> list[str]:
        """The balances that are below 0, in words."""
        return [debt for game in self.system_states.values() for debt in game.debts(self)]

    @property
    def party(self) -> list[Character]:
        """The player characters who have not retired."""
        return [each for each in self.characters.values() if not each.npc and not each.retired]

    @property
    def present(self) -> list[Character]:
        return [each for each in self.party if not each.absent]

    @property
    def played(self) -> list[Character]:
        """The party, and those of it who have died or left in this run."""
        characters = (each for each in self.characters.values() if not each.npc)
        return [each for each in characters if not each.retired or (each.departure and each.departure.run == self.run)]

    def character(self, id: str) -> Character:
        if id not in self.characters:
            raise Refused("That character is not in the campaign.", "character")
        return self.characters[id]

    def active(self, id: str) -> Character:
        character = self.character(id)
        if character.retired:
            cause = character.departure or "has retired"
            raise Refused(f"{character.name} {cause}. Bring them back on the roster first.", "character")
        return character

    def name_of(self, id: str) -> str:
        return self.characters[id].name if id in self.characters else "someone"

    def named(self, name: str) -> Character:
        if character := find(name, self.characters.values(), lambda each: each.name):
            return character
        names = [each.name for each in self.characters.values()]
        raise Refused(f"No character is named {quoted(name)}. {what_there_is(name, names)}", "character")

    def check_uses(self, system: str) -> None:
        if system not in self.systems:
            title = self.system_states[system].title if system in self.system_states else quoted(system)
            raise Refused(f"This campaign does not use {title}. Turn it on in its house rules.")

    def in_play(self, system: str) -> bool:
        """Whether the party uses a system: it is on, and someone has a sheet in it or no one has one in any."""
        party = self.party
        used = [key for key in self.systems if any(each.id in self.system_states[key].sheets for each in party)]
        return system in (used or self.systems)

    def seen_by(self, actor: Actor) -> "State":
        """The state as an actor may know it. For all but the GM it is built up from an allow-list."""
        if actor.is_gm:
            return self
        characters = {
            each.id: Character(
                each.id,
                each.name,
                each.player,
                each.npc,
                retired=each.retired,
                absent=each.absent,
                departure=each.departure,
            )
            for each in self.characters.values()
            if not each.hidden
        }
        for id in characters.keys() & actor.characters:
            characters[id].facts = self.characters[id].facts
        last = self.last_run
        if last:
            last = structs.replace(last, present=tuple(id for id in last.present if id in characters))
        system_states = {key: game.seen_by(actor, characters.keys()) for key, game in self.system_states.items()}
        absences = tuple(each for each in self.absences if each.character in characters)
        return State(
            self.systems, self.run, self.day, last, characters, system_states, calendar=self.calendar, absences=absences
        )
