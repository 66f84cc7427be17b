"""Marking skills during a run, and awarding rolls at its end or at any time."""

from collections.abc import Mapping

from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.common.text import listed
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.core.reward import Reward
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import RollsAwarded, RollsDiscarded, RollsGranted, SkillMarked, waiting
from xptui.systems.percentile.rules import awards
from xptui.systems.percentile.state import Percentile


class MarkSkill(Command, frozen=True):
    title = "Skill used"
    kind = "play"
    character: str
    skill: str
    used: bool = True

    def decide(self, decision: Decision) -> None:
        skill = Percentile.of(decision.state).sheet(decision.state.active(self.character).id).skill(self.skill)
        if skill.used != self.used:
            decision.emit(SkillMarked(self.character, skill.id, skill.name, self.used))
        elif self.used:
            decision.remark(f"{skill.name} is still marked as used.")


class AwardRolls(Command, frozen=True):
    """One of the awards of an `EndRun`."""

    title = "Rolls"
    kind = "award"
    block: int
    scenario: int
    character_rolls: dict[str, int]

    def decide(self, decision: Decision) -> None:
        run = decision.ended
        within(self.block, "The experience block", 1, awards.MAX_POOL, "block")
        within(self.scenario, "The number of scenario rolls", 0, awards.MAX_POOL, "scenario")
        decision.object(awards.scenario_objection(self.scenario))
        decision.remark(awards.remark_on_length(run.hours))
        for character, rolls in self.character_rolls.items():
            decision.check_present(character, "rolls")
            awards.check_character_rolls(rolls, f"rolls.{character}")
            if engage(decision, character, "an award"):
                decision.emit(RollsAwarded(character, run.number, self.block, rolls, self.scenario))
        game = Percentile.of(decision.state)
        pools = {id: game.sheet(id).pools.get(run.number) for id in self.character_rolls}
        if unmarked := [decision.state.name_of(id) for id, pool in pools.items() if pool and not pool.used]:
            who = "anyone" if len(unmarked) == len(pools) > 1 else listed(unmarked, "or")
            decision.remark(f"No skill is marked as used for {who}. In the grid, Space marks one.")


class RollsReward(Reward):
    unit = "rolls"
    singular = "roll"
    most = awards.MAX_POOL

    def give(self, decision: Decision, amounts: Mapping[str, int], reason: str, deed: str) -> None:
        for character, rolls in amounts.items():
            decision.emit(RollsGranted(character, rolls, reason))
            if Percentile.of(decision.state).sheet(character).pools[decision.state.run].character > self.most:
                name = decision.state.name_of(character)
                raise Refused(f"At most {self.most} granted rolls can wait. Place those of {name} first.", "amount")

    def held(self, state: State, character: str) -> int:
        return Percentile.of(state).sheet(character).rolls_waiting


class DiscardRolls(Command, frozen=True):
    title = "Rolls discarded"
    kind = "rolls"
    character: str
    run: int | None
    """None for the training rolls."""

    def decide(self, decision: Decision) -> None:
        rolls = waiting(Percentile.of(decision.state).sheet(self.character), self.run)
        require(rolls, "There are no rolls to discard.")
        decision.emit(RollsDiscarded(self.character, self.run, rolls))


class DiscardLeftOvers(Command, frozen=True):
    """The experience rolls that the whole party could not place, from every run."""

    title = DiscardRolls.title
    kind = "rolls"

    def decide(self, decision: Decision) -> None:
        for character, run in left_overs(decision.state):
            DiscardRolls(character, run).decide(decision)


def left_overs(state: State) -> dict[tuple[str, int], int]:
    """By character and run."""
    game = Percentile.of(state)
    pools = ((each.id, pool) for each in state.party for pool in game.sheet(each.id).pools.values())
    return {(id, pool.run): pool.left for id, pool in pools if pool.left_over}
