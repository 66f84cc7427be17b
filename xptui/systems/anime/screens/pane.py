"""One page of the shop: a list that is searched and counted from one line of typing."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.numbers import whole
from xptui.common.refusal import Refused
from xptui.common.text import search
from xptui.core.views import look
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.state import Anime, Sheet
from xptui.ui.bindings import keys
from xptui.ui.widgets.entry import Search
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from xptui.systems.anime.screens.shop import Shop
    from xptui.ui.app import Xptui

T = TypeVar("T")

_NUMBER = r"[-+]?\d[\d.,]*"


class Pane(Widget, inherit_bindings=False):
    """A subclass gives `fill`, `explain` and `action_choose`."""

    app: "Xptui"
    BINDINGS = keys(
        "shop",
        ("slash", "find", "find", "Search this list. A number in the search says how many"),
        ("escape", "clear", "clear", "Clear what is typed"),
    )
    title: ClassVar[str]
    prompt: ClassVar[str] = "/ to search"
    personal: ClassVar[bool] = True
    """Whether it is about the chosen character, and so has the party beside it."""
    aside: Widget | None = None
    """What it shows under the party."""

    def __init__(self, rows: Rows[Any]) -> None:
        super().__init__()
        self.rows = rows
        self.search = Search(rows, self.prompt)
        self.search.select_on_focus = False
        self.detail = Prose(classes="detail")

    def compose(self) -> ComposeResult:
        yield self.search
        yield self.rows
        yield self.detail

    @property
    def shop(self) -> "Shop":
        return cast("Shop", self.screen)

    @property
    def character(self) -> str:
        return self.shop.party.key or ""

    @property
    def book(self) -> Anime:
        return Anime.of(self.shop.state)

    @property
    def sheet(self) -> Sheet:
        return self.book.sheet(self.character)

    @property
    def words(self) -> str:
        return " ".join(word for word in self.search.value.split() if not re.fullmatch(_NUMBER, word))

    def quantity(self) -> int | None:
        """The number that is typed, if one is. It raises `Refused` if that is not a sensible one."""
        numbers = [word for word in self.search.value.split() if re.fullmatch(_NUMBER, word)]
        return whole(numbers[-1], "A quantity", 1, MAX_QUANTITY) if numbers else None

    def matching(self, labels: dict[T, str], words: str | None = None) -> list[T]:
        return search(self.words if words is None else words, labels, labels.__getitem__)

    def fill(self) -> None:
        """Put the rows in the list."""
        raise NotImplementedError

    def explain(self) -> Iterable[look.Text]:
        """About the row under the cursor. It may raise `Refused`."""
        raise NotImplementedError

    def action_choose(self) -> None:
        raise NotImplementedError

    def arrive(self) -> None:
        """The shop has turned to this page, and shown it."""

    def show(self) -> None:
        self.fill()
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        try:
            self.detail.show(list(self.explain()))
        except Refused as refusal:
            self.detail.show([look.warn(str(refusal))])
        self.refresh_bindings()

    def on_rows_clicked(self) -> None:
        if self.check_action("choose", ()):
            self.action_choose()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "0123456789" and not self.search.has_focus:
            event.stop()
            self.action_find()
            self.search.insert_text_at_cursor(event.character)

    def on_input_changed(self) -> None:
        self.fill()
        if self.words:
            self.rows.jump(0)
        self.on_rows_moved()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "clear" or bool(self.search.value) or self.screen.focused is self.search

    def action_find(self) -> None:
        self.screen.set_focus(self.search)

    def action_clear(self) -> None:
        self.search.value = ""
        self.screen.set_focus(self.rows)
        self.show()
