"""What a system lets the GM award at any time. `awards.py` is the mechanism."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xptui.common.text import count
from xptui.core.command import Decision
from xptui.core.state import State


class Deed(NamedTuple):
    """What an award can be for. The one with a blank key takes any amount, and needs a reason."""

    key: str
    label: str
    rate: str = "any"
    offered: int | None = None
    note: str = ""
    for_all: bool = False
    """Whether it usually goes to everyone present."""


class Reward:
    unit: str
    """As it follows a number: `XP`, `rolls`."""
    singular = ""
    """If one of them is called otherwise."""
    most: int
    """For one character in one award."""

    def deeds(self, state: State) -> Sequence[Deed]:
        """If the rules list any."""
        return ()

    def give(self, decision: Decision, amounts: Mapping[str, int], reason: str, deed: str) -> None:
        """Emit the award. The amounts, by character, are in range, and each of them is free to take it."""
        raise NotImplementedError

    def held(self, state: State, character: str) -> int:
        raise NotImplementedError

    def show(self, amount: int) -> str:
        return count(amount, self.singular or self.unit, self.unit)
