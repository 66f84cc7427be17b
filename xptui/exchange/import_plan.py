"""An import from the file to the command, as the command line and the app both make it."""

from msgspec import Struct

from xptui.core.party import ImportParty
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.exchange import notes, old_sheets
from xptui.exchange.party_import import PartyFile

_COLUMNS = "columns"


class Plan(Struct, frozen=True):
    key: str
    command: ImportParty
    remarks: tuple[str, ...]
    played: tuple[str, ...]
    """In words, the cells that would undo play. The command leaves them out, unless it is to overwrite."""
    chosen: dict[str, str]

    def remember(self, seat: Seat, after: State) -> None:
        """Once the command has been run."""
        old_sheets.remember_import(seat, after, self.key, self.command)
        if self.chosen:
            notes.keep(seat, _COLUMNS, self.chosen)


def remembered_roles(seat: Seat) -> dict[str, str]:
    return notes.recall(seat, _COLUMNS, dict[str, str]) or {}


def plan(seat: Seat, file: PartyFile, key: str, overwrite: bool = False) -> Plan:
    reading = file.read(key)
    pairs = old_sheets.undoing_play(seat, key, reading.command)
    played = tuple(
        f"{seat.state.name_of(each.character)}: {each.now.name} is {each.now.value or 'blank'} after play, "
        f"and the file has {each.given.value or 'none'}"
        for each in pairs
    )
    command = reading.command if overwrite else old_sheets.without(reading.command, key, pairs)
    return Plan(key, command, reading.remarks, played, file.chosen(key))
