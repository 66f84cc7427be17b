"""Marking a character or a teacher as away for some days."""

from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.event import Event, Line
from xptui.core.spans import REASONS, Absence
from xptui.core.state import State

MAX_ABSENCES = 500


class AbsencePlanned(Event, tag="AbsencePlanned", frozen=True):
    public = True
    absence: Absence

    def apply(self, state: State) -> None:
        new = self.absence
        name = state.character(new.character).name
        for other in state.absences_of(new.character):
            if other.span.meets(new.span):
                raise Refused(
                    f"{name} is already {_in_words(other, state)}. Change that, or choose other days.", "from"
                )
        state.absences = tuple(sorted((*state.absences, new), key=lambda each: (each.first, each.character)))

    def describe(self, state: State) -> Line:
        return Line(f"is {_in_words(self.absence, state)}", (), self.absence.character)

    def involves(self) -> tuple[str, ...]:
        return (self.absence.character,)


class AbsenceDropped(Event, tag="AbsenceDropped", frozen=True):
    public = True
    absence: Absence

    def apply(self, state: State) -> None:
        require(self.absence in state.absences, "That absence is no longer planned as it was.")
        state.absences = tuple(each for each in state.absences if each != self.absence)

    def describe(self, state: State) -> Line:
        return Line(f"is no longer {_in_words(self.absence, state)}", (), self.absence.character)

    def involves(self) -> tuple[str, ...]:
        return (self.absence.character,)


def _in_words(absence: Absence, state: State) -> str:
    return (
        f"{absence.reason} {'from ' * (absence.last not in (None, absence.first))}{absence.span.show(state.calendar)}"
    )


class PlanAbsences(Command, frozen=True):
    title = "Away"
    kind = "calendar"
    add: tuple[Absence, ...] = ()
    drop: tuple[Absence, ...] = ()

    def decide(self, decision: Decision) -> None:
        state = decision.state
        if self.add == self.drop:
            return
        for absence in self.drop:
            decision.emit(AbsenceDropped(absence))
        require(len(state.absences) + len(self.add) <= MAX_ABSENCES, f"At most {MAX_ABSENCES} absences can be planned.")
        for absence in self.add:
            state.active(absence.character)
            require(absence.reason in REASONS, "Choose away, travelling or resting.", "reason")
            require(absence.first >= state.day, f"Start on {state.calendar.plain(state.day)} or later.", "from")
            require(not absence.span.empty, "It cannot end before it starts.", "until")
            decision.emit(AbsencePlanned(absence))
