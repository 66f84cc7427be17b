"""Awarding exp, during play or at the end of a run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import structs

from xptui.common.numbers import within
from xptui.common.refusal import require
from xptui.core.availability import engage
from xptui.core.calendar import RunEnded
from xptui.core.command import Command, Decision
from xptui.core.journal.decision import LedgerDecision
from xptui.core.reward import Deed, Reward
from xptui.core.state import State
from xptui.systems.anime.events.exp import ExpAwarded
from xptui.systems.anime.rules import awards
from xptui.systems.anime.state import Anime


class AwardExp(Command, frozen=True):
    """Each of the characters gets the full amount. Without a deed, any amount will do, and it needs a reason."""

    title = "Exp award"
    kind = "award"
    characters: tuple[str, ...]
    exp: int
    deed: str = ""
    reason: str = ""
    amounts: dict[str, int] = {}
    """For those of the characters who get another amount."""

    def with_amounts(self, amounts: dict[str, int]) -> "AwardExp":
        others = {id: exp for id, exp in (self.amounts | amounts).items() if exp != self.exp}
        return structs.replace(self, amounts=others)

    def decide(self, decision: Decision) -> None:
        require(self.characters, "Choose at least one character.", "characters")
        shares = {id: self.amounts.get(id, self.exp) for id in self.characters}
        for exp in shares.values():
            within(exp, "An award of exp", 1, awards.MAX_AWARD, "exp")
        label = self._checked_deed(decision, shares.values()) if self.deed else ""
        require(label or self.reason, "Choose a deed, or give a reason.", "reason")
        ended = any(isinstance(event, RunEnded) for event in decision.events)
        for character, exp in shares.items():
            name = decision.state.active(character).name
            if ended:
                decision.check_present(character, "exp", "characters")
            if any(self._stacks_on(earlier, character) for earlier in _just_awarded(decision)):
                decision.object(f"The two manoeuvre awards do not stack, and {name} has just had the other.")
            if engage(decision, character, "an award"):
                decision.emit(ExpAwarded(character, exp, self.deed, label, self.reason))

    def _checked_deed(self, decision: Decision, amounts: Iterable[int]) -> str:
        deed = Anime.of(decision.state).catalogue.get(self.deed)
        require(deed and deed.section == "award", "That deed is not in the catalogue.", "deed")
        assert deed
        for exp in amounts:
            decision.object(awards.range_objection(deed, exp))
        return deed.label

    def _stacks_on(self, earlier: ExpAwarded, character: str) -> bool:
        """Different reasons tell of different manoeuvres."""
        same = (earlier.character, earlier.reason) == (character, self.reason)
        return same and awards.would_stack(earlier.deed, self.deed)


class ExpReward(Reward):
    unit = "exp"
    most = awards.MAX_AWARD

    def deeds(self, state: State) -> Sequence[Deed]:
        listed = (
            Deed(row.key, row.label, row.rate, awards.offered(row), row.note, for_all=row.key.endswith("-quest"))
            for row in Anime.of(state).deeds
        )
        return [*listed, Deed("", "Something else")]

    def give(self, decision: Decision, amounts: Mapping[str, int], reason: str, deed: str) -> None:
        for character, exp in amounts.items():
            AwardExp((character,), exp, deed, reason).decide(decision)

    def held(self, state: State, character: str) -> int:
        return Anime.of(state).sheet(character).exp


def _just_awarded(decision: Decision) -> Iterator[ExpAwarded]:
    """In this entry, or in the one before it if that is of the same run."""
    events = list(decision.events)
    if isinstance(decision, LedgerDecision) and decision.number - 1 not in decision.history.undone:
        last = decision.history.log[decision.number - 1]
        events += decision.history.events(last.n) if last.run == decision.history.state.run else ()
    return (event for event in events if isinstance(event, ExpAwarded))
