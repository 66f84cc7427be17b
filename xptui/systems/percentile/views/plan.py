"""Plan's form, and its table of options."""

from collections.abc import Iterator
from fractions import Fraction

from xptui.common.numbers import Exact, percent, rounded, show, show_tenths, whole
from xptui.common.refusal import require
from xptui.core.calendar import MAX_DAYS
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.rules.skills import read_rank
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.views import planner
from xptui.systems.percentile.views.lesson_form import skill_meant, skill_names
from xptui.systems.percentile.views.planner import Option

_BAR = 7
_COLUMNS = (
    Column("Teacher", 14, grow=1, most=24),
    Column("Danger", 6, right=True),
    Column("Min/roll", 8, right=True),
    Column("Days", 5, right=True),
    Column("Rolls", 5, right=True),
    Column("Rank", 6, right=True),
    Column("", _BAR, spare=1),
    Column("Mishap", 6, right=True),
    Column("If hurt", 7, right=True),
)


def fields(state: State, character: str) -> list[Field]:
    skill = next((each.name for each in Percentile.of(state).studies(character)), "")
    return [
        Field(
            "skill", "Skill", skill, needed=True, suggest=skill_names(state, character), placeholder="part of a name"
        ),
        Field("days", "Days", "30"),
        Field("rank", "or rank", placeholder="to reach"),
    ]


def compare(state: State, character: str, values: Values) -> list[Option]:
    require(values["skill"], "Type part of a skill's name. Tab goes on to the days, or a rank to reach.", "skill")
    skill = skill_meant(values["skill"], skill_names(state, character))
    if values["rank"]:
        return planner.to_rank(state, character, skill, read_rank(values["rank"], field="rank"))
    return planner.for_days(state, character, skill, whole(values["days"], "The number of days", 1, MAX_DAYS, "days"))


def columns(goal: bool) -> tuple[Column, ...]:
    """`goal` is whether the plan is to reach a rank."""
    return _COLUMNS[:-1] if goal else _COLUMNS


def row(state: State, option: Option, options: list[Option], goal: bool) -> Row:
    now, about = option.pace.student, "≈" if goal else ""
    if goal:
        bar = look.gauge(option.days or 0, max(each.days or 0 for each in options), _BAR, "secondary")
    else:
        bar = look.gauge(option.rank - now, max(each.rank for each in options) - now, _BAR, "success")
    return [
        state.name_of(option.teacher) if option.teacher else look.muted("alone"),
        str(option.pace.danger or "·"),
        show(option.pace.minutes),
        f"{about}{option.days}" if option.days else look.bad("never"),
        f"{about}{option.rolls}",
        look.strong(show_tenths(int(option.rank)) if goal else ("" if option.exact else "≈") + _rank(option.rank)),
        bar,
        look.warn((about + percent(option.mishap)).replace("≈>", ">")) if option.mishap else look.NIL,
        f"≈{_rank(option.halted)}" if option.halted is not None else look.NIL,
    ]


def notes(option: Option, goal: bool) -> Iterator[look.Text]:
    days = sum(len(each.days) for each in option.week.add)
    name = option.week.add[0].skill if days else "training"
    week = f"{show_hours(option.weekly)} of {name} in {days} days a week, from {show_tenths(option.pace.student)}"
    if goal:
        terms = "Rolls are made as they are earned."
        terms += "" if option.days else " The teacher is outgrown first, or it takes over ten years."
    else:
        terms = "Rolls are made at the end. Rank is expected with no mishap; If hurt, when the first one ends it."
    yield look.join(look.strong(week), ", in place of their lessons" if option.week.leave else "")
    yield look.info(option.pace.working()[-1])
    yield look.muted(f"≈ marks an estimate; the rest is exact. {terms}")


def _rank(tenths: Exact) -> str:
    return rounded(Fraction(tenths, 10), 2)
