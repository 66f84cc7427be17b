"""Absences: their form, and their bars on the timeline."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import structs

from xptui.common.refusal import require
from xptui.common.text import count
from xptui.core.absences import PlanAbsences
from xptui.core.command import Command
from xptui.core.spans import REASONS, Absence, Span
from xptui.core.state import State
from xptui.core.typed_dates import typed_day
from xptui.core.views import look
from xptui.core.views.bars import Bar, Mark
from xptui.core.views.day_field import DayField
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values, ticked, ticked_first


def absence_form(state: Callable[[], State], absence: Absence, old: Absence | None = None) -> FormView[Command]:
    """`absence` fills the fields in, and `old` is the one being changed."""
    now, start = state(), DayField(state, "from", "From")
    until = DayField(state, "until", "Until", after=start)
    names = {each.id: each.name for each in now.characters.values() if not each.retired}
    people = ticked_first(names, [absence.character])
    fields = [
        until.field(typed_day(now, absence.last), "further notice"),
        Field("reason", "They are", absence.reason, "None of these trains or teaches.", {x: x for x in REASONS}),
        start.field(typed_day(now, max(absence.first, now.day)), "today"),
        Field("who", "Who", absence.character, "Space ticks one, and * all.", people, many=True),
    ]

    def read(values: Values) -> Command:
        require(values["who"], "Tick at least one.", "who")
        first, last = start.read_if_given(values) or state().day, until.read_if_given(values)
        reason = next(each for each in REASONS if each == values["reason"])
        add = tuple(Absence(id, first, last, reason) for id in ticked(values["who"]))
        return PlanAbsences(add, (old,) if old else ())

    return FormView(f"Away: {now.name_of(absence.character)}", fields, read)


def absence_bars(state: State, shown: Span) -> Iterator[Bar]:
    for absence in state.absences:
        mark: Mark = "resting" if absence.reason == "resting" else "away"
        span = absence.span
        length = count(len(span.days), "day") if span.end else "until further notice"
        yield Bar(
            absence.character,
            span,
            absence.reason,
            dict.fromkeys(span.within(shown).days, mark),
            [look.join(look.strong(absence.reason.capitalize()), f" {span.show(state.calendar)}, {length}")],
            absence,
            partial(_moved, absence),
            PlanAbsences(drop=(absence,)),
        )


def _moved(absence: Absence, span: Span) -> Command:
    return PlanAbsences((structs.replace(absence, first=span.first, last=span.end),), (absence,))
