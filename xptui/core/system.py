"""What a rule system gives the campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from xptui.core.command import Command, Decision
from xptui.core.corrector import Corrector
from xptui.core.event import Event
from xptui.core.reward import Reward
from xptui.core.sheet_form import Cell, SheetForm
from xptui.core.state import State, SystemState
from xptui.core.tracker import Tracker


class System:
    """A system defines one in its `system.py`."""

    form: SheetForm[Any]
    events: tuple[type[Event], ...]
    kinds: tuple[str, ...] = ()
    """The kinds of entry that its commands add to the ledger's filter."""

    @property
    def state_type(self) -> type[SystemState[Any]]:
        return self.form.state_type

    @property
    def key(self) -> str:
        return self.state_type.key

    @property
    def title(self) -> str:
        return self.state_type.title

    def player_commands(self) -> tuple[type[Command], ...]:
        """Those that have an `open_to`. A request for the GM's approval names its command among these."""
        return ()

    def tracker(self) -> Tracker:
        """What gives its traits a history."""
        return Tracker(self.form)

    def corrector(self) -> Corrector:
        """What makes its entries correctable."""
        return Corrector()

    def export(self, state: State, character: str) -> dict[str, Any]:
        """A character's sheet for the JSON export. A `Fraction` is written as exact text."""
        return {cell.header: cell.value for cell in self.form.at(state).cells(state, character)}

    def export_campaign(self, state: State) -> dict[str, Any]:
        """What it keeps beside sheets and house rules, for the JSON export."""
        return {}

    def for_recap(self, events: list[Event]) -> list[Event]:
        """A run's events, with those of its own summed up or left out where a recap would run long."""
        return events

    def reward(self) -> Reward | None:
        """What the GM can award at any time."""
        return None

    def settle(self, decision: Decision, character: str, died: bool) -> None:
        """A character has died or left. End what they had under way, and name in a remark what stays."""

    def copy(self, state: State, character: str) -> Iterable[Cell]:
        """What a new character takes from this one's sheet: nothing that is unspent or under way."""
        return self.form.at(state).cells(state, character)

    def inherit(self, decision: Decision, departed: str, heir: str) -> None:
        """A new character has started from the sheet of one who died or left."""

    def player_changed(self, decision: Decision, character: str) -> None:
        """A character has another player, or the same one under another name."""

    def sheet_edited(self, decision: Decision, character: str) -> None:
        """A character's sheet in this system was written on. That is the last of `decision.events`."""

    def write_extras(self, decision: Decision, cells: Mapping[str, Cell]) -> None:
        """Bring in one of its form's `extras`, by character. They come together, as things may have changed hands."""
        raise NotImplementedError

    def end_run(self, decision: Decision) -> None:
        """A run has ended and its awards are made. It is `decision.ended`."""

    def quiet_days(self, state: State) -> int | None:
        """How many days may pass in one stretch before something of its own ends, if anything will."""
        return None

    def pass_days(self, decision: Decision, days: int) -> None:
        """Play out the days from `decision.state.day` on. The calendar moves afterwards."""

    def release(self, decision: Decision, character: str, activity: str) -> bool:
        """Free a character for an activity if the system is keeping them busy, or return False to skip them."""
        return True
