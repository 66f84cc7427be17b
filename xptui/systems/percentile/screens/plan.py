"""Plan, and “What should I train?”: compare what is on hand, and add one to the schedule."""

from asyncio import to_thread
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from xptui.common.refusal import Refused, require
from xptui.core.views.bars import Spot
from xptui.core.views.fields import Values
from xptui.systems.percentile.views import help
from xptui.systems.percentile.views.plan import AllOptions, Options, PartyOptions, SkillOptions, Table
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.flow import in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class Plan(Dialog[bool]):
    DEFAULT_CSS = stylesheet("plan")
    BINDINGS = [
        *keys(
            "plan",
            ("enter", "write", "enrol", "Add this to the schedule, as the fullest week that the limits allow"),
            ("ctrl+s", "save", "", "The same, from any field"),
            ("ctrl+n", "other", "another for this one", "Choose what this character trains, and share the rest out"),
        ),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "step(1)", show=False, priority=True),
        Binding("pageup", "step(-10)", show=False, priority=True),
        Binding("pagedown", "step(10)", show=False, priority=True),
    ]
    RULES = help.PLAN
    AUTO_FOCUS = ""

    def __init__(self, view: Options) -> None:
        super().__init__(view.title, classes="-large")
        self.view = view
        self.fields = Fields(view.fields, across=2)
        self.rows = Rows[str](id="options", focusable=False, click_enters=True, on_move=self._show_notes)
        self.rows.active = True
        self.notes = Prose(id="notes")
        self._table: Table | None = None
        self._asked: Values = {}

    def body(self) -> ComposeResult:
        yield from (self.fields, self.rows, self.notes)

    def on_mount(self) -> None:
        self.fields.focus_first()
        self.follow()

    def on_fields_edited(self) -> None:
        self.show_refusal(None)
        self.follow()

    def show_refusal(self, refusal: Refused | None) -> None:
        super().show_refusal(None if refusal and self.fields.show_refusal(refusal) else refusal)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "other", isinstance(self.view, PartyOptions), "That is for the whole party's plan."

    def follow(self) -> None:
        values = self.fields.values
        in_background(self, partial(self.view.table, values), partial(self._show, values))

    def _show(self, values: Values, result: Table | Refused) -> None:
        fresh, self._asked = values != self._asked, values
        if isinstance(result, Refused):
            self._table, self.rows.empty = None, str(result)
            self.rows.show({})
        else:
            self._table = result
            self.rows.show_lazily(result.keys, result.row, result.columns, result.keys[0] if fresh else None)
        self._show_notes()

    def _show_notes(self) -> None:
        self.notes.show(self._table.notes(self.rows.key) if self._table and self.rows.key else [])

    def action_step(self, rows: int) -> None:
        self.rows.action_step(rows)

    async def action_other(self) -> None:
        view, id, values = self.view, self.rows.key, self.fields.values
        if isinstance(view, PartyOptions) and id and (choice := await self.app.ask(Pick(*view.others(id, values)))):
            view.chosen = {**view.chosen, id: choice}
            self._show(values, await to_thread(view.table, values))

    async def action_write(self) -> None:
        if not self.fields.go_on():
            await self.action_save()

    async def action_save(self) -> None:
        values = self.fields.values
        if values != self._asked or not (self._table and self.rows.key):
            # Enter never writes a week that has not been seen.
            self._show(values, await to_thread(self.view.table, values))
            return
        week = self._table.command(self.rows.key)
        require(week.add, "There is no free hour in which to train.")
        if await self.app.perform(week):
            self.close(True)


_VIEWS = {"skill": SkillOptions, "all": AllOptions, "party": PartyOptions}


async def compare(app: Xptui, spot: Spot, what: str) -> None:
    require(what == "party" or not app.seat.state.character(spot.character).npc, "An NPC teaches, and does not train.")
    await app.ask(Plan(_VIEWS[what](lambda: app.seat.state, *spot)))
