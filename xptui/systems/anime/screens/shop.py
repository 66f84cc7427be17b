"""The shop: the party's balances beside one of its pages."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.numbers import whole
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled
from xptui.systems.anime.commands.spending import SetGoal
from xptui.systems.anime.screens.account import Account
from xptui.systems.anime.screens.for_good import ForGood
from xptui.systems.anime.screens.in_play import InPlay
from xptui.systems.anime.screens.pane import Pane
from xptui.systems.anime.screens.pending import Pending
from xptui.systems.anime.screens.prices import Prices
from xptui.systems.anime.state import Anime, Goal
from xptui.systems.anime.views.help import SHOP
from xptui.systems.anime.views.sheet import goal_line, in_brief, pools, totals, trend
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import NO_PARTY, Page
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_PANES: tuple[type[InPlay | ForGood | Pending | Account | Prices], ...] = (InPlay, ForGood, Pending, Account, Prices)
_PARTY = (Column("", 12, grow=1), Column("", 6, right=True), Column("", 4, spare=1), Column("", 8, spare=2))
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
        ("g", "goal", "goal", "Set or clear this character's savings goal"),
    )
    RULES = SHOP

    def __init__(self) -> None:
        super().__init__()
        self.party: Rows[str] = Rows(*_PARTY, id="party")
        self.party.can_focus, self.party.active = False, True
        self.person = Prose(id="person")
        self.people = Widget(self.party, self.person, id="people", classes="panel")
        self.people.border_title = content("Exp")
        first = InPlay()
        self.pane: Pane = first
        self.panes: dict[type[Pane], Pane] = {InPlay: first}
        self.side = Widget(self.people, first.running, id="side")
        self.pages = Prose(id="pages")
        self.counter = Widget(self.pages, first, id="counter", classes="panel")

    def body(self) -> ComposeResult:
        yield Widget(self.side, self.counter, id="body")

    def on_mount(self) -> None:
        self.set_focus(self.pane.rows)

    def on_resize(self) -> None:
        if self.party.keys:
            self._show_pane()

    @property
    def _place(self) -> int:
        return next(place for place, kind in enumerate(_PANES) if isinstance(self.pane, kind))

    def may_shop_for(self, character: str) -> bool:
        return self.seat.actor.is_gm or self.seat.actor.character == character

    @property
    def may_shop(self) -> bool:
        return self.party.key is not None and self.may_shop_for(self.party.key)

    @property
    def why_not(self) -> str:
        return "That is for its player and the GM. Press Tab." if self.party.key else NO_PARTY

    def show(self, state: State) -> None:
        game = Anime.of(state)
        npcs = [each for each in state.characters.values() if each.npc and not each.retired and each.id in game.sheets]

        def row(id: str) -> Row:
            sheet, who = game.sheet(id), state.characters[id]
            goal = look.gauge(sheet.exp, sheet.goal.exp, 4) if sheet.goal else ""
            name = look.muted(who.name) if who.absent or who.npc else who.name
            return [name, look.strong(f"{sheet.exp:,}"), goal, trend(sheet, 8)]

        at = self.app.chosen if self.seat.actor.is_gm else self.party.key or self.seat.actor.character
        self.party.show_lazily([each.id for each in (*state.party, *npcs)], row, at=at)
        self._show_pane()

    def _show_pane(self) -> None:
        state, who = self.state, self.party.key
        sheet = Anime.of(state).sheet(who or "")
        lines = [line for line in (pools(sheet) if self.may_shop else "", goal_line(sheet)) if line]
        roomy = self.may_shop and self.app.size.height >= _ROOMY
        self.person.show(["", *lines, totals(sheet), *in_brief(sheet)] if roomy else lines)
        titles = (
            look.styled(f" {each.title} ", "chosen") if each is type(self.pane) else look.muted(f" {each.title} ")
            for each in _PANES
        )
        self.pages.show([look.join(*titles)])
        personal = who and not isinstance(self.pane, Pending | Prices)
        name = Styled(state.name_of(who) if who else "").truncate(self.app.size.width // 3, ellipsis=True)
        self.counter.border_title = content(name + f": {sheet.exp:,} exp" if personal else Styled("Shop"))
        self.pane.show()

    def on_rows_moved(self, message: Rows.Moved) -> None:
        if message.rows is self.party:
            self.app.chosen = self.party.key
            self._show_pane()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.pages:
            end = self.pages.content_region.x
            for place, each in enumerate(_PANES):
                if event.screen_x < (end := end + len(each.title) + 2):
                    self.action_turn(place - self._place)
                    break

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        personal = not isinstance(self.pane, Pending | Prices)
        typing = self.focused is self.pane.search
        return {"goal": self.may_shop and personal, "person": personal, "turn": not typing}.get(action, True)

    def action_person(self, by: int) -> None:
        if self.party.keys:
            self.party.jump((self.party.index + by) % len(self.party.keys))

    @flow
    async def action_turn(self, by: int) -> None:
        kind = _PANES[(self._place + by) % len(_PANES)]
        with self.app.batch_update():
            if kind not in self.panes:
                pane = self.panes[kind] = kind()
                await self.counter.mount(pane)
                await self.side.mount_all([pane.aside] if pane.aside else [])
            self.pane = self.panes[kind]
            for each in self.panes.values():
                for widget in filter(None, (each, each.aside)):
                    widget.display = each is self.pane
            self.set_class(not self.pane.personal, "-spread")
            self.set_focus(self.pane.rows)
            self._show_pane()
            self.pane.arrive()

    @flow
    async def action_goal(self) -> None:
        character = self.party.key or ""
        goal = Anime.of(self.state).sheet(character).goal
        goal = goal or (self.pane.suggested_goal() if isinstance(self.pane, ForGood) else None)
        fields = [
            Field("exp", "Exp to save", str(goal.exp) if goal else "", "Leave it blank for no goal."),
            Field("name", "For", goal.name if goal else "", "Buying something of this name ends the goal."),
        ]

        def build(values: Values) -> SetGoal:
            exp = whole(values["exp"], "A goal", 1, field="exp") if values["exp"] else None
            return SetGoal(character, Goal(exp, values["name"]) if exp else None)

        await self.app.ask(CommandForm(f"{self.state.name_of(character)}: savings goal", fields, build))
