"""What a tale earns."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from xptui.systems.orkfudge.rules.house_rules import HouseRules
from xptui.systems.orkfudge.rules.ladder import Level

TELL_STORIES = "Tell Stories"

Push = Literal["cap", "veto"]
"""What a pushed roll goes past."""


class Tally(Struct, frozen=True):
    """How one ork has fared in a tale. Rolls for items are no part of it."""

    attempts: int = 0
    gain: int = 0
    locked_out: bool = False

    def after(self, gain: int, pushed: bool) -> "Tally":
        return Tally(self.attempts + 1, self.gain + gain, self.locked_out or (pushed and not gain))

    def left(self, zhoosha: int) -> int:
        return 0 if self.locked_out else max(0, zhoosha - self.attempts)

    def push_needed(self, zhoosha: int, vetoed: bool) -> Push | None:
        return "veto" if vetoed else None if self.attempts < zhoosha else "cap"


def to_meet(difficulty: Level, witnessed: bool) -> Level:
    return difficulty + (not witnessed)


def gain(result: Level, difficulty: Level, rules: HouseRules) -> int:
    if result < difficulty:
        return 0
    return 1 + (result - difficulty if rules.success == "1 + margin" else 0)


def share(others: Iterable[Tally]) -> int:
    """The teller earns as much as the ork who was served worst."""
    return min((each.gain for each in others), default=0)


def precedence(npc: bool, was_there: bool) -> int:
    """The lowest has the first claim to tell."""
    return 2 if npc else 0 if was_there else 1
