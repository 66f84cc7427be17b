"""The shop: the party's balances beside one of its pages."""

from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.systems.anime.screens.fight import FightDialog
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.screens.panes import AccountPane, ForGoodPane, InPlayPane, PendingPane, PricesPane
from xptui.systems.anime.views.account import Account
from xptui.systems.anime.views.for_good import ForGood
from xptui.systems.anime.views.help import SHOP
from xptui.systems.anime.views.in_play import InPlay
from xptui.systems.anime.views.pending import Pending
from xptui.systems.anime.views.prices import Prices
from xptui.systems.anime.views.shop import PARTY_COLUMNS, ShopPage, party_rows
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_PAGES: tuple[tuple[type[ShopPage], type[Pane[Any]]], ...] = (
    (InPlay, InPlayPane),
    (ForGood, ForGoodPane),
    (Pending, PendingPane),
    (Account, AccountPane),
    (Prices, PricesPane),
)
_ROOMY = 36
"""From this height, the chosen character's sheet is shown under the party."""


class Shop(Page):
    DEFAULT_CSS = stylesheet("shop")
    AUTO_FOCUS = ""
    BINDINGS = keys(
        "shop",
        ("tab", "person(1)", "who", "Choose the next character"),
        ("shift+tab", "person(-1)", "", "Choose the character before"),
        ("right", "turn(1)", "page", "Go to the shop's next page"),
        ("left", "turn(-1)", "", "Go to the shop's page before"),
        ("w", "fight", "fight", "Run a fight for the whole party: HP, and each round in one key"),
        ("g", "goal", "goal", "Set or clear this character's savings goal"),
    )
    RULES = SHOP
    PANELS = {pane: page.title for page, pane in _PAGES}

    def __init__(self) -> None:
        super().__init__()
        self.party: Rows[str] = Rows(*PARTY_COLUMNS, id="party", focusable=False, on_move=self._choose)
        self.party.active = True
        self.person = Prose(id="person")
        people = Panel(self.party, self.person, id="people", classes="panel")
        people.border_title = content("Exp")
        first = InPlayPane(InPlay(self.seat), self.party)
        self.place = 0
        self.panes: dict[int, Pane[Any]] = {0: first}
        self.side = Panel(people, first.running, id="side")
        self.titles = Prose(id="titles")
        self.pages = Panel(self.titles, first, id="pages", classes="panel")

    def body(self) -> ComposeResult:
        yield Panel(self.side, self.pages, id="body")

    def on_mount(self) -> None:
        self.set_focus(self.pane.rows)

    def on_resize(self) -> None:
        if self.party.keys:
            self._show_pane()

    @property
    def pane(self) -> Pane[ShopPage]:
        return self.panes[self.place]

    def show(self, state: State) -> None:
        at = self.app.chosen if self.seat.actor.is_gm else self.party.key or self.seat.actor.first
        self.party.show(party_rows(state), at=at)
        self._show_pane()

    def _show_pane(self) -> None:
        page = self.pane.page
        self.person.show(page.about_character(in_full=self.app.size.height >= _ROOMY))
        titles = (look.styled(f" {each.title} ", "chosen" if each is type(page) else "muted") for each, _ in _PAGES)
        self.titles.show([look.join(*titles)])
        name = Styled(page.name).truncate(self.app.size.width // 3, ellipsis=True)
        self.pages.border_title = content(name + f": {page.sheet.exp:,} exp" if name and page.personal else "Shop")
        self.pane.show()

    def _choose(self) -> None:
        self.app.chosen = self.party.key
        self._show_pane()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.titles:
            end = self.titles.content_region.x
            for place, (each, _) in enumerate(_PAGES):
                if event.screen_x < (end := end + len(each.title) + 2):
                    self.app.run_flow(partial(self.action_turn, place - self.place))
                    break

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        page = self.pane.page
        yield (
            "goal person",
            page.personal,
            (
                f"This page is about no one character. {key_for('shop.turn(-1)', '←')} and "
                f"{key_for('shop.turn(1)', '→')} turn to another."
            ),
        )
        yield "goal", page.may_shop, "Only their player and the GM set a character's goal."
        yield "turn", self.focused is not self.pane.search, ""

    def action_person(self, by: int) -> None:
        if self.party.keys:
            self.party.jump((self.party.index + by) % len(self.party.keys))

    async def action_turn(self, by: int) -> None:
        place = (self.place + by) % len(_PAGES)
        with self.app.batch_update():
            if place not in self.panes:
                page_type, pane_type = _PAGES[place]
                pane = self.panes[place] = pane_type(page_type(self.seat), self.party)
                await self.pages.mount(pane)
                await self.side.mount_all([pane.aside] if pane.aside else [])
            self.place = place
            for each in self.panes.values():
                for widget in filter(None, (each, each.aside)):
                    widget.display = each is self.pane
            self.set_class(self.pane.wide, "-spread")
            self.set_focus(self.pane.rows)
            self._show_pane()
            self.pane.arrive()

    async def action_fight(self) -> None:
        await self.app.ask(FightDialog(self.seat, self.party.key or ""))
        self.party.go_to(self.app.chosen)

    async def action_goal(self) -> None:
        await self.app.ask(CommandForm(*self.pane.page.goal_form(self.pane.rows.key)))
