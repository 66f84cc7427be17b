"""What bears on one character's training beside the lessons: a passive skill, exhaustion from play, a mishap."""

from fractions import Fraction

from xptui.campaign.act import Act, Command
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.training_events import ExhaustionLogged, TrainingResumed
from xptui.campaign.percentile.week_events import PassiveChosen
from xptui.campaign.state import State
from xptui.rules.numbers import rounded, within
from xptui.rules.percentile import exhaustion
from xptui.rules.percentile.skills import MAX_STAT
from xptui.rules.refusal import Refused, require


class ChoosePassive(Command, frozen=True):
    title = "Passive skill"
    kind = "training"
    character: str
    skill: str | None
    instead_of: str | None = None
    """The passive skill that they have now, if any."""

    def open_to(self, character: str, state: State) -> bool:
        return character == self.character

    def decide(self, act: Act) -> None:
        name = act.state.active(self.character).name
        sheet = Percentile.of(act.state).sheet(self.character)
        if self.skill == sheet.passive:
            return
        if self.skill and sheet.passive not in (None, self.instead_of):
            now = sheet.skill(sheet.passive or "").name
            raise Refused(f"{name} already trains {now} passively, and one at a time is all. Replace it.", "skill")
        act.emit(PassiveChosen(self.character, self.skill, sheet.skill(self.skill).name if self.skill else ""))


class LogExhaustion(Command, frozen=True):
    title = "Exhaustion"
    kind = "training"
    character: str
    physical: int = 0
    mental: int = 0
    note: str = ""

    def decide(self, act: Act) -> None:
        name = act.state.active(self.character).name
        within(self.physical, "Physical exhaustion", 0, MAX_STAT, "physical")
        within(self.mental, "Mental exhaustion", 0, MAX_STAT, "mental")
        require(self.physical or self.mental, "Type the exhaustion spent, physical or mental.", "physical")
        sheet = Percentile.of(act.state).sheet(self.character)
        after = exhaustion.exert(sheet.strain, self.physical, self.mental)
        for field, pool, used in (("physical", sheet.pex, after.physical), ("mental", sheet.mex, after.mental)):
            if pool and getattr(self, field) and used >= pool * exhaustion.POINT:
                total = rounded(Fraction(used, exhaustion.POINT), 1, trim=True)
                raise Refused(f"That makes {total} of {name}'s {field} pool of {pool}. It stays under 100%.", field)
        act.emit(ExhaustionLogged(self.character, self.physical, self.mental, self.note))


class ResumeTraining(Command, frozen=True):
    title = "Mishap over"
    kind = "training"
    character: str

    def decide(self, act: Act) -> None:
        act.emit(TrainingResumed(self.character))
