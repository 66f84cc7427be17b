"""The line in which real dice are typed."""

import re
from collections.abc import Iterator

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.views import look
from xptui.systems.percentile.rules.roll import read_dice, show_die
from xptui.systems.percentile.screens.grid import Grid
from xptui.systems.percentile.views.dice_grid import typed_dice
from xptui.systems.percentile.views.worksheet import DiceLine
from xptui.ui.bindings import keys
from xptui.ui.flow import xptui
from xptui.ui.widgets.entry import TextEntry


class TypedDice(TextEntry):
    """Each die goes into the grid as it is typed, from the skill under the cursor on down."""

    BINDINGS = keys(
        "dice",
        ("enter", "deal", "next skill", "Take these dice, and go on to the next skill"),
        ("escape", "stop", "back to the grid", "Stop typing dice. Those typed are kept"),
    )

    def __init__(self, grid: Grid) -> None:
        super().__init__(id="typed")
        self.display = self.select_on_focus = False
        self.fault: Refused | None = None
        self._grid = grid
        self._line: DiceLine

    def start(self, id: str) -> None:
        grid = self._grid
        placing = grid.work.placings[id]
        self._line, self.fault = DiceLine(grid.work, id), None
        with self.prevent(TextEntry.Changed):
            self.value = "".join(f"{show_die(die)} " for die in placing.dice)
        self.placeholder = f"Type {count(placing.rolls, 'die', 'dice')} for {grid.work.skill(id).name}, like 71 32 00"
        grid.active = self.display = True
        self.action_end()
        self.screen.set_focus(self)
        grid.changed(id)

    @property
    def in_grid(self) -> bool:
        """Whether its skills are still in the grid."""
        return self.display and {self._line.first, self._line.last} <= set(self._grid.keys)

    def close(self) -> None:
        self._grid.active = self.display = False
        self.fault = None

    def progress(self) -> Iterator[look.Text]:
        return typed_dice(self._grid.work, self._line.first, self._line.last)

    def on_input_changed(self) -> None:
        if self.display:
            # A lone digit at the end is most often half a die.
            self._take(re.sub(r"(?<![^\s,;])\d$", "", self.value))

    def action_deal(self) -> None:
        if not self._take(self.value):
            return
        work, ids, line = self._grid.work, list(self._grid.keys), self._line
        # A batch that ran out part-way through a later skill goes on there.
        if id := next(filter(work.wants_dice, ids[ids.index(line.last) + (line.last == line.first) :]), None):
            self.start(id)
            return
        self.action_stop()
        left = sum(max(0, each.rolls - sum(die is not None for die in each.dice)) for each in work.placings.values())
        then = f"roll the other {count(left, 'die', 'dice')} and save" if left else "save the result"
        xptui(self).say(look.info(f"Press {key_for('dice.screen.roll', 'r')} to {then}."))

    def action_stop(self) -> None:
        self._take(self.value)
        self.screen.set_focus(self._grid)
        self.close()

    def _take(self, text: str) -> bool:
        try:
            self._line.enter(self._grid.work, read_dice(text))
        except Refused as refusal:
            self.fault = refusal
        else:
            self.fault = None
        self._grid.changed()
        return self.fault is None
