"""Spending a level's DP: the skills beside a cart."""

from textual.app import ComposeResult

from xptui.core.seat import Seat
from xptui.core.views.ledger_lines import outcome_line
from xptui.systems.spacemaster.views import help
from xptui.systems.spacemaster.views.development import COLUMNS, DevelopmentCart
from xptui.ui.bindings import keys
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.cart import CartPanel
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class Development(Dialog[None]):
    DEFAULT_CSS = stylesheet("development")
    BINDINGS = keys(
        "development",
        ("enter,right,plus", "more", "add", "Put one more rank of this skill in the cart"),
        ("left,minus,delete,backspace", "fewer", "take out", "Take one rank of this skill out of the cart"),
        ("p", "buy", "pay", "Pay for the cart, which finishes this level"),
        ("n", "cost(True)", "new", "Add a skill that is not on the sheet"),
        ("e", "cost(False)", "cost", "Give this skill its cost"),
        ("slash", "find", "find", "Find a skill by part of its name"),
    )
    RULES = help.DEVELOPMENT

    def __init__(self, seat: Seat, character: str) -> None:
        super().__init__(f"Development for {seat.state.name_of(character)}", "-large")
        self.cart = DevelopmentCart(seat)
        self.cart.open(character)
        self.left = Prose(id="left")
        self.skills: Rows[str] = Rows(*COLUMNS, id="skills", empty="No skills yet. Press n.", click_enters=True)
        self.cart_panel = CartPanel(self.cart, self._show)
        self._show()

    def body(self) -> ComposeResult:
        yield self.left
        yield Panel(self.skills, self.cart_panel, id="choice")

    def follow(self) -> None:
        self.cart.open(self.cart.buyer)
        self._show()

    def follow_presence(self) -> None:
        super().follow_presence()
        self.follow()

    def _show(self, at: str | None = None) -> None:
        self.left.show(self.cart.heading())
        self.skills.show_lazily(self.cart.keys, self.cart.row, at=at)
        self.cart_panel.show()

    def _change(self, ranks: int) -> None:
        if self.skills.key:
            self.show_refusal(None)
            self.cart.more(self.skills.key, ranks)
            self._show()

    async def action_more(self) -> None:
        if self.skills.key and not self.cart.skill(self.cart.order(self.skills.key)).cost:
            await self.action_cost(False)
        else:
            self._change(1)

    async def action_fewer(self) -> None:
        self._change(-1)

    async def action_cost(self, new: bool) -> None:
        if order := await self.app.ask(Form(*self.cart.cost_form(None if new else self.skills.key))):
            self.cart.put(order)
            self._show(order.skill)

    async def action_find(self) -> None:
        names = {key: [self.cart.skill(self.cart.order(key)).name] for key in self.cart.keys}
        if key := await self.app.ask(Pick("Find a skill", names)):
            self.skills.go_to(key)

    async def action_buy(self) -> None:
        """An empty cart finishes a level that was developed on paper, or whose DP are being saved."""
        cart = self.cart
        command, warning = cart.command(cart.orders), cart.warning()
        if warning or not cart.orders:
            question = f"Finish level {command.level}{'' if cart.orders else ' with no ranks'}?"
            if not await confirmed(self.app, question, "Finish it", *filter(None, [warning])):
                return
        if outcome := await (self.cart_panel.buy() if cart.orders else self.app.perform(command)):
            self.show_progress(outcome_line(outcome, self.size.width))
            self._show()
            if not cart.sheet.to_develop:
                self.close(None)
