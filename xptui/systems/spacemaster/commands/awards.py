"""XP at the end of a run, or at any time."""

from collections.abc import Mapping

from xptui.common.numbers import within
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.core.reward import Reward
from xptui.core.state import State
from xptui.systems.spacemaster.commands.endings import earn
from xptui.systems.spacemaster.state import SpaceMaster

MAX_AWARD = 10_000_000


class AwardXp(Command, frozen=True):
    """One of the awards of an `EndRun`."""

    title = "XP"
    kind = "award"
    xp: dict[str, int]
    """By character."""
    reason: str = ""

    def decide(self, decision: Decision) -> None:
        for character, xp in self.xp.items():
            decision.check_present(character, "XP")
            within(xp, "An award of XP", 0, MAX_AWARD, f"xp.{character}")
            if xp and engage(decision, character, "an award"):
                earn(decision, character, xp, self.reason)


class XpReward(Reward):
    unit = "XP"
    most = MAX_AWARD

    def give(self, decision: Decision, amounts: Mapping[str, int], reason: str, deed: str) -> None:
        for character, xp in amounts.items():
            earn(decision, character, xp, reason)

    def held(self, state: State, character: str) -> int:
        return SpaceMaster.of(state).sheet(character).xp
