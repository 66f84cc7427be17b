"""Jotting deeds down, for a tale to come."""

from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.orkfudge.events.tale import DeedJotted, DeedStruck
from xptui.systems.orkfudge.state import OrkFudge

MAX_DEED = 200
"""Characters."""
MAX_DEEDS = 300
"""In one tale."""
MAX_TALES = 100
"""Waiting to be told."""


class JotDeed(Command, frozen=True):
    """A deed in which an item mattered is jotted twice, since the ork and the item each have a roll."""

    title = "Deed"
    kind = "deed"
    character: str
    what: str
    witnessed: bool = True
    item: str | None = None
    run: int | None = None
    """The run in which it was done, if not this one."""
    others: tuple[str, ...] = ()
    """Those who did it too. Each has a roll of their own."""

    def decide(self, decision: Decision) -> None:
        state, game = decision.state, OrkFudge.of(decision.state)
        run = self.run or state.run
        require(run <= state.run, f"Run {run} has not been played.", "run")
        doers = dict.fromkeys((self.character, *self.others))
        tale = game.tale(state, run)
        require(len(tale.deeds) + len(doers) <= MAX_DEEDS, f"A tale holds {MAX_DEEDS} deeds.")
        require(run in game.tales or len(game.tales) < MAX_TALES, f"{MAX_TALES} tales wait. Tell or drop one first.")
        played = [each for each in decision.as_played(DeedJotted) if not (each.item or each.deed in tale.deeds)]
        for doer in doers:
            _check(state, doer, self.what)
            # In a correction, a roll stays with its ork, or else goes to the one who takes that ork's place.
            gone = [each for each in played if each.character not in doers]
            was = next((each for each in played if each.character == doer), gone[0] if gone else None)
            played = [each for each in played if each is not was]
            decision.emit(DeedJotted(run, was.deed if was else decision.new_id(), doer, self.what, self.witnessed))
            if state.character(doer).absent if tale.played is None else not tale.was_played(doer):
                decision.remark(f"{state.name_of(doer)} is marked absent from run {run}, so there can be no roll.")
        if self.item:
            id, name = decision.new_id("item's deed"), game.item(self.item).name
            decision.emit(DeedJotted(run, id, self.character, self.what, self.witnessed, self.item, name))


class AmendDeed(Command, frozen=True):
    title = "Deed amended"
    kind = "deed"
    run: int
    deed: str
    character: str
    what: str
    witnessed: bool = True
    item: str | None = None

    def decide(self, decision: Decision) -> None:
        game = OrkFudge.of(decision.state)
        old = game.tale(decision.state, self.run).deed(self.deed)
        _check(decision.state, self.character, self.what)
        new = (self.character, self.what, self.witnessed, self.item)
        if new != (old.character, old.what, old.witnessed, old.item):
            name = game.item(self.item).name if self.item else ""
            decision.emit(DeedJotted(self.run, self.deed, *new, name, amends=True))


class StrikeDeed(Command, frozen=True):
    title = "Deed struck out"
    kind = "deed"
    run: int
    deed: str

    def decide(self, decision: Decision) -> None:
        deed = OrkFudge.of(decision.state).tale(decision.state, self.run).deed(self.deed)
        decision.emit(DeedStruck(self.run, deed.id, deed.character, deed.what))


def _check(state: State, character: str, what: str) -> None:
    doer = state.character(character)
    require(not doer.npc, f"{doer.name} is an NPC. Only a player character's deeds earn Fana.", "character")
    require(what, "Type what was done.", "what")
    require(len(what) <= MAX_DEED, f"A deed has at most {MAX_DEED} characters; this has {len(what)}.", "what")
