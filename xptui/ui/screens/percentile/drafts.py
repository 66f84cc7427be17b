"""The placings that have not been rolled yet, kept beside the save."""

from msgspec import Struct

from xptui.campaign.percentile.placing import PlaceRolls
from xptui.campaign.seat import Seat

_NOTE = "dice"
_MOST = 40


class _Kept(Struct):
    command: PlaceRolls
    entry: int = 0
    """The entry that it became. If that is undone the draft comes back, so one wrong die costs one correction."""


class Drafts:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._kept = {(each.command.character, each.command.run): each for each in seat.draft(_NOTE, list[_Kept]) or ()}

    def of(self, character: str, run: int | None) -> PlaceRolls:
        kept = self._kept.get((character, run))
        if kept and (not kept.entry or self._seat.ledger.is_undone(kept.entry)):
            return kept.command
        return PlaceRolls(character, run, ())

    def keep(self, command: PlaceRolls, entry: int = 0) -> None:
        self._kept.pop((command.character, command.run), None)
        self._kept[command.character, command.run] = _Kept(command, entry)
        self._seat.keep_draft(_NOTE, list(self._kept.values())[-_MOST:])
