"""The scheduler's small dialogs."""

from xptui.common.numbers import show_tenths, whole
from xptui.core.state import WEEKDAYS
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.systems.percentile.commands.condition import ChoosePassive, LogExhaustion
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules.skills import MAX_STAT
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson, show_days
from xptui.systems.percentile.views.training_day import heading
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick


async def some_of(app: Xptui, title: str, id: str, lessons: list[Lesson], all: str = "") -> tuple[Lesson, ...]:
    """One of a day's lessons, or with `all`, the whole day."""
    if len(lessons) == 1:
        return (lessons[0],)
    options: dict[tuple[Lesson, ...], list[look.Text]] = {tuple(lessons): [all]} if all else {}
    options |= {(each,): [heading(app.seat.state, each, id)] for each in lessons}
    return await app.ask(Pick(title, options)) or ()


async def remove(app: Xptui, id: str, day: int, lessons: list[Lesson]) -> None:
    state, options = app.seat.state, {}
    for lesson in lessons:
        subject = Percentile.of(state).subject(lesson)
        for days in dict.fromkeys(((day,), lesson.days)):
            when = f"{subject} on {show_days(days)}"
            if lesson.student(id):
                options[PlanWeek(leave=(Leaving(id, lesson.start, days),))] = [f"{when}, for {state.name_of(id)}"]
            if app.seat.actor.is_gm and (len(lesson.students) > 1 or not lesson.student(id)):
                options[PlanWeek(drop=(lesson.on(days),))] = [f"{when}, for the whole class"]
    order: PlanWeek | None = next(iter(options), None)
    if len(options) > 1:
        order = await app.ask(Pick[PlanWeek](f"Remove from {WEEKDAYS[day]}", options))
    if order:
        await app.perform(order)


async def choose_passive(app: Xptui, id: str) -> None:
    sheet = Percentile.of(app.seat.state).sheet(id)
    options: dict[str, list[look.Text]] = {"": [look.muted("none")]}
    options |= {each.id: [each.name, show_tenths(each.rank)] for each in sheet.skills.values()}
    title = f"{app.seat.state.name_of(id)}'s one passive skill"
    skill = await app.ask(Pick(title, options, (Column(grow=1), Column(width=5, right=True)), sheet.passive))
    if skill is not None:
        await app.perform(ChoosePassive(id, skill or None, sheet.passive))


async def log_exhaustion(app: Xptui, id: str) -> None:
    def order(values: Values) -> LogExhaustion:
        physical, mental = (whole(values[key] or "0", "Exhaustion", 0, MAX_STAT, key) for key in ("physical", "mental"))
        return LogExhaustion(id, physical, mental, values["note"])

    fields = [
        Field("physical", "Physical"),
        Field("mental", "Mental"),
        Field("note", "What for", placeholder="optional"),
    ]
    intro = ["It counts against today's limits, and a tenth of it is Meta-Exhaustion."]
    await app.ask(CommandForm(f"Exhaustion from play: {app.seat.state.name_of(id)}", fields, order, intro))
