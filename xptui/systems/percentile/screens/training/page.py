"""Who trains what this week, what holds them back, and what it earns."""

from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.refusal import require
from xptui.common.text import listed
from xptui.core.calendar import AdvanceDays
from xptui.core.state import State, show_day, weekday
from xptui.core.views import look
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import ResumeTraining
from xptui.systems.percentile.commands.copying import copied
from xptui.systems.percentile.commands.days import project
from xptui.systems.percentile.screens.training import dialogs, week
from xptui.systems.percentile.screens.training.lesson_form import LessonForm
from xptui.systems.percentile.screens.training.plan import Plan
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson
from xptui.systems.percentile.views import training_day as day
from xptui.systems.percentile.views.training_help import RULES
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.screens import calendar
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import NO_PARTY, Page
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_LOOK_AHEAD = 28
_TALL = 44
_AROUND_THE_GRID = 20
"""The lines that the rest of the screen needs, before a character gets more than one."""
_LEAST_BELOW = 13


class Training(Page):
    DEFAULT_CSS = stylesheet("training")
    BINDINGS = keys(
        "training",
        ("m", "resume", "mended", "Let this character train again after a mishap"),
        ("n", "new", "new", "Add a lesson"),
        ("e,enter", "edit", "edit", "Change this lesson, on all of its days"),
        ("p", "plan", "plan", "Compare teachers and dangers for a skill, and write the fullest week"),
        ("full_stop", "advance(1)", "day", "Advance a day"),
        ("w", "advance(7)", "week", "Advance a week"),
        ("greater_than_sign", "advance_by", "days", "Advance any number of days"),
        ("r", "roll", "roll", "Roll this character's training rolls"),
        ("v", "paste", "paste", "Put what was copied on this day, or join its class"),
        ("y", "copy", "copy", "Copy this day, or one of its lessons"),
        ("equals_sign", "repeat", "repeat", "Repeat this day on the empty days, keeping one day off"),
        ("delete,backspace", "remove", "remove", "Take a lesson out of the week"),
        ("z", "passive", "passive", "Choose the passive skill"),
        ("plus", "exhaust", "exhaustion", "Log exhaustion from play"),
    )
    RULES = RULES

    def __init__(self) -> None:
        super().__init__()
        self.grid: Rows[str] = Rows(id="week", classes="panel", title="Week", empty=NO_PARTY, across=range(1, 8))
        self.condition = Prose(id="condition", classes="panel")
        self.lessons = Prose(id="lessons", classes="panel", title="Lessons")
        self.condition.can_focus = self.lessons.can_focus = True
        self._ahead: week.Ahead = {}
        self._copied: tuple[Lesson, ...] = ()

    def body(self) -> ComposeResult:
        yield self.grid
        yield Widget(self.condition, self.lessons, id="day")

    @property
    def character(self) -> str:
        return self.grid.key or ""

    @property
    def step(self) -> int:
        """Days from today to the cursor."""
        return (self.grid.column or 1) - 1

    @property
    def weekday(self) -> int:
        return weekday(self.state.day + self.step)

    @property
    def booked(self) -> list[Lesson]:
        return Percentile.of(self.state).lessons_of(self.character, self.weekday)

    def show(self, state: State) -> None:
        actor, ahead = self.seat.actor, project(state, _LOOK_AHEAD)
        self._ahead = {each.id: ahead[each.id] for each in state.party if actor.is_gm or each.id == actor.character}
        self.on_resize()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.app.size
        lines = max(1, min(4, (height - _AROUND_THE_GRID) // max(1, len(self._ahead))))
        self.grid.styles.max_height = max(5, height - _LEAST_BELOW)
        legend = "hours  ! held by a limit  » over it" + ("  bars: physical, mental, Meta" if lines > 1 else "")
        self.grid.border_subtitle = content(legend if self._ahead else "")
        rows, columns = week.grid(self._shown or self.state, self._ahead, width - 2, lines)
        self.grid.show(rows, columns, self.app.chosen)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        id, state = self.character, self._shown
        self.refresh_bindings()
        self.condition.display = self.lessons.display = bool(id)
        if not (id and state):
            return
        self.app.chosen, days = id, self._ahead[id]
        self.condition.border_title = content(f"{state.name_of(id)}, {show_day(days[self.step].day)}")
        width, height = self.app.size
        self.condition.show(day.condition(state, id, days, self.step, width * 2 // 5 - 2, height >= _TALL))
        lessons = list(day.lessons(state, id, days[self.step]))
        self.lessons.show(lessons or [look.muted("None. Press n to add a lesson, or p to plan a whole week.")])

    def on_rows_clicked(self) -> None:
        self.action_edit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        sheet, gm = Percentile.of(self.state).sheet(self.character), self.seat.actor.is_gm
        applies = {
            "resume": gm and sheet.mishap,
            "advance": gm,
            "advance_by": gm,
            "exhaust": gm and self.character,
            "roll": any(skill.earned for skill in sheet.skills.values()),
            "paste": self._copied and self.character,
            **dict.fromkeys(("copy", "repeat", "remove"), bool(self.booked)),
            **dict.fromkeys(("new", "edit", "plan", "passive"), bool(self.character)),
        }
        return bool(applies.get(action, True))

    @flow
    async def action_new(self) -> None:
        await self._new()

    async def _new(self) -> None:
        """Someone's first lesson is offered for six days, and any other for the day under the cursor."""
        span = 1 if Percentile.of(self.state).studies(self.character) else 6
        days = tuple(sorted((self.weekday + step) % 7 for step in range(span)))
        await self.app.ask(LessonForm(self.state, self.seat.actor, Booking("", (self.character,), days, 0)))

    @flow
    async def action_edit(self) -> None:
        if not self.booked:
            await self._new()
            return
        for lesson in await dialogs.some_of(self.app, "Change which lesson?", self.character, self.booked):
            own = not lesson.veiled and [each.character for each in lesson.students] == [self.character]
            require(own or self.seat.actor.is_gm, "The GM arranged that lesson. Ask the GM to change it.")
            await self.app.ask(LessonForm(self.state, self.seat.actor, Booking.like(lesson, self.state), lesson))

    @flow
    async def action_plan(self) -> None:
        studies = Percentile.of(self.state).studies(self.character)
        await self.app.ask(Plan(self.state, self.character, studies[0].name if studies else ""))

    @flow
    async def action_copy(self) -> None:
        if lessons := await dialogs.some_of(self.app, "Copy", self.character, self.booked, "The whole day"):
            self._copied = lessons
            names = listed(map(Percentile.of(self.state).subject, lessons))
            self.app.say(f"Copied {names}. Move to another day or character, and press v.")
            self.refresh_bindings()

    @flow
    async def action_paste(self) -> None:
        await self.app.perform(copied(self.state, self._copied, self.character, (self.weekday,), self.seat.actor.is_gm))

    @flow
    async def action_repeat(self) -> None:
        game, others = Percentile.of(self.state), [(self.weekday + step) % 7 for step in range(1, 7)]
        empty = [each for each in others if not game.lessons_of(self.character, each)][:-1]
        require(empty, "There is no empty day to fill, but for the day off.")
        await self.app.perform(copied(self.state, self.booked, self.character, tuple(empty), self.seat.actor.is_gm))

    @flow
    async def action_remove(self) -> None:
        await dialogs.remove(self.app, self.character, self.weekday, self.booked)

    @flow
    async def action_passive(self) -> None:
        await dialogs.choose_passive(self.app, self.character)

    @flow
    async def action_exhaust(self) -> None:
        await dialogs.log_exhaustion(self.app, self.character)

    def action_resume(self) -> None:
        self.app.do(ResumeTraining(self.character))

    def action_advance(self, days: int) -> None:
        self.app.do(AdvanceDays(days))

    @flow
    async def action_advance_by(self) -> None:
        await calendar.advance(self.app)

    def action_roll(self) -> None:
        self.app.action_go("dice")
