"""Plan: compare the teachers and danger types on hand, and write the chosen week."""

from asyncio import to_thread
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from xptui.common.refusal import Refused, require
from xptui.core.state import State
from xptui.core.views.fields import Values
from xptui.systems.percentile.views import help, plan
from xptui.systems.percentile.views.planner import Option
from xptui.ui.bindings import keys
from xptui.ui.flow import in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class Plan(Dialog[bool]):
    DEFAULT_CSS = stylesheet("plan")
    BINDINGS = [
        *keys("plan", ("enter", "write", "write this week", "Write the fullest week that the limits allow")),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "step(1)", show=False, priority=True),
    ]
    RULES = help.PLAN
    AUTO_FOCUS = ""

    def __init__(self, state: State, character: str) -> None:
        super().__init__(f"Plan for {state.name_of(character)}", classes="-large")
        self.character = character
        self.fields = Fields(plan.fields(state, character), across=3)
        self.rows = Rows[tuple[str | None, int]](*plan.columns(False), id="options", focusable=False, click_enters=True)
        self.rows.active = True
        self.notes = Prose(id="notes")
        self._options: dict[tuple[str | None, int], Option] = {}
        self._asked: Values = {}

    def body(self) -> ComposeResult:
        yield from (self.fields, self.rows, self.notes)

    def on_mount(self) -> None:
        self.fields.focus_first()
        self.follow()

    def on_fields_edited(self) -> None:
        self.show_refusal(None)
        self.follow()

    def follow(self) -> None:
        values, state = self.fields.values, self.app.seat.state
        in_background(self, lambda: plan.compare(state, self.character, values), partial(self._show, values))

    def _show(self, values: Values, result: list[Option] | Refused) -> None:
        fresh, self._asked = values != self._asked, values
        options = [] if isinstance(result, Refused) else result
        self._options = {(each.teacher, each.pace.danger): each for each in options}
        self.rows.empty = str(result) if isinstance(result, Refused) else ""
        state, goal = self.app.seat.state, bool(values["rank"])
        rows = {key: plan.row(state, each, options, goal) for key, each in self._options.items()}
        self.rows.show(rows, plan.columns(goal), at=next(iter(rows), None) if fresh else None)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        option = self._options.get(self.rows.key or (None, -1))
        self.notes.show(plan.notes(option, bool(self._asked["rank"])) if option else [])

    def action_step(self, rows: int) -> None:
        self.rows.action_step(rows)

    async def action_write(self) -> None:
        values = self.fields.values
        if values != self._asked or self.rows.key is None:
            # Enter never writes a week that has not been seen.
            self._show(values, await to_thread(plan.compare, self.app.seat.state, self.character, values))
            return
        week = self._options[self.rows.key].week
        require(week.add, "There is no free hour in which to train.")
        if await self.app.perform(week):
            self.close(True)
