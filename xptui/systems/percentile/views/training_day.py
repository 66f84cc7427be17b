"""One character's day in words and gauges: how tired it leaves them, and the working of each lesson."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from xptui.common.numbers import Exact, percent, rounded
from xptui.common.text import count, listed
from xptui.core.dates import Calendar
from xptui.core.state import State
from xptui.core.views import look
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.exhaustion import LIMITS, POINT, SEVENTH_DAY
from xptui.systems.percentile.rules.hours import show_hours, show_time
from xptui.systems.percentile.rules.lesson import mishap_working
from xptui.systems.percentile.state import Percentile, Sheet, Skill
from xptui.systems.percentile.state.days import Day, Visit
from xptui.systems.percentile.state.lessons import Lesson

_POOLS = {"PEX": "physical", "MEX": "mental"}
_BLANK = {"focus": "INT/DRV", "physical": "PEX", "mental": "MEX", "meta": "INT/DRV"}


def brief(value: Exact) -> str:
    return rounded(value, 1, trim=True)


def meter(used: Exact, limit: Exact | None, width: int, met: bool = False) -> look.Text:
    """A limit can be met a little short of its end, since training stops at a whole minute."""
    over = limit is not None and used > limit
    return look.gauge(used, limit or 0, width, "error" if over else "warning" if met or used == limit else "secondary")


def limit_of(game: Percentile, id: str, day: Day) -> tuple[str, int, Skill | None]:
    """The nearest limit, and the minutes that it leaves for the day's last skill, or else the week's first."""
    if cut := next((each for each in day.visits if each.limit), None):
        return _POOLS.get(cut.limit, cut.limit), 0, cut.place.skill
    skill = day.visits[-1].place.skill if day.visits else next(iter(game.studies(id)), None)
    return *exhaustion.first_limit(day.strain, game.sheet(id).limits, skill.share if skill else None), skill


def condition(state: State, id: str, days: Sequence[Day], at: int, width: int, tall: bool) -> Iterator[look.Text]:
    game = Percentile.of(state)
    sheet, day = game.sheet(id), days[at]
    limit, left, skill = limit_of(game, id, day)
    if mishap := sheet.mishap:
        yield look.bad(
            f"✗ Mishap, {state.calendar.plain(mishap.day)}" + (f": {mishap.effect}" if mishap.effect else "")
        )
    if day.strain.overtrained:
        yield look.bad("! Overtrained until a day off")
    focus, bar = sheet.limits.focus, max(4, min(30, width - 22))
    hours = ("focus", Fraction(day.strain.minutes, 60), None if focus is None else Fraction(focus, 60))
    for name, used, most in (hours, *exhaustion.gauges(day.strain, sheet.limits)):
        label = f"{name.capitalize():9}"
        label_shown = look.accent(f"▸{label}") if name == limit else look.muted(f" {label}")
        if most is None:
            yield look.join(label_shown, look.muted(f"skipped: no {_BLANK[name]}"))
        else:
            figures = f" {brief(used)}/{brief(most)}{' h' if name == 'focus' else ''}"
            yield look.join(label_shown, meter(used, most, bar, name == limit and not left), figures)
    if limit:
        time = f"{show_hours(left)} left" if left else "No time left"
        what = f" for {skill.name}" if skill and len(f"{time} for {skill.name}: {limit} limit") < width else ""
        yield look.join(look.strong(time), what, ": ", look.accent(limit), " limit")
    yield from _meta_by_day(sheet, days[:7], bar, state.calendar) if tall else [_meta_in_a_line(days[:7])]
    yield outlook(sheet, days, state.calendar)
    yield from [""] * tall
    if sheet.passive:
        passive = sheet.skill(sheet.passive)
        spent = f"{brief(passive.banked * game.rules.passive_hours)}/{game.rules.passive_hours} h"
        yield look.join(look.figure("Passive", passive.name), f" {spent}")
    if waiting := [f"{each.training_rolls} {each.name}" for each in sheet.skills.values() if each.earned]:
        yield look.join(look.muted("To roll "), look.good(", ".join(waiting)))
    if earnings := [f"{rolls} {name}" for name, rolls in _earnings(sheet, days).items() if rolls]:
        yield look.join(look.muted(f"{len(days) // 7} weeks earn "), ", ".join(earnings))


def _earnings(sheet: Sheet, days: Sequence[Day]) -> Counter[str]:
    rolls = Counter[str]()
    for visit in (visit for day in days for visit in day.visits):
        rolls[visit.place.skill.name] += visit.rolls
        if visit.passive and sheet.passive:
            rolls[sheet.skill(sheet.passive).name] += visit.passive
    return rolls


def _meta_in_a_line(week: Sequence[Day]) -> look.Text:
    return look.join(look.muted("Meta/day "), " ".join(rounded(Fraction(day.strain.meta, POINT), 0) for day in week))


def _meta_by_day(sheet: Sheet, week: Sequence[Day], bar: int, calendar: Calendar) -> Iterator[look.Text]:
    yield from ("", look.muted("Meta by day"))
    for day in week:
        *_, meta = exhaustion.gauges(day.strain, sheet.limits)
        label = f" {calendar.heading(day.day)}"
        yield look.join(look.muted(f"{label:10}"), meter(meta.used, meta.limit, bar), f" {brief(meta.used)}")


def outlook(sheet: Sheet, days: Sequence[Day], calendar: Calendar) -> look.Text:
    most = sheet.limits.meta
    spent = next((each.day for each in days if most and each.strain.meta >= most), None)
    seventh = next((each.day for each in days if any(visit.limit == SEVENTH_DAY for visit in each.visits)), None)
    rested = [each.day for each in days[:7] if not (each.strain.physical or each.strain.mental)]
    off = [calendar.week[calendar.weekday(day)] for day in rested]
    if spent:
        return look.warn(f"Meta runs out on {calendar.show(spent)}, and a day off must follow")
    if seventh:
        return look.warn(f"Needs a day off on {calendar.show(seventh)}")
    return look.good(
        "Rested all week" if len(off) == 7 else f"Meta lasts; off {' '.join(off)}" if off else "Meta lasts"
    )


def cut_short(visit: Visit) -> look.Text:
    """What a limit does to a lesson, if anything."""
    if not visit.limit:
        return ""
    limit = f"the {visit.limit} limit" if visit.limit in (*LIMITS, SEVENTH_DAY) else f"100% of {visit.limit}"
    if visit.pushed:
        return look.bad(f"! Over {limit}, by override")
    return look.warn(f"! Cut to {show_hours(visit.minutes)} by {limit}")


def lessons(state: State, id: str, day: Day) -> Iterator[look.Text]:
    game = Percentile.of(state)
    for nth, lesson in enumerate(game.lessons_of(id, state.calendar.weekday(day.day))):
        if nth:
            yield ""
        yield heading(state, lesson, id)
        visit = next((each for each in day.visits if each.place.lesson == lesson), None)
        if visit:
            yield from _working(game, visit)
        elif lesson.student(id):
            yield look.bad(f"✗ {day.missed.get(lesson.start) or 'Halted by the mishap.'}")
        else:
            yield look.muted("Booked for these hours. Teaching costs no exhaustion.")


def heading(state: State, lesson: Lesson, id: str) -> look.Text:
    subject = Percentile.of(state).subject(lesson)
    others = [state.name_of(each.character) for each in lesson.students if each.character != id]
    others = [count(len(others), "other")] if len(others) > 4 else others
    others += [count(lesson.pupils, "NPC pupil")] if lesson.pupils else []
    if not lesson.student(id):
        subject, who = f"Teaches {subject}", f" to {listed(others)}"
    else:
        who = (
            f" with {state.name_of(lesson.teacher.character)}" if lesson.teacher else "" if lesson.veiled else " alone"
        )
        who += f", beside {listed(others)}" if others else ""
    time = look.muted(f"{show_time(lesson.start)}–{show_time(lesson.end)} ")
    return look.join(time, look.strong(subject), who, f", {lesson.partner}" if lesson.partner else "")


def _working(game: Percentile, visit: Visit) -> Iterator[look.Text]:
    place = visit.place
    if visit.limit:
        yield cut_short(visit)
    if place.lesson.veiled:
        yield look.muted("The GM arranged this lesson.")
    elif visit.minutes:
        banked = f"{percent(visit.banked)} of a roll banked ({brief(visit.banked * place.a_roll)} min)"
        yield look.join(f"{show_hours(visit.minutes)} earns ", look.good(count(visit.rolls, "roll")), f", {banked}")
        if place.chance:
            yield look.warn(mishap_working(place.lesson.type, game.rules))
        *steps, time = place.pace.working()
        yield look.info(time)
        yield look.info(place.pace.bonus_working(visit.class_size, game.rules))
        yield from map(look.muted, steps)
