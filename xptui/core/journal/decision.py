"""A decision that can look back at the ledger, as undo and corrections must, and at the dice that have fallen."""

from collections.abc import Mapping
from functools import cached_property

import msgspec

from xptui.common.refusal import Refused
from xptui.core.actor import Actor
from xptui.core.command import Command, Decision
from xptui.core.event import Dice, Entry, Event, dice_of
from xptui.core.journal.codec import note_as
from xptui.core.journal.replay import History
from xptui.core.ports import Notes

_UNSAVED = "dice"
_MAX_UNSAVED = 50_000


class LedgerDecision(Decision):
    """It decides the entry that follows a history. Without notes it is a preview, which sees no die that counts."""

    def __init__(
        self,
        history: History,
        actor: Actor,
        seed: int = 0,
        answers: Mapping[str, str] | None = None,
        notes: Notes | None = None,
    ) -> None:
        super().__init__(history.copy_of_state(), len(history.log) + 1, seed, actor, answers, notes is None)
        self.history = history
        self._notes = notes

    def fallen(self, key: str) -> int | str | None:
        return None if self.previewing else self._unsaved.get(key, self.history.revisions.fallen.get(key))

    def carry_out(self, command: Command, at: str) -> Entry[Event] | None:
        """Dice that fall for a command which does not finish are kept beside the save, until an entry has them."""
        try:
            entry = super().carry_out(command, at)
        except Refused:
            if self.dice:
                self._keep(self._unsaved | self.dice)
            raise
        if saved := dice_of((*self.events, *(event for each in self.replaces for event in each.events))):
            self._keep({key: die for key, die in (self._unsaved | self.dice).items() if key not in saved})
        return entry

    @cached_property
    def _unsaved(self) -> Dice:
        return (self._notes and note_as(self._notes, _UNSAVED, Dice)) or {}

    def _keep(self, dice: Dice) -> None:
        if self._notes and dice != self._unsaved:
            newest = dict(list(dice.items())[-_MAX_UNSAVED:])
            self._notes.write_note(_UNSAVED, msgspec.json.encode(newest) if newest else None)
