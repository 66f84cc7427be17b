"""Choose one of many by typing a few letters."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from textual.app import ComposeResult

from xptui.common.text import search
from xptui.core.views import look
from xptui.core.views.lists import Column
from xptui.ui.bindings import keys
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import Search
from xptui.ui.widgets.rows import Rows

K = TypeVar("K", bound=Hashable)


class Pick(Dialog[K]):
    """Closes with the key of the chosen row. The search looks at each row's first `searched` cells."""

    searched = 1
    BINDINGS = keys("pick", ("enter", "choose", "choose", "Choose this one"))

    def __init__(
        self,
        title: str,
        options: Mapping[K, Sequence[look.Text]],
        columns: Sequence[Column] = (),
        at: K | None = None,
    ) -> None:
        super().__init__(title)
        self.options = options
        self.rows = Rows[K](*columns, empty="Nothing matches.", classes="options", focusable=False, click_enters=True)
        self.rows.styles.height = min(max(1, len(options)), 13) + any(column.title for column in columns)
        self.rows.show(options, at=at)
        self.search = Search(self.rows)

    def body(self) -> ComposeResult:
        yield self.search
        yield self.rows

    def on_input_changed(self) -> None:
        found = search(self.search.value, self.options, self._label)
        self.rows.show_lazily(found, self.options.__getitem__, at=found[0] if found and self.search.value else None)

    def _label(self, key: K) -> str:
        return " ".join(map(str, self.options[key][: self.searched]))

    def action_choose(self) -> None:
        if self.rows.key is not None:
            self.close(self.rows.key)
