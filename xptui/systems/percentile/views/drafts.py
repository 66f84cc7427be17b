"""The placings that have not been rolled yet, kept beside the save."""

from typing import Literal

from msgspec import Struct, structs

from xptui.common.dice import NEW_THROW
from xptui.core.seat import Seat
from xptui.core.views.sent import Sent
from xptui.systems.percentile.commands.placing import PlaceRolls

_DRAFT_NAME = "dice"
_MOST = 40

Preference = Literal["favoured", "pinned", "left out"]
"""What a player asks of Suggest for one skill."""


class Draft(Struct, frozen=True):
    command: PlaceRolls
    wishes: dict[str, Preference] = {}
    held_back: dict[str, int] = {}
    """Training rolls that are to wait, by skill. All others are placed, even if earned after the draft was made."""
    entry: int = 0
    """The entry that it became. If that is undone the draft comes back, with none of the rolls earned since."""
    numbers: dict[str, tuple[str, ...]] = {}
    """Of the training rolls that are placed, by skill, so that a typed die stays with its roll."""


class Drafts:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._kept = {
            (each.command.character, each.command.run): each for each in seat.draft(_DRAFT_NAME, list[Draft]) or ()
        }
        self.sent: Sent[Draft] = Sent(seat, _DRAFT_NAME, Draft)

    def take_allowed(self) -> list[Draft]:
        """Those that have been rolled by the GM's yes since this was last asked. One that got a no stays as it is."""
        allowed = [structs.replace(draft, entry=each.entry) for draft, each in self.sent.take_answered() if each.entry]
        for draft in allowed:
            self.keep(draft, draft.entry)
        return allowed

    def of(self, character: str, run: int | None) -> Draft:
        kept = self._kept.get((character, run))
        if kept and (not kept.entry or self._seat.ledger.is_undone(kept.entry)):
            return kept
        return Draft(PlaceRolls(character, run, ()))

    def keep(self, draft: Draft, entry: int = 0) -> None:
        key = (draft.command.character, draft.command.run)
        self._kept.pop(key, None)
        self._kept[key] = structs.replace(
            draft, entry=entry, command=_thrown(draft.command) if entry else draft.command
        )
        self._seat.keep_draft(_DRAFT_NAME, list(self._kept.values())[-_MOST:])


def _thrown(command: PlaceRolls) -> PlaceRolls:
    """A new throw is asked for once. If the draft comes back, that die has fallen."""
    placings = (
        structs.replace(each, dice=tuple(None if die == NEW_THROW else die for die in each.dice))
        for each in command.placings
    )
    return structs.replace(command, placings=tuple(placings))
