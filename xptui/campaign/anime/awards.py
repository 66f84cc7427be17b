"""Awarding exp, during play or at the end of a run."""

from collections.abc import Iterator

from xptui.campaign.act import Act, Command
from xptui.campaign.anime.book import Anime
from xptui.campaign.anime.events import ExpAwarded
from xptui.campaign.clock import RunEnded
from xptui.rules.anime import awards
from xptui.rules.numbers import within
from xptui.rules.refusal import require


class AwardExp(Command, frozen=True):
    """Each of the characters gets the full amount. Without a deed, any amount will do, and it needs a reason."""

    title = "Exp award"
    kind = "award"
    characters: tuple[str, ...]
    exp: int
    deed: str = ""
    reason: str = ""

    def decide(self, act: Act) -> None:
        require(self.characters, "Choose at least one character.", "characters")
        within(self.exp, "An award of exp", 1, awards.MAX_AWARD, "exp")
        label = self._checked_deed(act) if self.deed else ""
        require(label or self.reason, "Choose a deed, or give a reason.", "reason")
        ended = any(isinstance(event, RunEnded) for event in act.events)
        for character in dict.fromkeys(self.characters):
            name = act.state.active(character).name
            if ended:
                act.check_present(character, "exp", "characters")
            if any(self._stacks_on(earlier, character) for earlier in _just_awarded(act)):
                act.object(f"The two manoeuvre awards do not stack, and {name} has just had the other.")
            if act.engage(character, "an award"):
                act.emit(ExpAwarded(character, self.exp, self.deed, label, self.reason))

    def _checked_deed(self, act: Act) -> str:
        deed = Anime.of(act.state).catalogue.get(self.deed)
        require(deed and deed.section == "award", "That deed is not in the catalogue.", "deed")
        assert deed
        act.object(awards.range_objection(deed, self.exp))
        return deed.label

    def _stacks_on(self, earlier: ExpAwarded, character: str) -> bool:
        """Different reasons tell of different manoeuvres."""
        same = (earlier.character, earlier.reason) == (character, self.reason)
        return same and awards.would_stack(earlier.deed, self.deed)


def _just_awarded(act: Act) -> Iterator[ExpAwarded]:
    """In this entry, or in the one before it if that is of the same run."""
    events = list(act.events)
    if act.history and act.number - 1 not in act.history.undone:
        last = act.history.log[act.number - 1]
        events += last.events if last.run == act.history.state.run else ()
    return (event for event in events if isinstance(event, ExpAwarded))
