"""Place and roll, one character after another, and end on the party's summary."""

from textual.app import ComposeResult

from xptui.core.question import Question
from xptui.core.sharing.approvals import Queued
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.screens.board import Board
from xptui.systems.percentile.screens.grid import Grid
from xptui.systems.percentile.screens.typed_dice import TypedDice
from xptui.systems.percentile.views import help, results, waiting
from xptui.systems.percentile.views.drafts import Drafts
from xptui.systems.percentile.views.waiting import Batch
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import QuestionDialog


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
        self.board = Board(Drafts(self.seat))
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
        self.current = next((each for each in self.batches if each.character == self.app.chosen), self._next_due())

    def _next_due(self) -> Batch | None:
        return next(
            (each for each in self.batches if each not in self._passed and waiting.is_due(self.state, each)), None
        )

    def show(self, state: State) -> None:
        for draft in self.board.drafts.take_allowed():
            self._turn_to_dice(Batch(draft.command.character, draft.command.run), draft.entry)
        batches = self.batches
        for batch in [each for each, entry in self._passed.items() if self.seat.ledger.is_undone(entry)]:
            del self._passed[batch]
            if self.focused is not self.board.typed:
                self.current, self._rolled, self._summing_up = batch, None, False
        if self.current not in batches and not self._rolled:
            self.current = self._next_due() or next(iter(batches), None)
        character = self.current.character if self.current and not self._summing_up else None
        self.app.chosen = character or self.app.chosen
        self.queue.show([waiting.queue(state, batches, character, self.app.size.width)])
        placing = self.current if character and not self._rolled else None
        self.board.show(state, placing)
        self.results.display = not placing
        if not placing:
            self.seat.show_turn(None)
            self._show_results(state)
            self.set_focus(self.results)
        self.refresh_bindings()

    def on_resize(self) -> None:
        if self._shown and self.is_active:
            self.show(self.state)

    def _show_results(self, state: State) -> None:
        width = self.app.size.width - 5
        self.results.border_title = content("The dice" if self._rolled else "The party, before and after")
        if self._rolled:
            self.results.show(results.character_result(state, self._rolled, width), keep_place=True)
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
        batch, draft = self.current, self.board.grid.work.draft
        try:
            outcome = await self.app.perform(draft.command)
        except Queued as queued:
            self.board.drafts.sent.add(queued.request, draft)
            raise
        if batch and outcome and outcome.record:
            self.board.drafts.keep(draft, outcome.record.n)
            self._turn_to_dice(batch, outcome.record.n)
            self.show(self.state)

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
