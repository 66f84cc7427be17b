"""A system's part in corrections. `journal/corrections.py` is the mechanism."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from xptui.core.command import Command, Decision
from xptui.core.event import Event, EventT, Version
from xptui.core.state import State

Events = Sequence[Event]


def of_kind(events: Iterable[Event], kind: type[EventT]) -> list[EventT]:
    return [event for event in events if isinstance(event, kind)]


class Cause(NamedTuple):
    """The events of the entry that the GM corrects."""

    before: Events = ()
    after: Events = ()


class Happen(Command, frozen=True):
    """Events as they are given, for a later entry that follows a correction in only a figure or two."""

    events: tuple[Event, ...]

    def decide(self, decision: Decision) -> None:
        for event in self.events:
            decision.emit(event)


class Corrector:
    """Where a method has a `state`, that is the state just before the entry, and it is not to be changed."""

    def command(self, events: Events, state: State) -> Command | None:
        """The command that gave an entry's events, if it is one of this system's that can be corrected.

        It leaves every die to the app, which finds it by its key, so no change to the command can move one.
        """
        return None

    def awards(self, events: Events) -> list[Command]:
        """Its own among the awards of an `EndRun` that gave these events."""
        return []

    def attending(self, award: Command, character: str, others: Set[str]) -> Command:
        """An award, if it is its own, with a share for someone who was there after all, beside the others."""
        return award

    def missing(self, award: Command, character: str) -> Command | None:
        """An award, if it is its own, without the share of someone who was absent after all."""
        return award

    def answers(self, events: Events, state: State) -> dict[str, str]:
        """What the GM answered to this system's questions, by their keys, as far as an entry's events tell."""
        return {}

    def follow(self, later: Version[Event], cause: Cause, state: State) -> Command | None:
        """What a later entry becomes, if it cannot stay as it was played. If that is refused, the entry is void."""
        return None

    def settle(self, decision: Decision, characters: Set[str]) -> None:
        """Emit whatever is due today, now that these characters' entries are corrected."""

    def figures(self, state: State, character: str) -> dict[str, str]:
        """What a correction may change of a character today, beside the cells of the sheet, by label."""
        return {}
