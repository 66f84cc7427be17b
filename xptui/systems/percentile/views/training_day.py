"""One character's day in words and gauges: how tired it leaves them, and the working of each lesson."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from xptui.common.numbers import Exact, percent, rounded
from xptui.common.text import count, listed
from xptui.core.dates import Calendar
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.views import look
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.exhaustion import LIMITS, POINT, SEVENTH_DAY
from xptui.systems.percentile.rules.hours import show_hours, show_time
from xptui.systems.percentile.rules.lesson import OPPONENTS, mishap_working
from xptui.systems.percentile.state import Mishap, Percentile, Sheet, Skill
from xptui.systems.percentile.state.days import NO_TEACHER, Visit
from xptui.systems.percentile.state.lessons import Lesson, show_dates
from xptui.systems.percentile.state.projection import Day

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


def mishap_line(mishap: Mishap, calendar: Calendar) -> look.Text:
    effect = f": {mishap.effect}" if mishap.effect else ""
    out = f"Out until {calendar.plain(mishap.last)}" if mishap.last else "Out until the GM says"
    return look.bad(f"✗ Mishap, {calendar.plain(mishap.day)}{effect}. {out}")


class Condition(NamedTuple):
    """How a day leaves a character."""

    warnings: list[look.Text]
    gauges: list[tuple[str, bool, look.Text, str]]
    """Each with its name, whether it is the nearest limit, its meter and its figures."""
    time_left: look.Text
    outlook: look.Text
    earnings: list[look.Text]


def condition(state: State, id: str, days: Sequence[Day], at: int, width: int, tall: bool) -> Iterator[look.Text]:
    bar = max(4, min(30, width - 22))
    parts = condition_on(state, id, days, at, bar, width)
    yield from parts.warnings
    for label, nearest, drawn, figures in parts.gauges:
        yield look.join(look.accent(f"▸{label:9}") if nearest else look.muted(f" {label:9}"), drawn, figures)
    yield from filter(None, [parts.time_left])
    sheet = Percentile.of(state).sheet(id)
    yield from _meta_by_day(sheet, days[:7], bar, state.calendar) if tall else [_meta_in_a_line(days[:7])]
    yield from (parts.outlook, *[""] * tall, *parts.earnings)


def condition_on(state: State, id: str, days: Sequence[Day], at: int, bar: int, width: int) -> Condition:
    game = Percentile.of(state)
    sheet, day = game.sheet(id), days[at]
    limit, left, skill = limit_of(game, id, day)
    focus, gauges, time_left = sheet.limits.focus, list[tuple[str, bool, look.Text, str]](), look.join()
    hours = ("focus", Fraction(day.strain.minutes, 60), None if focus is None else Fraction(focus, 60))
    for name, used, most in (hours, *exhaustion.gauges(day.strain, sheet.limits)):
        drawn, figures = look.muted(f"skipped: no {_BLANK[name]}"), ""
        if most is not None:
            drawn = look.as_styled(meter(used, most, bar, name == limit and not left))
            figures = f" {brief(used)}/{brief(most)}{' h' if name == 'focus' else ''}"
        gauges.append((name.capitalize(), name == limit, drawn, figures))
    if limit:
        time = f"{show_hours(left)} left" if left else "No time left"
        what = f" for {skill.name}" if skill and len(f"{time} for {skill.name}: {limit} limit") < width else ""
        time_left = look.join(look.strong(time), what, ": ", look.accent(limit), " limit")
    prospects = outlook(sheet, days, state.calendar), list(_prospects(game, sheet, days))
    return Condition(list(_warnings(state, id, day)), gauges, time_left, *prospects)


def _warnings(state: State, id: str, day: Day) -> Iterator[look.Text]:
    if mishap := Percentile.of(state).sheet(id).injury(day.day):
        yield mishap_line(mishap, state.calendar)
    yield from (
        look.info(f"{x.reason.capitalize()} {x.span.show(state.calendar)}")
        for x in state.absences_of(id)
        if x.span.holds(day.day)
    )
    if day.strain.overtrained:
        yield look.bad("! Overtrained until a day off")


def _prospects(game: Percentile, sheet: Sheet, days: Sequence[Day]) -> Iterator[look.Text]:
    if sheet.passive:
        passive = sheet.skill(sheet.passive)
        spent = f"{brief(passive.banked * game.rules.passive_hours)}/{game.rules.passive_hours} h"
        yield look.join(look.figure("Passive", passive.name), f" {spent}")
    if waiting := [f"{each.training_rolls} {each.name}" for each in sheet.skills.values() if each.earned]:
        yield look.join(look.muted("To roll "), look.good(", ".join(waiting)))
    about = "≈" if game.rules.training_rolls == "as earned" else ""
    if earnings := [f"{about}{rolls} {name}" for name, rolls in _earnings(sheet, days).items() if rolls]:
        yield look.join(look.muted(f"{len(days) // 7} weeks earn "), ", ".join(earnings))


def _earnings(sheet: Sheet, days: Sequence[Day]) -> Counter[str]:
    rolls = Counter[str]()
    for visit in (visit for day in days for visit in day.visits):
        rolls[visit.place.skill.name] += visit.rolls
        if visit.passive and sheet.passive:
            rolls[sheet.skill(sheet.passive).name] += visit.passive
    # The GM keeps the terms of a veiled lesson, so nothing is said of its skill.
    for name in {visit.place.skill.name for day in days for visit in day.visits if visit.place.lesson.veiled}:
        del rolls[name]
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
    if not visit.cut:
        return ""
    limit = f"the {visit.limit} limit" if visit.limit in (*LIMITS, SEVENTH_DAY) else f"100% of {visit.limit}"
    if visit.pushed:
        return look.bad(f"! Over {limit}, by override")
    return look.warn(f"! Cut to {show_hours(visit.minutes)} by {limit}")


def lessons(state: State, id: str, day: Day) -> Iterator[look.Text]:
    for nth, lesson in enumerate(booked(state, id, day.day)):
        if nth:
            yield ""
        yield from lesson_lines(state, id, day, lesson)


def lesson_lines(state: State, id: str, day: Day, lesson: Lesson) -> Iterator[look.Text]:
    """The first is its heading."""
    game = Percentile.of(state)
    visit = next((each for each in (*day.visits, *day.taught) if each.place.lesson == lesson), None)
    yield heading(state, lesson, id, visit)
    if dates := show_dates(lesson, state.calendar):
        yield look.muted(dates[0].upper() + dates[1:])
    if not lesson.student(id):
        yield look.muted("Booked for these hours. Teaching costs no exhaustion." if visit else "Not given today.")
    elif visit:
        yield from _working(game, visit)
    elif place := next((each for each in day.missed if each.lesson == lesson), None):
        yield look.bad(f"✗ {place.problem if day.missed[place] == NO_TEACHER else f'Missed: {day.missed[place]}.'}")
    else:
        yield look.muted("It waits for another lesson's rank, or has reached its own.")


def booked(state: State, id: str, day: int) -> list[Lesson]:
    return Percentile.of(state).lessons_of(id, state.calendar.weekday(day), Span(day, day))


def heading(state: State, lesson: Lesson, id: str, visit: Visit | None = None) -> look.Text:
    """It names those who are at a visit, or else those who are enrolled."""
    subject = Percentile.of(state).subject(lesson)
    enrolled = (each.character for each in lesson.students if not state.character(each.character).retired)
    together = visit and (lesson.teacher or lesson.partner)
    there = (each.trainee.id for each in visit.present if together or each.lesson is lesson) if visit else enrolled
    others = [state.name_of(each) for each in there if each != id]
    others = [count(len(others), "other")] if len(others) > 4 else others
    others += [count(lesson.pupils, "NPC pupil")] if lesson.pupils else []
    if not lesson.student(id):
        subject, who = f"Teaches {subject}", f" to {listed(others) or 'no one'}"
    elif lesson.teacher:
        who = f" with {state.name_of(lesson.teacher.character)}" + f", beside {listed(others)}" * bool(others)
    else:
        who = f" beside {listed(others)}" if others else "" if lesson.veiled else " alone"
    partner: str = lesson.partner if not visit or visit.terms.pace.danger else "no partner today"
    partner += f" with {lesson.against}" if partner == lesson.partner and lesson.against in OPPONENTS[1:] else ""
    time = look.muted(f"{show_time(lesson.start)}–{show_time(lesson.end)} ")
    return look.join(time, look.strong(subject), who, f", {partner}" if lesson.partner else "")


def _working(game: Percentile, visit: Visit) -> Iterator[look.Text]:
    pace, a_roll, chance = visit.terms
    if visit.cut:
        yield cut_short(visit)
    if visit.place.lesson.veiled:
        yield look.muted("The GM arranged this lesson.")
    elif visit.minutes:
        banked = f"{percent(visit.banked.value)} of a roll banked ({brief(visit.banked.value * a_roll)} min)"
        yield look.join(f"{show_hours(visit.minutes)} earns ", look.good(count(visit.rolls, "roll")), f", {banked}")
        if chance:
            yield look.warn(mishap_working(pace.danger, game.rules))
        *steps, time = pace.working()
        yield look.info(time)
        yield look.info(pace.bonus_working(visit.class_size, game.rules))
        yield from map(look.muted, steps)
        if pace.student != visit.place.skill.rank:
            yield look.muted("≈ That is the rank by then, with average dice.")
