"""An award at any time, in any system."""

from typing import Self

from msgspec import structs

from xptui.common.numbers import MAX_NUMBER, whole, within
from xptui.common.refusal import Refused, require
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.core.registry import SYSTEMS
from xptui.core.reward import Reward
from xptui.core.state import State


def reward_of(state: State, system: str) -> Reward:
    state.check_uses(system)
    if reward := SYSTEMS(system).reward():
        return reward
    raise Refused(f"{SYSTEMS(system).title} has nothing to award.")


def read_amount(typed: str, reward: Reward, split: bool) -> int:
    return whole(typed, f"An award of {reward.unit}", 1, MAX_NUMBER if split else reward.most, "amount")


class Award(Command, frozen=True):
    """Each of the characters gets the amount, or an equal part of it if it is `split`."""

    title = "Award"
    kind = "award"
    system: str
    characters: tuple[str, ...]
    amount: int
    reason: str = ""
    deed: str = ""
    split: bool = False
    amounts: dict[str, int] = {}
    """In a correction, for those who get another amount."""

    @classmethod
    def as_given(cls, system: str, amounts: dict[str, int], reason: str) -> Self:
        """For a correction: the award that gives each character their amount."""
        return cls(system, tuple(amounts), next(iter(amounts.values())), reason).with_amounts(amounts)

    def with_amounts(self, amounts: dict[str, int]) -> Self:
        return structs.replace(self, amounts={id: n for id, n in (self.amounts | amounts).items() if n != self.amount})

    def decide(self, decision: Decision) -> None:
        reward = reward_of(decision.state, self.system)
        require(self.characters, "Choose at least one character.", "characters")
        require(self.deed or self.reason, "Give a reason.", "reason")
        takers = [id for id in dict.fromkeys(self.characters) if engage(decision, id, "an award")]
        share = self._share(decision, reward, len(takers)) if self.split and takers else self.amount
        amounts = {id: self.amounts.get(id, share) for id in takers}
        for amount in amounts.values():
            within(amount, f"An award of {reward.unit}", 1, reward.most, "amount")
        if amounts:
            reward.give(decision, amounts, self.reason, self.deed)

    def _share(self, decision: Decision, reward: Reward, ways: int) -> int:
        share, left = divmod(self.amount, ways)
        require(share > 0, f"{reward.show(self.amount)} cannot be split {ways} ways. Award at least {ways}.", "amount")
        rest = f"{reward.show(left)} left over, for no one" if left else "none left over"
        decision.remark(f"{self.amount:,} ÷ {ways} = {share:,} each; {rest}.")
        return share
