"""Every entry with its working, newest first."""

from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.core.journal.undo import Redo, Undo
from xptui.core.journal.wording import Filter
from xptui.core.state import State
from xptui.core.views import ledger as view
from xptui.core.views import look
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.lazy_rows import LazyRows
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.prose import Prose


class LedgerPage(Page):
    DEFAULT_CSS = stylesheet("ledger")
    BINDINGS = keys(
        "ledger",
        ("enter", "revise", "undo or redo this", "Undo this entry, or redo it if it is undone"),
        ("slash", "filter", "filter", "Show only one character, run or kind"),
        ("escape", "clear", "show all", "Clear the filter"),
        ("escape", "back", "", "Back out"),
    )
    RULES = (
        ("Entries", "Each action is one entry. The sheets are what the entries add up to."),
        (
            "Undo",
            "Any entry can be undone. If later ones depend on it, they are named first, and undone with it. "
            "Undo and redo are entries too, so nothing is ever erased.",
        ),
        ("Redo", "A redone entry has the same dice and prices as before."),
        ("Marks", "↶ is an undone entry, and ! one for which the GM overrode a rule."),
    )

    def __init__(self) -> None:
        super().__init__()
        self.filter = Filter()
        self._on_a_step = False
        """It was opened on one entry from the Growth screen, where Esc goes back to."""
        self.entries: LazyRows[int] = LazyRows(
            id="entries", classes="panel", empty="No entry matches. Press Esc to show all."
        )
        self.working = Prose(id="working", classes="panel", focusable=True)

    def body(self) -> ComposeResult:
        yield Widget(self.entries, self.working, id="body")

    def show(self, state: State) -> None:
        ledger, asked = self.seat.ledger, self.app.chosen_entry
        if asked and (record := ledger.record(asked)):
            self.filter, self._on_a_step, self.app.chosen_entry = Filter(run=record.run), True, None
        character = self.filter.character
        columns = view.columns(ledger, state)
        self.entries.draw_from(ledger.find(self.filter), lambda n: view.row(ledger.record(n), character), columns)
        if asked:
            self.entries.go_to(asked)
        self.entries.border_title = content(view.title(state, self.filter))
        self.on_rows_moved()

    def arrive(self) -> None:
        if self._on_a_step:
            self.filter, self._on_a_step, self.entries.index = Filter(), False, 0

    def on_rows_moved(self) -> None:
        seat = self.seat
        record = seat.ledger.record(self.entries.key) if self.entries.key else None
        lines = list(view.working(seat, record, max(40, self.working.size.width - 1))) if record else []
        self.working.border_title = content(f"#{record.n} {record.title}" if record else "")
        self.working.show(lines)

        def add(footer: list[look.Text] | Refused) -> None:
            if footer and not isinstance(footer, Refused):
                self.working.show([*lines, *footer], keep_place=True)

        in_background(self, lambda: view.footer(seat, record.n) if record else [], add)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "revise", self.seat.actor.is_gm, GM_ONLY
        yield "revise", self.entries.key is not None, "No entry is chosen."
        yield "clear", self.filter != Filter() and not self._on_a_step, ""

    def action_revise(self) -> None:
        if number := self.entries.key:
            self.app.do((Redo if self.seat.ledger.is_undone(number) else Undo)(number))

    def action_back(self) -> None:
        if self._on_a_step:
            self.app.action_go("growth")
        else:
            super().action_back()

    def action_clear(self) -> None:
        self._apply(Filter())

    async def action_filter(self) -> None:
        if (chosen := await self.app.ask(Form(*view.filter_form(self.state, self.filter)))) is not None:
            self._apply(chosen)

    def _apply(self, chosen: Filter) -> None:
        self.filter, self._on_a_step = chosen, False
        self.entries.index = 0
        self.show(self.state)
        self.refresh_bindings()
