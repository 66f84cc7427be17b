"""A list that is too long to make whole."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from xptui.core.views.lists import Column, Row
from xptui.ui.widgets.rows import K, Rows

_AHEAD = 60
"""Keys found beyond the last one in view."""


class LazyRows(Rows[K]):
    """Takes its keys from a search only as they are scrolled to. A cursor on the first row stays on the first."""

    _found: list[K] = []
    _more: Iterator[K] = iter(())

    def draw_from(self, keys: Iterator[K], row: Callable[[K], Row], columns: Sequence[Column] | None = None) -> None:
        at = self.key if self.index else None
        self._found, self._more = [], keys
        self._reach(self.index)
        self.show_lazily(self._found, row, columns, next(iter(self._found), None) if at is None else at)

    def jump(self, index: int, direction: int = 1) -> None:
        self._reach(index)
        super().jump(index, direction)

    def seek(self, key: K) -> None:
        """Move the cursor to a row, however far down it is."""
        for each in () if key in self._found else self._more:
            self._found.append(each)
            if each == key:
                break
        self.go_to(key)

    def move_view(self, top: int) -> None:
        self._reach(top)
        super().move_view(top)

    def _reach(self, index: int) -> None:
        self._found.extend(islice(self._more, max(0, index + self.room + _AHEAD - len(self._found))))
