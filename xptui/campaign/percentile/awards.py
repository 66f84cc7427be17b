"""Marking skills during a run, and awarding its rolls at the end."""

from xptui.campaign.act import Act, Command
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.events import RollsAwarded, RollsDiscarded, SkillMarked, waiting
from xptui.rules.numbers import within
from xptui.rules.percentile import awards
from xptui.rules.refusal import require


class MarkSkill(Command, frozen=True):
    title = "Skill used"
    kind = "play"
    character: str
    skill: str
    used: bool = True

    def decide(self, act: Act) -> None:
        skill = Percentile.of(act.state).sheet(act.state.active(self.character).id).skill(self.skill)
        if skill.used != self.used:
            act.emit(SkillMarked(self.character, skill.id, skill.name, self.used))


class AwardRolls(Command, frozen=True):
    """One of the awards of an `EndRun`."""

    title = "Rolls"
    kind = "award"
    block: int
    scenario: int
    character_rolls: dict[str, int]

    def decide(self, act: Act) -> None:
        run = act.ended
        within(self.block, "The experience block", 1, awards.MAX_POOL, "block")
        within(self.scenario, "The number of scenario rolls", 0, awards.MAX_POOL, "scenario")
        act.object(awards.scenario_objection(self.scenario))
        act.remark(awards.remark_on_length(run.hours))
        for character, rolls in self.character_rolls.items():
            act.check_present(character, "rolls")
            awards.check_character_rolls(rolls, f"rolls.{character}")
            if act.engage(character, "an award"):
                act.emit(RollsAwarded(character, run.number, self.block, rolls, self.scenario))


class DiscardRolls(Command, frozen=True):
    title = "Rolls discarded"
    kind = "rolls"
    character: str
    run: int | None
    """None for the training rolls."""

    def decide(self, act: Act) -> None:
        rolls = waiting(Percentile.of(act.state).sheet(self.character), self.run)
        require(rolls, "There are no rolls to discard.")
        act.emit(RollsDiscarded(self.character, self.run, rolls))
