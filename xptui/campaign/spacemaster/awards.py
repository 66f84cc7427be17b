"""XP at the end of a run."""

from xptui.campaign.act import Act, Command
from xptui.campaign.spacemaster.endings import earn
from xptui.rules.numbers import within

MAX_AWARD = 10_000_000


class AwardXp(Command, frozen=True):
    """One of the awards of an `EndRun`."""

    title = "XP"
    kind = "award"
    xp: dict[str, int]
    """By character."""
    reason: str = ""

    def decide(self, act: Act) -> None:
        for character, xp in self.xp.items():
            act.check_present(character, "XP")
            within(xp, "An award of XP", 0, MAX_AWARD, f"xp.{character}")
            if xp and act.engage(character, "an award"):
                earn(act, character, xp, self.reason)
