"""Plan: compare the teachers and danger types on hand, and write the chosen week."""

from asyncio import to_thread
from fractions import Fraction

from textual.app import ComposeResult
from textual.binding import Binding

from xptui.common.numbers import Exact, percent, rounded, show, show_tenths
from xptui.common.refusal import Refused, require
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.percentile.commands import planner
from xptui.systems.percentile.commands.planner import Option
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.rules.skills import read_rank
from xptui.systems.percentile.screens.training.lesson_form import skill_meant, skill_names
from xptui.systems.percentile.views.training_help import PLAN
from xptui.ui.bindings import keys
from xptui.ui.flow import flow, meanwhile
from xptui.ui.screens.calendar import read_days
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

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


class Plan(Dialog[bool]):
    DEFAULT_CSS = stylesheet("plan")
    BINDINGS = [
        *keys("plan", ("enter", "write", "write this week", "Write the fullest legal week of this kind")),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "step(1)", show=False, priority=True),
    ]
    RULES = PLAN
    AUTO_FOCUS = ""

    def __init__(self, state: State, character: str, skill: str) -> None:
        super().__init__(f"Plan for {state.name_of(character)}", classes="-large")
        self.character = character
        self._skills = skill_names(state, character)
        fields = [
            Field("skill", "Skill", skill, needed=True, suggest=self._skills, placeholder="part of a name"),
            Field("days", "Days", "30"),
            Field("rank", "or rank", placeholder="to reach"),
        ]
        self.fields = Fields(fields, across=3)
        self.rows: Rows[tuple[str | None, int]] = Rows(*_COLUMNS, id="options")
        self.rows.can_focus, self.rows.active = False, True
        self.notes = Prose(id="notes")
        self._options: dict[tuple[str | None, int], Option] = {}
        self._asked: Values = {}

    def body(self) -> ComposeResult:
        yield from (self.fields, self.rows, self.notes)

    def on_mount(self) -> None:
        self.fields.focus_first()
        self.follow()

    def on_fields_edited(self) -> None:
        self.complain(None)
        self.follow()

    def follow(self) -> None:
        values, state = self.fields.values, self.app.seat.state
        meanwhile(self, lambda: self._compare(state, values), lambda result: self._show(values, result))

    def _compare(self, state: State, values: Values) -> list[Option]:
        require(values["skill"], "Type part of a skill's name. Tab goes on to the days, or a rank to reach.", "skill")
        skill = skill_meant(values["skill"], self._skills)
        if values["rank"]:
            return planner.to_rank(state, self.character, skill, read_rank(values["rank"], field="rank"))
        return planner.for_days(state, self.character, skill, read_days(values["days"]))

    def _show(self, values: Values, result: list[Option] | Refused) -> None:
        fresh, self._asked = values != self._asked, values
        options = [] if isinstance(result, Refused) else result
        self._options = {(each.teacher, each.pace.danger): each for each in options}
        self.rows.empty = str(result) if isinstance(result, Refused) else ""
        rows = {key: self._row(each, options) for key, each in self._options.items()}
        self.rows.show(
            rows, _COLUMNS[:-1] if values["rank"] else _COLUMNS, at=next(iter(rows), None) if fresh else None
        )
        self.on_rows_moved()

    def _row(self, option: Option, options: list[Option]) -> Row:
        goal, now = bool(self._asked["rank"]), option.pace.student
        about = "≈" if goal else ""
        if goal:
            bar = look.gauge(option.days or 0, max(each.days or 0 for each in options), _BAR, "secondary")
        else:
            bar = look.gauge(option.rank - now, max(each.rank for each in options) - now, _BAR, "success")
        return [
            self.app.seat.state.name_of(option.teacher) if option.teacher else look.muted("alone"),
            str(option.pace.danger or "·"),
            show(option.pace.minutes),
            f"{about}{option.days}" if option.days else look.bad("never"),
            f"{about}{option.rolls}",
            look.strong(show_tenths(int(option.rank)) if goal else ("" if option.exact else "≈") + _rank(option.rank)),
            bar,
            look.warn((about + percent(option.mishap)).replace("≈>", ">")) if option.mishap else look.NIL,
            f"≈{_rank(option.halted)}" if option.halted is not None else look.NIL,
        ]

    def on_rows_moved(self) -> None:
        option = self._options.get(self.rows.key or (None, -1))
        if option is None:
            self.notes.show([])
            return
        days = sum(len(each.days) for each in option.week.add)
        name = option.week.add[0].skill if days else "training"
        week = f"{show_hours(option.weekly)} of {name} in {days} days a week, from {show_tenths(option.pace.student)}"
        if self._asked["rank"]:
            terms = "Rolls are made as they are earned."
            terms += "" if option.days else " The teacher is outgrown first, or it takes over ten years."
        else:
            terms = "Rolls are made at the end. Rank is expected with no mishap; If hurt, when the first one ends it."
        self.notes.show(
            [
                look.join(look.strong(week), ", in place of their lessons" if option.week.leave else ""),
                look.info(option.pace.working()[-1]),
                look.muted(f"≈ marks an estimate; the rest is exact. {terms}"),
            ]
        )

    def action_step(self, rows: int) -> None:
        self.rows.action_step(rows)

    def on_rows_clicked(self) -> None:
        self.action_write()

    @flow
    async def action_write(self) -> None:
        values = self.fields.values
        if values != self._asked or self.rows.key is None:
            # Enter never writes a week that has not been seen.
            self._show(values, await to_thread(self._compare, self.app.seat.state, values))
            return
        week = self._options[self.rows.key].week
        require(week.add, "There is no free hour in which to train.")
        if await self.app.perform(week):
            self.close(True)


def _rank(tenths: Exact) -> str:
    return rounded(Fraction(tenths, 10), 2)
