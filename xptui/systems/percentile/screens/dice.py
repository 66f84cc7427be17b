"""Place and roll, one character after another, and end on the party's summary."""

from textual.app import ComposeResult

from xptui.core.question import Question
from xptui.core.state import State
from xptui.core.views import look
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.screens.board import Board
from xptui.systems.percentile.screens.grid import Grid
from xptui.systems.percentile.screens.typed_dice import TypedDice
from xptui.systems.percentile.views import help, results, waiting
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.waiting import Batch
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import QuestionDialog

_LATE = "! This was rolled just as you typed dice. To use yours, undo it with u: they are in the grid."


class DicePage(Page):
    DEFAULT_CSS = stylesheet("dice")
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    AUTO_FOCUS = ""
    RULES = help.DICE
    PANELS = dict.fromkeys((Board, Grid, TypedDice), "")
    BINDINGS = keys(
        "dice",
        ("enter", "go_on", "go on", "Go on to the next character, or to the roster when all have rolled"),
        ("tab", "reopen", "rolls left", "Go back to the rolls that still wait"),
        ("e", "correct", "correct", "Correct these dice, or anything else of the evening"),
        ("v", "summary", "summary", "Show the party before and after"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.queue = Prose(id="queue")
        self.grids = Grids(self.seat)
        self.board = Board(self.grids)
        self.results = Prose(id="results", classes="panel", focusable=True)
        self.board.display = self.results.display = False
        self.arrive()

    def body(self) -> ComposeResult:
        yield from (self.queue, self.board, self.results)

    @property
    def batches(self) -> list[Batch]:
        return waiting.batches(self.state, self.seat.actor)

    def arrive(self) -> None:
        self._rolled: RollsMade | None = None
        """The dice on show."""
        self._summing_up = False
        self._passed: dict[Batch, int] = {}
        """The entry in which each was rolled."""
        self._entries, self._run = len(self.seat.ledger), self.state.run
        chosen = next((each for each in self.batches if each.character == self.app.chosen), None)
        self.current = chosen if chosen and waiting.is_due(self.state, chosen) else self._next_due() or chosen

    def _next_due(self) -> Batch | None:
        return next(
            (each for each in self.batches if each not in self._passed and waiting.is_due(self.state, each)), None
        )

    def _is_idle(self) -> bool:
        """No rolls that are due are being placed, and no dice typed."""
        placing = self.current and not (self._rolled or self._summing_up) and waiting.is_due(self.state, self.current)
        return not placing and self.focused is not self.board.typed

    def show(self, state: State) -> None:
        run, self._run = self._run, state.run
        if state.run > run and self._next_due() and self._is_idle():
            self.arrive()
        entries, self._entries = self._entries, len(self.seat.ledger)
        on_show = None if self._rolled or self._summing_up else self.current
        if on_show and (entry := self.grids.rolled_since(on_show.character, entries)):
            self._turn_to_dice(on_show, entry)
        batches = self.batches
        for batch in [each for each, entry in self._passed.items() if self.seat.ledger.is_undone(entry)]:
            del self._passed[batch]
            if self.focused is not self.board.typed:
                self.current, self._rolled, self._summing_up = batch, None, False
        if self.current not in batches and not self._rolled:
            self.current = self._next_due() or next(iter(batches), None)
        character = self.current.character if self.current and not self._summing_up else None
        self.app.chosen = character or self.app.chosen
        self._show_queue()
        placing = self.current if character and not self._rolled else None
        self.board.show(state, placing)
        self.results.display = not placing
        if not placing:
            self.seat.show_turn(None)
            self._show_results(state)
            self.set_focus(self.results)
        self.refresh_bindings()

    def on_mount(self) -> None:
        self.grids.shared.watch(self._grids_changed)

    def on_unmount(self) -> None:
        self.grids.shared.unwatch(self._grids_changed)

    def _grids_changed(self) -> None:
        self.call_later(self._follow_grids)

    def follow_presence(self) -> None:
        super().follow_presence()
        self._follow_grids()

    def _follow_grids(self) -> None:
        if self._shown and self.app.page is self:
            if self.board.is_behind or self._rolled:
                self.show(self.state)
            else:
                self._show_queue()

    def _show_queue(self) -> None:
        batches, current = self.batches, self.current.character if self.current and not self._summing_up else None
        line = waiting.queue(self.state, batches, self.grids.progress(batches), current, self.app.size.width)
        if self.queue.text != (line,):
            self.queue.show([line])

    def on_resize(self) -> None:
        if self._shown and self.is_active:
            self.show(self.state)

    def _show_results(self, state: State) -> None:
        width = self.app.size.width - 5
        self.results.border_title = content("The dice" if self._rolled else "The party, before and after")
        if self._rolled:
            late = self.current and self.seat.actor.is_gm and self.grids.stored(self.current).late
            lines = results.character_result(state, self._rolled, width)
            self.results.show([*([look.warn(_LATE)] if late else ()), *lines], keep_place=True)
        else:
            self.results.show(results.party_summary(self.seat, width), keep_place=True)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "go_on reopen correct", self.focused is self.results, ""
        yield "correct", self.seat.actor.is_gm, GM_ONLY
        yield "reopen", self.batches, "No rolls are waiting."
        yield "summary", not self._summing_up, "This is the party before and after."

    def _open(self, batch: Batch | None) -> None:
        """None opens the summary."""
        self.current, self._rolled, self._summing_up = batch or self.current, None, batch is None
        self.results.top = 0
        self.app.say("")
        self.show(self.state)

    def action_turn(self, by: int) -> None:
        batches = self.batches
        if self.board.grid.has_focus and self.current in batches:
            self._open(batches[(batches.index(self.current) + by) % len(batches)])

    def action_summary(self) -> None:
        self._open(None)

    async def action_correct(self) -> None:
        from xptui.ui.screens.correction import correct

        if self._rolled and (batch := self.current) and (entry := self._passed.get(batch)):
            await correct(self.app, entry)
            self._turn_to_dice(batch, entry)
            self.show(self.state)
        elif entry := await self.app.ask(Pick(*results.entries_to_correct(self.seat))):
            await correct(self.app, entry)

    def action_go_on(self) -> None:
        if self._rolled:
            self._open(self._next_due())
        elif self._next_due():
            self.action_reopen()
        else:
            super().action_back()

    def action_reopen(self) -> None:
        self._open(self.current if self.current in self.batches else self.batches[0])

    def action_back(self) -> None:
        if self.focused is self.results:
            self.action_go_on()
        else:
            super().action_back()

    async def action_roll(self) -> None:
        await self.app.perform(self.grids.attempt(self.board.grid.work))

    def _turn_to_dice(self, batch: Batch, entry: int) -> None:
        events = self.seat.ledger.events(entry) if entry <= len(self.seat.ledger) else ()
        if rolled := next((each for each in events if isinstance(each, RollsMade)), None):
            self.current, self._rolled, self._summing_up = batch, rolled, False
            self._passed[batch] = entry
            self.results.top = 0

    async def action_discard(self) -> None:
        if self.current:
            orders = waiting.discards(self.state, self.current)
            lines = tuple(map(str, self.seat.preview(orders["Discard"]).lines))
            if choice := await self.app.ask(QuestionDialog(Question("", "Discard them?", lines, tuple(orders)))):
                await self.app.perform(orders[choice])
