"""What bears on one character's training beside the lessons: a passive skill, exhaustion from play, a mishap."""

from fractions import Fraction

from xptui.common.numbers import rounded, within
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.percentile.events.schedule import PassiveChosen
from xptui.systems.percentile.events.training import ExhaustionLogged, InjuryChanged, TrainingResumed
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.skills import MAX_STAT
from xptui.systems.percentile.state import Percentile


class ChoosePassive(Command, frozen=True):
    title = "Passive skill"
    kind = "training"
    character: str
    skill: str | None
    instead_of: str | None = None
    """The passive skill that they have now, if any."""

    def open_to(self, character: str, state: State) -> bool:
        return character == self.character

    def decide(self, decision: Decision) -> None:
        name = decision.state.active(self.character).name
        sheet = Percentile.of(decision.state).sheet(self.character)
        if self.skill == sheet.passive:
            return
        if self.skill and sheet.passive not in (None, self.instead_of):
            now = sheet.skill(sheet.passive or "").name
            raise Refused(f"{name} already trains {now} passively, and one at a time is all. Replace it.", "skill")
        decision.emit(PassiveChosen(self.character, self.skill, sheet.skill(self.skill).name if self.skill else ""))


class LogExhaustion(Command, frozen=True):
    title = "Exhaustion"
    kind = "training"
    character: str
    physical: int = 0
    mental: int = 0
    note: str = ""

    def decide(self, decision: Decision) -> None:
        name = decision.state.active(self.character).name
        within(self.physical, "Physical exhaustion", 0, MAX_STAT, "physical")
        within(self.mental, "Mental exhaustion", 0, MAX_STAT, "mental")
        require(self.physical or self.mental, "Type the exhaustion spent, physical or mental.", "physical")
        sheet = Percentile.of(decision.state).sheet(self.character)
        after = exhaustion.exert(sheet.strain, self.physical, self.mental)
        for field, pool, used in (("physical", sheet.pex, after.physical), ("mental", sheet.mex, after.mental)):
            if pool and getattr(self, field) and used >= pool * exhaustion.POINT:
                total = rounded(Fraction(used, exhaustion.POINT), 1, trim=True)
                raise Refused(f"That makes {total} of {name}'s {field} pool of {pool}. It stays under 100%.", field)
        decision.emit(ExhaustionLogged(self.character, self.physical, self.mental, self.note))


class ResumeTraining(Command, frozen=True):
    title = "Mishap over"
    kind = "training"
    character: str

    def decide(self, decision: Decision) -> None:
        decision.emit(TrainingResumed(self.character))


class ChangeInjury(Command, frozen=True):
    title = "Days out"
    kind = "training"
    character: str
    last: int | None
    """The last day out, or None until the GM says."""

    def decide(self, decision: Decision) -> None:
        state = decision.state
        if not (injury := Percentile.of(state).sheet(self.character).injury(state.day)):
            raise Refused(f"No mishap has halted {state.name_of(self.character)}.")
        require(self.last is None or self.last >= state.day, "Choose today or a later day.", "until")
        if self.last != injury.last:
            decision.emit(InjuryChanged(self.character, injury.day, self.last))
