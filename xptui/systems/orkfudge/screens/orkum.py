"""One Orkum at a time."""

from textual.app import ComposeResult

from xptui.systems.orkfudge.state import Item, OrkFudge
from xptui.systems.orkfudge.views.fana_forms import item_form
from xptui.systems.orkfudge.views.help import ORKUM
from xptui.systems.orkfudge.views.orkum import detail, orkum_view, orkums
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class OrkumDialog(Dialog[str]):
    """Closes with the ork or the item to spend on."""

    DEFAULT_CSS = stylesheet("orkum")
    BINDINGS = keys(
        "orkum",
        ("enter", "choose", "spend", "Go and spend on this ork or item"),
        ("right", "next(1)", "next Orkum", "Show the next Orkum"),
        ("left", "next(-1)", "", "Show the Orkum before"),
        ("e", "item", "hand on", "Give this item to another ork, rename it, or correct its Fana"),
    )
    RULES = ORKUM

    def __init__(self, orkum: str) -> None:
        super().__init__("Orkum", "-large")
        self.orkum = orkum
        self.summary, self.detail = Prose(classes="intro"), Prose(classes="preview")
        self.rows: Rows[str] = Rows(on_move=self._show_detail, click_enters=True)

    def body(self) -> ComposeResult:
        yield self.summary
        yield self.rows
        yield self.detail

    def on_mount(self) -> None:
        self.follow()

    @property
    def item(self) -> Item | None:
        return OrkFudge.of(self.app.seat.state).items.get(self.rows.key or "")

    def follow(self) -> None:
        seat = self.app.seat
        found = orkums(seat.state, seat.actor)
        if not (orkum := found.get(self.orkum) or next(iter(found.values()), None)):
            self.close(None)
            return
        self.orkum, view = orkum.id, orkum_view(seat.state, orkum)
        self.summary.show(view.summary)
        self.rows.empty = view.empty
        self.rows.show(view.rows, view.columns)
        self._show_detail()

    def _show_detail(self) -> None:
        self.detail.show(detail(self.app.seat.state, self.rows.key or ""))
        self.refresh_bindings()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        seat = self.app.seat
        ork = seat.state.characters.get(self.rows.key or "")
        yield "choose", self.item or (ork and not ork.retired), "EP are spent on an ork who is in play."
        yield "next", len(orkums(seat.state, seat.actor)) > 1, "There is no other Orkum."
        yield "item", seat.actor.is_gm, GM_ONLY
        yield "item", self.item, "Choose an item first."

    def action_choose(self) -> None:
        self.close(self.rows.key)

    def action_next(self, by: int) -> None:
        ids = list(orkums(self.app.seat.state, self.app.seat.actor))
        self.orkum = ids[(ids.index(self.orkum) + by) % len(ids)] if self.orkum in ids else ""
        self.follow()
        self.rows.jump(0)

    async def action_item(self) -> None:
        if item := self.item:
            await self.app.ask(CommandForm(*item_form(self.app.seat.state, item.holder, item)))
