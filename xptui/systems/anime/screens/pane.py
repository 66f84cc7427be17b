"""One page of the shop: a list that is searched and counted from one line of typing."""

from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.widget import Widget

from xptui.common.refusal import Refused
from xptui.core.views import look
from xptui.core.views.lists import NO_PARTY
from xptui.systems.anime.views.shop import ShopPage
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditional, Conditions
from xptui.ui.widgets.entry import Search
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

P = TypeVar("P", bound=ShopPage)


class Pane(Conditional, Panel, Generic[P], inherit_bindings=False):
    app: Xptui
    BINDINGS = keys(
        "shop",
        ("slash", "find", "find", "Search this list. A number in the search says how many"),
        ("escape", "clear", "clear", "Clear what is typed"),
    )
    wide: ClassVar[bool] = True
    """Whether it takes most of the screen's width."""
    aside: Widget | None = None
    """What it shows under the party."""

    def __init__(self, page: P, party: Rows[str], rows: Rows[Any] | None = None) -> None:
        self._page, self._party = page, party
        self.rows: Rows[Any] = Rows(*page.columns, click_enters=True) if rows is None else rows
        self.search = Search(self.rows, page.prompt)
        self.search.select_on_focus = False
        self.detail = Prose(classes="detail")
        super().__init__(self.search, self.rows, self.detail)

    @property
    def page(self) -> P:
        """Told at once of who is chosen and what is typed, since the next key may come before their messages."""
        self._page.character, self._page.typed = self._party.key or "", self.search.value
        return self._page

    def fill(self) -> None:
        keys, row, empty = self.page.listing()
        self.say_if_empty(empty)
        self.rows.show_lazily(keys, row)

    def say_if_empty(self, text: str) -> None:
        self.rows.empty = NO_PARTY if self.page.personal and not self.page.character else text

    def arrive(self) -> None:
        """The shop has turned to this page, and shown it."""

    def show(self) -> None:
        self.fill()
        self.show_detail()

    def on_rows_moved(self) -> None:
        self.show_detail()

    def show_detail(self) -> None:
        try:
            self.detail.show(list(self.page.explain(self.rows.key)))
        except Refused as refusal:
            self.detail.show([look.warn(str(refusal))])
        self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "0123456789" and not self.search.has_focus:
            event.stop()
            self.action_find()
            self.search.insert_text_at_cursor(event.character)

    def on_input_changed(self) -> None:
        self.fill()
        if self.page.words:
            self.rows.jump(0)
        self.show_detail()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "clear", self.search.value or self.screen.focused is self.search, ""

    def action_find(self) -> None:
        self.screen.set_focus(self.search)

    def action_clear(self) -> None:
        self.search.value = ""
        self.screen.set_focus(self.rows)
        self.show()
