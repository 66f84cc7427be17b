"""XP at the end of a run."""

from xptui.common.numbers import within
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.systems.spacemaster.commands.endings import earn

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
