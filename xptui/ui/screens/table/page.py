"""The table screen. Whoever opens it, it shows only what the table may see."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer

from xptui.core.actor import TABLE
from xptui.core.journal.replay import History
from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.table import table_at
from xptui.core.views.turn_order import TurnOrder
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import Line, Pen, fitted
from xptui.ui.screens.table.layout import screen_lines
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.scrolled import Scrolled


class Board(Scrolled):
    """Every screen of one size and theme shows the same lines, so they are made once."""

    BINDINGS = [Binding("up", "step(-1)", show=False), Binding("down", "step(1)", show=False)]

    _made: dict[tuple[Turn | None, Size, Pen], list[Line]] = {}
    _made_of: History | None = None

    def __init__(self, table: Seat) -> None:
        super().__init__("board", focusable=True)
        self.table = table
        self.turn: Turn | None = None
        self._all: list[Line] = []

    @property
    def extent(self) -> int:
        return len(self._all)

    def lines(self, pen: Pen, size: Size) -> Sequence[Line]:
        history, key = self.table.campaign.history, (self.turn, size, pen)
        if history is not Board._made_of or len(Board._made) > 64:
            Board._made_of, Board._made = history, {}
        if key not in Board._made:
            lines = screen_lines(self.table, self.turn, max(10, size.width - 2), size.height)
            Board._made[key] = [fitted(line.pad_left(1), size.width - 1, pen) for line in lines]
        self._all = Board._made[key]
        self.top = max(0, min(self.top, self.extent - self.room))
        return self.with_scrollbar(self._all[self.top : self.top + size.height], pen)


class TurnChanged(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TurnChanged)


class TablePage(Page):
    DEFAULT_CSS = stylesheet("table")
    RULES = (
        ("Public", "This screen never shows a GM's note, a hidden NPC, a draft or the reason for an override."),
        ("Turns", "While the GM rolls, it shows whose turn it is and each die. ▴ marks a die that gained something."),
        ("Players' dice", "When several roll at once, each has a turn here, and then come the party's gains."),
        ("Tonight", "Once a run has ended, and until days pass, it sums up what each has had that evening."),
    )
    BINDINGS = keys("table", ("I", "app.anywhere('play')", "I play a character", "Ask the GM to let you play"))

    _timer: Timer | None = None

    def body(self) -> ComposeResult:
        self.table = table_at(self.seat.campaign)
        self.board = Board(self.table)
        self.arrive()
        if self.seat.actor == TABLE:
            self._header.styles.height = 1
        yield self.board

    def on_mount(self) -> None:
        self.table.campaign.shared.live_turn.watch(self._turn_changed)

    def on_unmount(self) -> None:
        self.table.campaign.shared.live_turn.unwatch(self._turn_changed)

    def arrive(self) -> None:
        self._order = TurnOrder(self.table)

    def show(self, state: State) -> None:
        self.on_turn_changed()

    def on_turn_changed(self) -> None:
        self.board.turn, seconds = self._order.now()
        self.board.repaint()
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(seconds, self.on_turn_changed) if seconds else None

    def show_status(self) -> None:
        """What the GM has just done may not be for the room to read."""
        if not self.seat.actor.is_gm:
            self.status_line.display = bool(self.app.status)
            super().show_status()
        elif (failed := look.is_bad(self.app.status)) != self.status_line.display:
            self.status_line.display = failed
            self.status_line.show([look.error("That was not done. Try it on another screen to see why.")] * failed)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "anywhere", self.app.presence.visit is not None, ""

    def refresh_bindings(self) -> None:
        """Nothing that happens changes its keys, so a crowd of tables has no footers to draw."""

    def _turn_changed(self) -> None:
        self.post_message(TurnChanged())
