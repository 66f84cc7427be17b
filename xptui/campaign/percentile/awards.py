"""Marking skills during a run, and awarding its rolls at the end."""

from xptui.campaign.act import Act, Command
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.events import RollsAwarded, RollsDiscarded, SkillMarked, waiting
from xptui.campaign.state import State
from xptui.rules.numbers import within
from xptui.rules.percentile import awards
from xptui.rules.refusal import require
from xptui.rules.text import listed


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
        book = Percentile.of(act.state)
        pools = {id: book.sheet(id).pools.get(run.number) for id in self.character_rolls}
        if unmarked := [act.state.name_of(id) for id, pool in pools.items() if pool and not pool.used]:
            who = "anyone" if len(unmarked) == len(pools) > 1 else listed(unmarked, "or")
            act.remark(f"No skill is marked as used for {who}. In the grid, Space marks one.")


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


class DiscardLeftOvers(Command, frozen=True):
    """The experience rolls that the whole party could not place, from every run."""

    title = DiscardRolls.title
    kind = "rolls"

    def decide(self, act: Act) -> None:
        for character, run in left_overs(act.state):
            DiscardRolls(character, run).decide(act)


def left_overs(state: State) -> dict[tuple[str, int], int]:
    """By character and run."""
    book = Percentile.of(state)
    pools = ((each.id, pool) for each in state.party for pool in book.sheet(each.id).pools.values())
    return {(id, pool.run): pool.left for id, pool in pools if pool.left_over}
