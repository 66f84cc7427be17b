"""The campaign's two clocks, runs and game days. Both move only when the GM says so."""

from fractions import Fraction
from itertools import product

from xptui.common.numbers import exact, show, within
from xptui.common.refusal import Refused, require
from xptui.common.text import count, listed, name
from xptui.core.availability import released
from xptui.core.command import Command, Decision
from xptui.core.event import Event, Line
from xptui.core.question import Changed
from xptui.core.registry import systems_of
from xptui.core.state import Run, State

MAX_DAYS = 3650
"""In one advance."""


def check_today(state: State, day: int) -> None:
    """For an event that holds only on its own day."""
    if state.day != day:
        own, today = state.calendar.plain(day), state.calendar.plain(state.day)
        raise Refused(f"It belongs to {own}, but would come on {today}.")


def read_hours(typed: str) -> Fraction:
    return exact(typed, "The length of a run, in hours,", Fraction(1, 4), 24, "hours")


class RunEnded(Event, tag="RunEnded", frozen=True):
    public = True
    run: Run

    def apply(self, state: State) -> None:
        require(state.run == self.run.number, f"It ends run {self.run.number}, but would come in run {state.run}.")
        for id in self.run.present:
            state.character(id)
        for character in state.characters.values():
            character.absent = False
        state.last_run = self.run
        state.run += 1

    def describe(self, state: State) -> Line:
        present = listed(map(state.name_of, self.run.present))
        run, title = self.run, f", “{self.run.title}”," if self.run.title else ""
        working = filter(None, (run.note, f"Present: {present}"))
        return Line(f"Run {run.number}{title} ended after {show(run.hours)} h", tuple(working))

    def involves(self) -> tuple[str, ...]:
        return self.run.present


class DaysPassed(Event, tag="DaysPassed", frozen=True):
    public = True
    day: int
    days: int

    def apply(self, state: State) -> None:
        check_today(state, self.day)
        state.day += self.days
        state.absences = tuple(each for each in state.absences if each.span.last >= state.day)

    def describe(self, state: State) -> Line:
        return Line(f"{count(self.days, 'day')} passed, to {state.calendar.show(self.day + self.days)}")


class EndRun(Command, frozen=True):
    """End a run and make every system's awards, as one entry. The awards find it as `state.last_run`."""

    title = "End of run"
    kind = "award"
    run: int
    present: tuple[str, ...]
    hours: Fraction = Fraction(5)
    awards: tuple[Command, ...] = ()
    run_title: str = ""
    note: str = ""

    def decide(self, decision: Decision) -> None:
        if self.run != decision.state.run:
            raise Changed(f"These awards are for run {self.run}, and the campaign is now at run {decision.state.run}.")
        all_were_busy = any(not each.run.present for each in decision.as_played(RunEnded))
        require(self.present or all_were_busy, "Mark at least one character as present.", "present")
        require(0 < self.hours <= 24, "A run lasts more than 0 hours and at most 24.", "hours")
        played = {each.id for each in decision.state.played}
        present = tuple(id for id in dict.fromkeys(self.present) if id in played or decision.state.active(id))
        title = self.run_title and name(self.run_title, "title", "title")
        busy = [id for id in present if not self._attends(decision, id)]
        present, awards = tuple(id for id in present if id not in busy), list(self.awards)
        for id, system in product(busy, systems_of(decision.state)):
            awards = [left for each in awards if (left := system.corrector().missing(each, id))]
        decision.emit(RunEnded(Run(self.run, present, self.hours, title, self.note)))
        for award in awards:
            award.decide(decision)
        for system in systems_of(decision.state):
            system.end_run(decision)

    def _attends(self, decision: Decision, character: str) -> bool:
        """Whoever stays with what keeps them busy is absent, unless a corrected entry has had them there."""
        free = released(decision, character, "an award" if self.awards else "a mission")
        return free or any(character in each.run.present for each in decision.as_played(RunEnded))


class AdvanceDays(Command, frozen=True):
    """Move the calendar on, and let every system play the days out."""

    title = "Days pass"
    kind = "calendar"
    days: int
    dice: dict[str, int | str] = {}
    """In a correction, those that the GM changes, by key."""
    answers: dict[str, str] = {}
    """Likewise, to the questions that the days asked."""

    def decide(self, decision: Decision) -> None:
        within(self.days, "The number of days", 1, MAX_DAYS, "days")
        systems = systems_of(decision.state)
        decision.typed_dice, decision.new_answers = self.dice, self.answers
        end = decision.state.day + self.days
        while left := end - decision.state.day:
            stretch = min(left, *(max(1, each.quiet_days(decision.state) or left) for each in systems))
            for system in systems:
                system.pass_days(decision, stretch)
            decision.emit(DaysPassed(decision.state.day, stretch))
