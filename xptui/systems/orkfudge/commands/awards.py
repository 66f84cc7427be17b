"""EP from the GM, outside a tale."""

from collections.abc import Mapping

from xptui.common.refusal import require
from xptui.core.command import Decision
from xptui.core.reward import Reward
from xptui.core.state import State
from xptui.systems.orkfudge.events.orkums import EpAwarded
from xptui.systems.orkfudge.sheet_form import MAX_EP
from xptui.systems.orkfudge.state import OrkFudge


class EpReward(Reward):
    unit = "EP"
    most = MAX_EP

    def give(self, decision: Decision, amounts: Mapping[str, int], reason: str, deed: str) -> None:
        for character, ep in amounts.items():
            decision.emit(EpAwarded(character, ep, reason))
            require(self.held(decision.state, character) <= MAX_EP, f"An Orkum holds at most {MAX_EP:,} EP.", "amount")

    def held(self, state: State, character: str) -> int:
        return OrkFudge.of(state).orkum_of(state, character).ep
