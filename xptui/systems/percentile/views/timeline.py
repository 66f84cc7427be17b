"""Lessons and injuries on the timeline."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import structs

from xptui.common.numbers import show_tenths
from xptui.common.text import count, listed
from xptui.core.actor import Actor
from xptui.core.command import Command
from xptui.core.dates import Calendar
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.typed_dates import typed_day
from xptui.core.views import look
from xptui.core.views.bars import Bar, Mark, Spot
from xptui.core.views.day_field import DayField
from xptui.core.views.dialogs import FormView
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import ChangeInjury, ResumeTraining
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules.exhaustion import first_limit
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Mishap, Percentile
from xptui.systems.percentile.state.days import Visit
from xptui.systems.percentile.state.lessons import Lesson, show_dates, show_days
from xptui.systems.percentile.state.projection import Day, project
from xptui.systems.percentile.state.trainees import Place
from xptui.systems.percentile.views.training_day import heading, mishap_line


def bars(state: State, actor: Actor, shown: Span) -> Iterator[Bar]:
    game, ahead = Percentile.of(state), project(state, len(shown.days))
    for id, days in ahead.items():
        if injury := game.sheet(id).injury(state.day):
            marks: dict[int, Mark] = dict.fromkeys(injury.span.within(shown).days, "hurt")
            yield Bar(
                id, injury.span, "hurt", marks, [mishap_line(injury, state.calendar)], injury, None, ResumeTraining(id)
            )
        for lesson in game.lessons_of(id):
            if not lesson.student(id):
                yield _teaching(state, id, lesson, days)
            elif actor.runs(id):
                yield _lesson(state, actor, id, lesson, days)


def _teaching(state: State, id: str, lesson: Lesson, days: Sequence[Day]) -> Bar:
    given = [day.day for day in days if any(each.minutes and each.place.lesson is lesson for each in day.taught)]
    marks: dict[int, Mark] = dict.fromkeys(range(given[0], given[-1]) if given else (), "off")
    marks.update(dict.fromkeys(given, "teaching"))
    label, details = f"teaches {Percentile.of(state).subject(lesson)}", [_title(state, lesson, id)]
    return Bar(
        id, lesson.span, label, marks, details, lesson, partial(_moved, state, lesson, None), PlanWeek(drop=(lesson,))
    )


def _lesson(state: State, actor: Actor, id: str, lesson: Lesson, days: Sequence[Day]) -> Bar:
    marks: dict[int, Mark] = {}
    visits: list[Visit] = []
    binding: dict[str, Visit] = {}
    missed, rank, reached = Counter[str](), None, None
    for day in days:
        if not (place := next((each for each in day.running if each.lesson is lesson), None)):
            continue
        visit, rank = next((each for each in day.visits if each.place is place), None), day.running[place]
        marks[day.day] = _mark(visit, place in day.missed)
        if visit:
            visits.append(visit)
            limit = visit.limit or _used_up(visit, day)
            if limit and binding.setdefault(limit, visit) is visit and visit.cut:
                marks[day.day] = "limit"
        elif place in day.missed:
            missed[day.missed[place]] += 1
        if lesson.until is not None and rank >= lesson.until:
            marks[day.day], reached = "goal", day.day
    details = [_title(state, lesson, id)]
    if lesson.veiled:
        details.append(look.muted("The GM arranged this lesson, and has its figures."))
    elif visits:
        details.append(_outcome(state, visits[0].place, visits, rank or 0, reached, max(marks)))
    if lesson.turn and not visits:
        details.append(look.muted("It waits for another lesson to reach its rank."))
    details += [_binds(limit, each, state.calendar) for limit, each in binding.items()]
    if missed:
        details.append(look.warn("Misses " + listed(f"{count(n, 'lesson')} ({why})" for why, n in missed.items())))
    alone = not lesson.veiled and len(lesson.students) == 1
    moved = partial(_moved, state, lesson, None if actor.is_gm else id) if actor.is_gm or alone else None
    removal = PlanWeek(leave=(Leaving.of(id, lesson),))
    return Bar(id, lesson.span, Percentile.of(state).subject(lesson), marks, details, lesson, moved, removal)


def _used_up(visit: Visit, day: Day) -> str:
    """The limit that leaves no time after a lesson which it does not cut short."""
    limit, left = first_limit(day.strain, visit.place.trainee.limits, visit.place.skill.share)
    return "" if left else limit


def _mark(visit: Visit | None, missed: bool) -> Mark:
    if visit and visit.minutes:
        return "danger" if visit.terms.chance else "lesson"
    return "missed" if missed else "off"


def _title(state: State, lesson: Lesson, id: str) -> look.Text:
    when = filter(None, (show_days(lesson.days, state.calendar), show_dates(lesson, state.calendar)))
    return look.join(heading(state, lesson, id), look.muted(look.glued(f"({', '.join(when)})")), gap=" ")


def _outcome(state: State, place: Place, visits: list[Visit], rank: int, reached: int | None, last: int) -> look.Text:
    game, calendar = Percentile.of(state), state.calendar
    line = look.join(
        f"{show_hours(sum(each.minutes for each in visits))} by {'≈' * bool(reached)}{calendar.plain(last)}"
    )
    lessons = game.lessons_of(place.trainee.id)
    if not any(each.veiled and game.subject(each) == game.subject(place.lesson) for each in lessons):
        rolls, kept = count(sum(each.rolls for each in visits), "roll"), game.rules.training_rolls == "kept"
        line += look.good(f", {rolls} to make" if kept else f", ≈{rolls}")
        if not kept:
            to = f"{show_tenths(place.lesson.until or 0)}" if reached else f"≈{show_tenths(rank)}"
            line += look.good(f", rank {show_tenths(visits[0].terms.pace.student)} → {to}")
    chance = max(each.terms.chance for each in visits)
    return look.join(line, look.warn(f"mishap {chance}% {game.rules.mishaps}") if chance else "", gap="; ")


def _binds(limit: str, visit: Visit, calendar: Calendar) -> look.Text:
    does = (
        "is overridden"
        if visit.pushed
        else f"binds at {show_hours(visit.minutes)}"
        if visit.minutes
        else "forces a day off"
    )
    line = f"The {limit} limit {does}, first on {calendar.show(visit.day)}"
    return look.warn(f"! {line}") if visit.cut else look.muted(line)


def _moved(state: State, lesson: Lesson, player: str | None, span: Span) -> Command:
    """Its hour stays, so that it stays in its class."""
    booking = structs.replace(Booking.like(lesson, state), span=span)
    if player:
        return PlanWeek((booking,), leave=(Leaving.of(player, lesson),), push=None)
    return PlanWeek((booking,), (lesson,), push=None)


def new_booking(state: State, spot: Spot) -> Booking:
    """From the cursor's day on, or after the lesson there if that ends at a rank."""
    there = Percentile.of(state).lessons_of(spot.character, None, Span(spot.day, spot.day))
    waits = any(each.student(spot.character) and each.until is not None for each in there)
    return Booking("", (spot.character,), tuple(range(6)), None, span=Span(spot.day), turn=int(waits))


def injury_form(state: Callable[[], State], id: str, injury: Mishap) -> FormView[Command]:
    until = DayField(state, "until", "Out until", after=DayField(state, "from", "From"))
    field = until.field(typed_day(state(), injury.last), "until I say")._replace(total=None)
    return FormView(
        f"Days out: {state().name_of(id)}",
        [field],
        lambda values: ChangeInjury(id, until.read_if_given({**values, "from": ""})),
        [mishap_line(injury, state().calendar)],
    )
