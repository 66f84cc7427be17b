"""An import from the file to the command, as the command line and the app both make it."""

from contextlib import suppress

from msgspec import Struct

from xptui.core.command import Decision
from xptui.core.journal.codec import note_as, to_json
from xptui.core.party import ImportParty
from xptui.core.question import Changed
from xptui.core.seat import Outcome, Seat
from xptui.core.state import State
from xptui.exchange import old_sheets
from xptui.exchange.party_import import PartyFile

_COLUMNS = "import-columns"
_RETRIES = 10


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
            seat.campaign.store.write_note(_COLUMNS, to_json(self.chosen))


class _ImportAsEntry(ImportParty, frozen=True):
    number: int = 0
    """That of the next entry, when it was planned."""

    def decide(self, decision: Decision) -> None:
        if decision.number != self.number:
            raise Changed("The campaign changed during the import, so nothing was imported. Try again.")
        super().decide(decision)


def remembered_roles(seat: Seat) -> dict[str, str]:
    return note_as(seat.campaign.store, _COLUMNS, dict[str, str]) or {}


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


def import_unseen(seat: Seat, file: PartyFile, key: str, overwrite: bool) -> tuple[Plan, Outcome]:
    """Import with no preview. If another program writes meanwhile, that may be play, so it is planned again."""

    def attempt() -> tuple[Plan, Outcome]:
        number = len(seat.ledger) + 1
        planned = plan(seat, file, key, overwrite)
        outcome = seat.run(_ImportAsEntry(planned.command.rows, planned.command.places, number))
        planned.remember(seat, outcome.after)
        return planned, outcome

    for _ in range(_RETRIES):
        with suppress(Changed):
            return attempt()
    return attempt()
