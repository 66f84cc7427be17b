"""The tables of options from which training is added: Plan, and “What should I train?” for one and for the party."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from xptui.common.numbers import Exact, percent, rounded, show, show_tenths, whole, within
from xptui.common.refusal import require
from xptui.common.text import listed, search
from xptui.core.calendar import MAX_DAYS
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.typed_dates import read_day, typed_day
from xptui.core.views import look
from xptui.core.views.day_field import DayField
from xptui.core.views.dialogs import PickView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.percentile.commands.schedule import PlanWeek, displaced
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.rules.lesson import MAX_DANGER
from xptui.systems.percentile.rules.skills import read_rank
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views import advice, planner
from xptui.systems.percentile.views.advice import Choice, PartyPlan
from xptui.systems.percentile.views.lesson_form import skill_meant, skill_names
from xptui.systems.percentile.views.planner import Option

_BAR = 7
_SKILL, _TEACHER = Column("Skill", 8, grow=1, most=24), Column("Teacher", 8, grow=1, most=24)
_DANGER, _MISHAP = Column("Danger", 6, right=True), Column("Mishap", 6, right=True)
_TIME, _ROLLS = Column("Min/roll", 8, right=True, spare=3), Column("Rolls", 5, right=True, spare=2)
_NOW, _GAIN = Column("Rank", 4, right=True, spare=1), Column("Gain", 6, right=True)
_GAUGE, _HURT = Column("", _BAR, spare=4), Column("If hurt", 7, right=True)


class Table(NamedTuple):
    """Each row is known by a text, and made when it is looked at."""

    columns: tuple[Column, ...]
    keys: list[str]
    row: Callable[[str], Row]
    notes: Callable[[str], Iterator[look.Text]]
    command: Callable[[str], PlanWeek]


class Options:
    """A form, and the table that its values give. That may be slow, and may raise `Refused`."""

    title: str
    fields: list[Field]

    def __init__(self, state: Callable[[], State], character: str, first: int = 0) -> None:
        self.state, self.character = state, character
        self._from = DayField(state, "from", "From")
        self._when = [
            Field("days", "Days", "30"),
            self._from.field(typed_day(state(), first if first > state().day else 0), "today")._replace(
                hint="", total=None
            ),
        ]

    def table(self, values: Values) -> Table:
        raise NotImplementedError

    def _first(self, values: Values) -> int:
        return self._from.read_if_given(values) or self.state().day

    def _span(self, values: Values) -> Span:
        first = self._first(values)
        days = read_day(values["days"], self.state(), "days", first, counting=True) - first
        within(days, "The number of days", 1, MAX_DAYS, "days")
        return Span(first, first + days - 1)


class SkillOptions(Options):
    """Plan: one skill, with each teacher and at each danger type that saves time."""

    def __init__(self, state: Callable[[], State], character: str, first: int = 0) -> None:
        super().__init__(state, character, first)
        now = state()
        self.title = f"Plan for {now.name_of(character)}"
        skill = next((each.name for each in Percentile.of(now).studies(character)), "")
        self._names = skill_names(now, character)
        self.fields = [
            Field("skill", "Skill", skill, needed=True, suggest=self._names, placeholder="part of a name"),
            self._when[0],
            Field("rank", "or rank", placeholder="to reach"),
            self._when[1],
        ]

    def table(self, values: Values) -> Table:
        require(values["skill"], "Type part of a skill's name. Tab goes on to the days, or a rank to reach.", "skill")
        state, skill, goal = self.state(), skill_meant(values["skill"], self._names), values["rank"]
        if goal:
            options = planner.to_rank(state, self.character, skill, read_rank(goal, field="rank"), self._first(values))
        else:
            span = self._span(values)
            options = planner.for_days(state, self.character, skill, len(span.days), span.first)
        longest, best = max(each.days or 0 for each in options), max(each.gain for each in options)

        def row(option: Option) -> list[look.Text]:
            about = "≈" if goal else ""
            return [
                _teacher(option),
                str(option.pace.danger or "·"),
                show(option.pace.minutes),
                f"{about}{option.days}" if option.days else look.bad("never"),
                _rolls(option),
                look.strong(show_tenths(int(option.rank)) if goal else _about(option, _rank(option.rank))),
                look.gauge(option.days or 0, longest, _BAR, "secondary") if goal else _gauge(option, best),
                _mishap(option),
                f"≈{_rank(option.halted)}" if option.halted is not None else look.NIL,
            ]

        days, rank = Column("Days", 5, right=True, spare=1), Column("Rank", 6, right=True)
        columns = (_TEACHER, _DANGER, _TIME, days, _ROLLS, rank, _GAUGE, _MISHAP, _HURT)
        return _table(columns[:-1] if goal else columns, options, row, 1)


class AllOptions(Options):
    """Every skill of one character, with each teacher."""

    def __init__(self, state: Callable[[], State], character: str, first: int = 0) -> None:
        super().__init__(state, character, first)
        self.title = f"What should {state().name_of(character)} train?"
        self.fields = [
            *self._when,
            Field("danger", "Danger", placeholder="none, or 5 to 10"),
            Field("skill", "Find", placeholder="a skill"),
        ]

    def table(self, values: Values) -> Table:
        danger = whole(values["danger"] or "0", "A danger type", 0, MAX_DANGER, "danger")
        options = advice.ranked(self.state(), self.character, self._span(values), danger)
        require(options, "This sheet has no skills yet. Plan can take one up.")
        best = max(each.gain for each in options)
        if values["skill"]:
            found = set(search(values["skill"], {each.course.skill.name for each in options}))
            options = [each for each in options if each.course.skill.name in found]
            require(options, "No skill matches.")

        def row(option: Option) -> list[look.Text]:
            cells = [*_lesson(option), show(option.pace.minutes), _rolls(option), _gain(option), _gauge(option, best)]
            hurt = look.NIL if option.halted is None else f"≈+{_rank(option.worth)}"
            return [*cells, str(option.pace.danger or "·"), _mishap(option), hurt]

        columns = (_SKILL, _TEACHER, _NOW, _TIME, _ROLLS, _GAIN, _GAUGE, _DANGER, _MISHAP, _HURT)
        return _table(columns if danger else columns[:-3], options, row, 3)


class PartyOptions(Options):
    """A lesson for each of the party. `chosen` holds what the GM has settled."""

    title = "What should the party train?"

    def __init__(self, state: Callable[[], State], character: str, first: int = 0) -> None:
        super().__init__(state, character, first)
        self.fields = self._when
        self.chosen: Mapping[str, Choice] = {}

    def table(self, values: Values) -> Table:
        state = self.state()
        plan = PartyPlan(state, self._span(values), self.chosen)
        best = max(each.option.gain for each in plan.shares.values())

        def row(id: str) -> Row:
            share = plan.shares[id]
            size: list[look.Text] = (
                [str(len(share.classmates) + 1), look.warn(f"≈−{_rank(share.cost)}")]
                if share.classmates
                else [look.NIL] * 2
            )
            name = look.strong(state.name_of(id) + " ■" * (id in self.chosen))
            return [
                name,
                *_lesson(share.option),
                _rolls(share.option),
                _gain(share.option),
                _gauge(share.option, best),
                *size,
            ]

        def notes(id: str) -> Iterator[look.Text]:
            share = plan.shares[id]
            if mates := listed(map(state.name_of, share.classmates)):
                yield look.warn(f"Beside {mates}. As sole student the gain would be ≈+{_rank(share.alone.gain)}.")
            yield from _notes(share.option)

        sizes = Column("Class", 5, right=True), Column("Costs", 6, right=True)
        columns = (Column("", 8, grow=1, most=20), _SKILL, _TEACHER, _NOW, _ROLLS, _GAIN, _GAUGE, *sizes)
        return Table(columns, list(plan.shares), row, notes, lambda _: plan.command)

    def others(self, id: str, values: Values) -> PickView[Choice]:
        options = advice.ranked(self.state(), id, self._span(values))
        rows = {advice.choice_of(each.course): [*_lesson(each), _gain(each)] for each in options if each.rolls}
        return PickView(f"For {self.state().name_of(id)}, as sole student", rows, (_SKILL, _TEACHER, _NOW, _GAIN))


def _table(
    columns: tuple[Column, ...], options: list[Option], row: Callable[[Option], list[look.Text]], named: int
) -> Table:
    """The first `named` cells are all that is shown of a teacher whose ranks are not known."""
    by_key = {f"{each.course.skill.id} {each.teacher} {each.pace.danger}": each for each in options}

    def shown(key: str) -> Row:
        cells = row(by_key[key])[: len(columns)]
        unknown = [look.muted("?" if column.title else "") for column in columns[named:]]
        return cells if by_key[key].course.known else [*cells[:named], *unknown]

    return Table(columns, list(by_key), shown, lambda key: _notes(by_key[key]), lambda key: by_key[key].week)


def _notes(option: Option) -> Iterator[look.Text]:
    course, goal = option.course, option.goal is not None
    state, id, span = course.planner.state, course.planner.id, course.planner.span
    days = sum(map(bool, course.week.minutes))
    week = f"{show_hours(sum(course.week.minutes))} of {course.skill.name} a week, over {days} days"
    yield look.join(look.strong(week), f", {span.show(state.calendar)}")
    if gone := listed(dict.fromkeys(displaced(state, id, span, goal).values())):
        yield look.warn(f"It displaces {gone}.")
    if not course.known:
        yield look.muted("The GM has this teacher's ranks. You will see the figures once a lesson is agreed.")
        return
    yield look.info(option.pace.working()[-1] + f", from {show_tenths(option.pace.student)}")
    kept = course.rules.training_rolls == "kept" and not goal
    terms = "Rolls are made at the end." if kept else "Rolls are made as they are earned."
    terms += "" if option.days else " The teacher is outgrown first, or it takes over ten years."
    terms += "" if option.halted is None else " If hurt: when the first mishap ends it."
    yield look.muted(f"≈ marks an estimate; the rest is exact. {terms}")


def _lesson(option: Option) -> list[look.Text]:
    return [option.course.skill.name, _teacher(option), show_tenths(option.pace.student)]


def _teacher(option: Option) -> look.Text:
    return option.course.planner.state.name_of(option.teacher) if option.teacher else look.muted("alone")


def _rolls(option: Option) -> str:
    return f"{'' if option.counted else '≈'}{option.rolls}"


def _gain(option: Option) -> look.Text:
    return look.strong(_about(option, f"+{_rank(option.gain)}"))


def _gauge(option: Option, best: Fraction) -> look.Text:
    return look.gauge(option.gain, best, _BAR, "success")


def _mishap(option: Option) -> look.Text:
    exact = option.goal is None and (option.counted or option.course.rules.mishaps == "per lesson")
    return (
        look.warn((("" if exact else "≈") + percent(option.mishap)).replace("≈>", ">")) if option.mishap else look.NIL
    )


def _about(option: Option, figure: str) -> str:
    return figure if option.exact else f"≈{figure}"


def _rank(tenths: Exact) -> str:
    return rounded(Fraction(tenths, 10), 2)
