"""The grid in which rolls are placed: skills down the side, pools across."""

from collections.abc import Callable

from textual import events

from xptui.common.key_names import key_for
from xptui.core.views.lists import Row
from xptui.systems.percentile.views import dice_grid
from xptui.systems.percentile.views.odds import Chances
from xptui.systems.percentile.views.worksheet import Worksheet
from xptui.ui.bindings import keys
from xptui.ui.widgets.rows import Rows

_FIRST_POOL = len(dice_grid.BEFORE_POOLS)


class Grid(Rows[str]):
    """A digit sets the cell and moves down, unless another digit could still follow."""

    BINDINGS = keys(
        "grid",
        ("plus,equals_sign", "nudge(1)", "", "Place one more roll here. A digit sets the number outright"),
        ("minus", "nudge(-1)", "", "Place one roll fewer here"),
        ("right_square_bracket", "seek(1)", "", "Go to the next skill that has rolls"),
        ("left_square_bracket", "seek(-1)", "", "Go back to the skill before that has rolls"),
        ("delete,backspace", "clear", "", "Clear this cell, or drop a new skill that has no rolls"),
    )

    work: Worksheet

    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__(
            id="grid",
            empty=f"This sheet has no skills yet. Press {key_for('dice.new', 'n')} to take one up.",
            click_enters=True,
        )
        self._on_change = on_change
        self.pools: list[str] = []
        self.chances = Chances()
        self._typing: tuple[str | None, int | None, int] = (None, None, 0)

    @property
    def pool(self) -> str:
        return self.pools[(self.column or 0) - _FIRST_POOL]

    def load(self, work: Worksheet, from_the_top: bool = False) -> None:
        was = self.pool if self.pools and not from_the_top else None
        self.work = work
        self._typing = (None, None, 0) if from_the_top else self._typing
        self.pools = work.pools
        self.across = range(_FIRST_POOL, _FIRST_POOL + len(self.pools))
        first = was if was in self.pools else next((pool for pool in self.pools if pool != "training"), "training")
        self.column = self.across[self.pools.index(first or "")]
        self.redraw(next(iter(work.placings), None) if from_the_top else None)

    def redraw(self, at: str | None = None) -> None:
        def row(id: str) -> Row:
            return dice_grid.row(self.work, self.chances, self.pools, id)

        self.show_lazily(list(self.work.placings), row, dice_grid.columns(self.pools), at)

    def changed(self, at: str | None = None) -> None:
        self.redraw(at)
        self._on_change()

    def on_key(self, event: events.Key) -> None:
        typing, self._typing = self._typing, (None, None, 0)
        if not (self.key and event.character and event.character in "0123456789"):
            return
        event.stop()
        digit, most = int(event.character), self.work.most(self.key, self.pool)
        rolls = typing[2] * 10 + digit if typing[:2] == (self.key, self.column) else digit
        self.work.place(self.key, self.pool, rolls)
        if 0 < rolls * 10 <= most:
            self._typing = (self.key, self.column, rolls)
        else:
            self.jump(self.index + 1)
        self.changed()

    def action_nudge(self, by: int) -> None:
        if self.key:
            self.work.place(self.key, self.pool, max(0, getattr(self.work.placings[self.key], self.pool) + by))
            self.changed()

    def action_seek(self, direction: int) -> None:
        placed = [at for at, id in enumerate(self.keys) if self.work.placings[id].rolls][::direction]
        if placed:
            self.jump(next((at for at in placed if (at - self.index) * direction > 0), placed[0]))

    def action_clear(self) -> None:
        if self.key:
            self.work.clear(self.key, self.pool)
            self.changed()
