"""The Courses screen: who is studying what, how far they have come, and what a level would take."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.calendar import MAX_DAYS, AdvanceDays
from xptui.core.state import State, show_day
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.commands.courses import LeaveCourse, SendOnMission, course_of
from xptui.systems.spacemaster.commands.endings import BREAK_OFF, FORFEIT, at_stake
from xptui.systems.spacemaster.rules.courses import general
from xptui.systems.spacemaster.rules.levels import xp_for
from xptui.systems.spacemaster.rules.working import duration
from xptui.systems.spacemaster.screens.years import YearsTable
from xptui.systems.spacemaster.state import Course, Sheet, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views import help
from xptui.systems.spacemaster.views import sheet as drawn
from xptui.systems.spacemaster.views.menu import menu
from xptui.systems.spacemaster.views.quote import working_lines
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.system_ui import load
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import NO_PARTY, Page
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows

_ROOM_FOR_BOTH = 18
_OF_ANYONE = ("skills", "general", "enter")
_OF_A_STUDENT = ("mission", "adjust", "leave", "finish")


class CoursesPage(Page):
    DEFAULT_CSS = stylesheet("courses")
    BINDINGS = keys(
        "courses",
        ("n", "skills(False)", "skills", "Quote a skill course, and enrol this character"),
        ("g", "general", "general", "Quote general training, to a level or for some XP"),
        ("greater_than_sign", "app.anywhere('advance')", "advance", "Advance the calendar by some days"),
        ("z", "finish", "to its end", "Advance the calendar until this course is done"),
        ("m", "mission", "mission", "Send this student on a mission. It asks first"),
        ("e", "adjust", "±days", "Add study days to this course, or remove some"),
        ("w", "skills(True)", "what fits", "Work backwards: the ranks or the XP that fit in the days free"),
        ("delete", "leave", "leave", "Leave this course"),
        ("enter", "enter", "", "Quote a skill course; in the table of years, training to that level"),
    )
    RULES = help.ALL

    def __init__(self) -> None:
        super().__init__()
        self.party: Rows[str] = Rows(id="party", classes="panel", title="Courses", empty=NO_PARTY)
        self.detail = Prose(id="detail", classes="panel")
        self.detail.can_focus = True
        self.years = YearsTable()

    def body(self) -> ComposeResult:
        yield self.party
        yield Widget(self.detail, self.years, id="below")

    @property
    def character(self) -> str:
        return self.party.key or ""

    @property
    def sheet(self) -> Sheet:
        return SpaceMaster.of(self.state).sheet(self.character)

    def on_resize(self) -> None:
        self.call_after_refresh(self.show, self.state)

    def show(self, state: State) -> None:
        game, bar = SpaceMaster.of(state), max(10, self.app.size.width // 3 - 14)
        others = [id for id in game.sheets if state.characters[id].npc and not state.characters[id].retired]
        ids = dict.fromkeys([*(each.id for each in state.party), *others, *game.courses()])
        columns = [
            Column("Name", 16, grow=1, most=34),
            Column("Level", 5, right=True),
            Column("XP", max((len(f"{game.sheet(id).xp:,} ") for id in ids), default=2), right=True, spare=3),
            Column(" Studying", 14, grow=2, most=40),
            Column("", bar),
            Column("Days", 7, right=True),
            Column("Last day", 8, right=True, spare=1),
        ]
        at = self.app.chosen or self.seat.actor.character
        self.party.show_lazily(list(ids), lambda id: _row(state, id, bar), columns, at)
        self._show_chosen()

    def _show_chosen(self) -> None:
        state, sheet = self.state, self.sheet
        self.app.chosen = self.character or None
        self.years.show_for(sheet, SpaceMaster.of(state).rules)
        self.detail.border_title = content(state.name_of(self.character) if self.character else "")
        if not self.character:
            self.detail.show([look.muted("A course needs a character's DP, and five training stats or a factor.")])
        else:
            standing = self._under_way(sheet, sheet.course) if sheet.course else [drawn.to_next_level(sheet.xp, 16)]
            self.detail.show([*standing, *self._prospects(sheet)])
        self.refresh_bindings()

    def _under_way(self, sheet: Sheet, course: Course) -> Iterator[look.Text]:
        today = self.state.day
        yield look.join(look.accent(sheet.aim(course)), f", {count(_days_left(course, today), 'day')} to go")
        if course.holds_life:
            yield look.warn("Life is on hold: no awards, missions or lessons.")
        elif course.quote:
            yield look.info(f"{course.xp_so_far(today):,} XP earned so far.")
        yield from working_lines(course)

    def _prospects(self, sheet: Sheet) -> Iterator[look.Text]:
        """What the character could study, unless a course's working needs the room."""
        actor, (width, height) = self.seat.actor, self.detail.size
        if not (actor.is_gm or self.character == actor.character) or (sheet.course and height < _ROOM_FOR_BOTH):
            return
        try:
            pace = pace_of(self.state, self.character)
            if not sheet.course:
                quote = general(xp_for(sheet.level + 1) - sheet.xp, pace)
                yield look.join("General training for that: ", look.strong(duration(quote)))
            yield ""
            yield from menu(sheet, dp_of(self.state, self.character), pace, width - 1)
        except Refused as refusal:
            yield look.warn(str(refusal))

    def on_rows_moved(self, message: Rows.Moved) -> None:
        if message.rows is self.party:
            self._show_chosen()

    def on_rows_clicked(self) -> None:
        if self.check_action("enter", ()):
            self.action_enter()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _OF_A_STUDENT:
            return self.seat.actor.is_gm and bool(self.sheet.course)
        return self.seat.actor.is_gm and bool(self.character) if action in _OF_ANYONE else True

    def action_enter(self) -> None:
        if self.focused is self.years and self.years.key:
            self.action_general(self.years.key[1])
        else:
            self.action_skills(False)

    @flow
    async def action_skills(self, backwards: bool) -> None:
        pace_of(self.state, self.character), dp_of(self.state, self.character)
        await self.app.ask(
            load("systems.spacemaster.screens.skill_course:SkillCourse")(self.seat, self.character, backwards)
        )

    @flow
    async def action_general(self, level: int | None = None) -> None:
        pace_of(self.state, self.character)
        await self.app.ask(load("systems.spacemaster.screens.forms:GeneralTraining")(self.seat, self.character, level))

    @flow
    async def action_adjust(self) -> None:
        await self.app.ask(load("systems.spacemaster.screens.forms:adjustment")(self.seat, self.character))

    def action_mission(self) -> None:
        self.app.do(SendOnMission(self.character))

    @flow
    async def action_leave(self) -> None:
        command, course = LeaveCourse(self.character), course_of(self.state, self.character)
        shown, stakes = self.seat.preview(command), at_stake(self.state, self.character, course)
        if await confirmed(self.app, "Leave it today?", FORFEIT if course.holds_life else BREAK_OFF, *stakes):
            await self.app.perform(command, shown)

    @flow
    async def action_finish(self) -> None:
        today = self.state.day
        days = min(MAX_DAYS, _days_left(course_of(self.state, self.character), today))
        text = f"Advance {count(days, 'day')}, to {show_day(today + days)}?"
        if await confirmed(self.app, text, "Advance", "The days pass for the whole campaign."):
            if self.state.day != today:
                raise Refused("The calendar moved while this was open. Press the key again.")
            await self.app.perform(AdvanceDays(days))


def _days_left(course: Course, today: int) -> int:
    return max(1, course.last_day + 1 - today)


def _row(state: State, character: str, bar: int) -> Row:
    sheet = SpaceMaster.of(state).sheet(character)
    cells = [state.name_of(character), drawn.level(state, character), look.muted(f"{sheet.xp:,}")]
    if not (course := sheet.course):
        return [*cells, look.muted(" free")]
    aim = ", ".join(f"{sheet.name_of(each)} +{each.ranks}" for each in course.subjects) or sheet.aim(course)
    days = f"{course.studied(state.day):,}/{course.days:,}"
    return [*cells, f" {aim}", drawn.progress(course, state.day, bar), days, f"{course.last_day:,}"]
