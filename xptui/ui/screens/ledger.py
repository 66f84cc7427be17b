"""Every entry with its working, newest first."""

from contextlib import suppress

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Redo, Undo
from xptui.core.journal.wording import Record
from xptui.core.state import State
from xptui.core.views import ledger as view
from xptui.core.views import look
from xptui.core.views.ledger_search import Index, Search
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.lazy_rows import LazyRows
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.scrolled import SCROLL_KEYS


class SearchBar(Fields):
    BINDINGS = SCROLL_KEYS

    def __init__(self, state: State, rows: LazyRows[int]) -> None:
        super().__init__(view.search_fields(state), across=3)
        self.styles.grid_columns = "7 3fr 6 6 7 2fr"
        self.rows = rows

    def action_step(self, rows: int) -> None:
        self.rows.action_step(rows)

    def action_turn(self, pages: int) -> None:
        self.rows.action_turn(pages)


class LedgerPage(Page):
    DEFAULT_CSS = stylesheet("ledger")
    BINDINGS = keys(
        "ledger",
        ("e", "correct", "correct", "Open this entry as it was made, and change what was wrong"),
        ("enter", "found", "to the list", "Keep the search, and go to what it found"),
        ("enter", "revise", "undo or redo this", "Undo this entry, or redo it if it is undone"),
        ("slash", "filter", "find", "Search the text, or show only one character, run or kind"),
        ("left_square_bracket", "run(False)", "run's end", "Go back to the end of a run"),
        ("right_square_bracket", "run(True)", "", "Go forward to the end of a run"),
        ("g", "link", "linked entry", "Go from a correction to its original, or the other way"),
        ("escape", "clear", "show all", "Clear the search"),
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
        (
            "Corrections",
            (
                f"{key_for('ledger.correct', 'e')} changes an entry and keeps all that came after it. The entry then "
                "shows the new figures."
            ),
        ),
        ("Search", 'An entry must hold every word. The start of a name alone shows that character; a " prevents that.'),
        ("Marks", "↶ is an undone entry, ✎ a corrected one, and ! one for which the GM overrode a rule."),
    )

    def __init__(self) -> None:
        super().__init__()
        self.wanted = view.Shown()
        self.bar: SearchBar | None = None
        self._linked = False
        self._listed = 0
        self._index: Index | None = None
        self._search: Search | None = None
        self._on_a_step = False
        """It was opened on one entry from the Growth screen, where Esc goes back to."""
        self.entries: LazyRows[int] = LazyRows(id="entries", classes="panel")
        self.working = Prose(id="working", classes="panel", focusable=True)

    def body(self) -> ComposeResult:
        yield Panel(self.entries, self.working, id="body")

    @property
    def record(self) -> Record | None:
        return self.seat.ledger.record(self.entries.key) if self.entries.key else None

    def show(self, state: State) -> None:
        self._index, self._listed = Index(self.seat.ledger), len(self.seat.ledger)
        self._find()
        if asked := self.app.chosen_entry:
            self.app.chosen_entry, self._on_a_step = None, True
            self._go_to(asked)

    def arrive(self) -> None:
        """After new entries it opens on the newest, so that `e` and `[` start from what has just been done."""
        grown = len(self.seat.ledger) != self._listed
        if grown and self.bar:
            self.action_clear()
        if grown or self._on_a_step:
            self._on_a_step, self.entries.index = False, 0

    def _find(self) -> None:
        assert self._index
        wanted, words = self.wanted
        search = self._search = Search(self._index, wanted, words) if words else None
        self._search_on(search) if search else self._draw()

    def _search_on(self, search: Search) -> None:
        def stepped(result: Refused | None) -> None:
            if isinstance(result, Refused):
                self.show_refusal(result)
            elif search is self._search:
                self._draw()
                if not search.done:
                    self._search_on(search)

        in_background(self, search.step, stepped, "search")

    def _draw(self) -> None:
        ledger, wanted, search = self.seat.ledger, self.wanted.filter, self._search
        found = iter(search.found) if search else ledger.find(wanted)
        columns = view.columns(ledger, self.state)
        self.entries.empty = (
            "Searching…"
            if search and not search.done
            else f"No entry matches. Press {key_for('ledger.clear', 'Esc')} to show all."
        )
        self.entries.draw_from(found, lambda n: view.row(ledger.record(n), wanted.character), columns)
        self.entries.border_title = content(view.title(self.state, self.wanted))
        so_far = f"{len(search.found):,} found{'' if search.done else ' so far…'}" if search else ""
        self.entries.border_subtitle = content(so_far)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        seat, record = self.seat, self.record
        if self._linked != (linked := bool(record and view.linked(record))):
            self._linked = linked
            self.refresh_bindings()
        lines = list(view.working(seat, record, max(40, self.working.size.width - 1))) if record else []
        self.working.border_title = content(f"#{record.n} {record.title}" if record else "")
        self.working.show(lines)

        def add(footer: list[look.Text] | Refused) -> None:
            if footer and not isinstance(footer, Refused):
                self.working.show([*lines, *footer], keep_place=True)

        in_background(self, lambda: view.footer(seat, record.n) if record else [], add)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        typing = bool(self.bar and self.bar.focused_key)
        yield "found", typing, ""
        yield "revise", not typing, ""
        yield "revise correct", self.seat.actor.is_gm, GM_ONLY
        yield "revise correct", self.entries.key is not None, "No entry is chosen."
        yield "link", self._linked, "This entry is not a correction, and has none."
        yield "clear", self.bar, ""

    async def action_correct(self) -> None:
        from xptui.ui.screens.correction import correct

        await correct(self.app, self.entries.key or 0, self.wanted.words)

    async def action_link(self) -> None:
        if (record := self.record) and (number := view.linked(record)):
            self._go_to(number)

    async def action_run(self, later: bool) -> None:
        ledger = self.seat.ledger
        self._go_to(view.end_of_run(ledger, self.entries.key or len(ledger), later))

    def _go_to(self, number: int) -> None:
        self.entries.seek(number)
        if self.entries.key != number and self.bar:
            self.action_clear()
            self.entries.seek(number)

    def action_revise(self) -> None:
        if number := self.entries.key:
            self.app.do((Redo if self.seat.ledger.is_undone(number) else Undo)(number))

    def action_back(self) -> None:
        if self._on_a_step:
            self.app.action_go("growth")
        else:
            super().action_back()

    async def action_filter(self) -> None:
        if not self.bar:
            self.bar = SearchBar(self.state, self.entries)
            await self.mount(self.bar, before="#body")
        self.bar.focus_first()

    def on_fields_edited(self) -> None:
        with suppress(Refused):
            self._apply(view.read_search(self.bar.values, self.state) if self.bar else view.Shown())

    async def action_found(self) -> None:
        """Keys that were typed ahead wait for the rows that they are meant for."""
        assert self.bar
        self.bar.check_choices()
        self._apply(view.read_search(self.bar.values, self.state))
        if search := self._search:
            await self.app.patiently(search.until_found)
            self._draw()
        self.set_focus(self.entries)

    def action_clear(self) -> None:
        bar, self.bar = self.bar, None
        self.set_focus(self.entries)
        if bar:
            bar.remove()
        self._apply(view.Shown())
        self.refresh_bindings()

    def show_refusal(self, refusal: Refused) -> None:
        if not (self.bar and self.bar.show_refusal(refusal)):
            super().show_refusal(refusal)

    def _apply(self, wanted: view.Shown) -> None:
        if wanted != self.wanted:
            self.wanted, self.entries.index = wanted, 0
            self._find()
