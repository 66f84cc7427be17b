"""The Fana screen: an Orkum's EP spent on its orks, and an item's Fana on itself."""

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.state import State
from xptui.core.views.lists import NO_PARTY, Column
from xptui.systems.orkfudge.commands.items import RemoveItem
from xptui.systems.orkfudge.commands.spending import Order
from xptui.systems.orkfudge.events.purchases import ZHOOSHA
from xptui.systems.orkfudge.rules.prices import SURCHARGE
from xptui.systems.orkfudge.screens.orkum import OrkumDialog
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.views import balances, fana_forms, offers
from xptui.systems.orkfudge.views.cart import FanaCart
from xptui.systems.orkfudge.views.help import SPENDING
from xptui.systems.orkfudge.views.orkum import orkums
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.cart import CartPanel
from xptui.ui.widgets.form import CommandForm, Form
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class FanaPage(Page):
    DEFAULT_CSS = stylesheet("fana")
    BINDINGS = keys(
        "fana",
        ("enter", "enter", "add", "Go to the traits, or put this trait's next step in the cart"),
        ("p", "buy", "pay", "Pay for all that is in the cart, as one entry"),
        ("v", "orkum", "Orkum", "View this Orkum: its orks living and dead, its EP and its items"),
        ("n", "new", "new skill", "Learn a new skill, or give an item a new trait"),
        ("g", "gift", "gift", "Put a gift in the cart"),
        ("slash", "find", "find", "Find a skill or a Virtue by part of its name"),
        ("z", "trouble", "Trouble", "Spend this ork's Trouble for bonus points"),
        ("y", "trade", "trade", "Trade this ork's bonus points for EP"),
        ("N", "item(True)", "new item", "Give this ork an item"),
        ("e", "item(False)", "edit", "Rename this item, give it to another ork, or correct its Fana"),
        ("delete", "remove", "remove", "Remove this item from the campaign"),
        ("right", "app.focus_next", "", ""),
        ("left", "app.focus_previous", "", ""),
    )
    RULES = SPENDING

    def __init__(self) -> None:
        super().__init__()
        self.balances: Rows[str] = Rows(
            *balances.COLUMNS, id="balances", classes="panel", title="Orkums", on_move=self._choose, click_enters=True
        )
        self.balances.empty = NO_PARTY
        self.traits: Rows[str] = Rows(id="traits", on_move=self._show_detail, click_enters=True)
        self.detail = Prose(id="detail")
        self.sheet = Panel(self.traits, self.detail, id="sheet", classes="panel")
        self.cart = FanaCart(self.seat)
        self.cart_panel = CartPanel(self.cart, self._show_offers)
        self.offers: offers.Offers | None = None

    def body(self) -> ComposeResult:
        ladder = Prose(*offers.price_list(), id="ladder", classes="panel", title="Prices")
        ladder.border_subtitle = content(f"+{SURCHARGE} above the skill's Virtue")
        yield Panel(self.balances, self.sheet, self.cart_panel, ladder, id="body")

    def show(self, state: State) -> None:
        at = None if self.cart.buyer else self.app.chosen
        self.balances.show(balances.balance_rows(state, self.seat.actor), at=at)
        self._choose()

    def on_screen_resume(self) -> None:
        if self.app.chosen != self.cart.ork:
            self.balances.go_to(self.app.chosen)

    def _choose(self) -> None:
        key = self.balances.key or ""
        who = key if key in self.state.characters or key in OrkFudge.of(self.state).items else ""
        changed = who != self.cart.buyer
        self.cart.open(who)
        if changed:
            self.app.chosen = self.cart.ork or self.app.chosen
            self.traits.jump(0)
        self._show_offers()

    def _show_offers(self) -> None:
        self.cart_panel.show()
        try:
            self.offers = self.cart.offers() if self.cart.buyer else None
            self.traits.empty = (
                f"No traits yet. Press {key_for('fana.new', 'n')} to give it one." if self.offers else ""
            )
        except Refused as refusal:
            self.offers, self.traits.empty = None, str(refusal)
        if self.offers:
            self.traits.show(self.offers.rows(), self.offers.columns())
        else:
            self.traits.show({}, [Column()])
        self.sheet.border_title, self.sheet.border_subtitle = map(content, self.cart.titles())
        self._show_detail()
        self.refresh_bindings()

    def _show_detail(self) -> None:
        self.detail.show(self.offers.detail(self.traits.key) if self.offers else [])

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        item = self.cart.item
        sheet = OrkFudge.of(self.state).sheet("" if item else self.cart.ork)
        yield "trouble item remove", self.seat.actor.is_gm, GM_ONLY
        yield "orkum", orkums(self.state, self.seat.actor), "Add an ork on the roster first."
        yield "enter new gift", self.offers is not None, "Choose an ork who is in play, or an item."
        yield "find", self.offers and self.offers.traits, "There are no traits to search."
        yield (
            "buy",
            self.cart.orders,
            f"The cart is empty. {key_for('fana.enter', 'Enter')} on a trait puts its next step in.",
        )
        yield "trouble", sheet.trouble > 0, "There is no Trouble to spend."
        yield "trade", sheet.bonus > 0, "There are no bonus points to trade. Spending Trouble gives them."
        yield "item", parameters != (True,) or self.cart.buyer, "Add an ork on the roster first."
        yield "item", parameters == (True,) or item, "Choose an item first. An ork is edited on the roster."
        yield "remove", item and self.focused is self.balances, "Choose an item, or a line of the cart, to remove."

    def _add(self, order: Order | None) -> None:
        if order:
            self.app.say("")
            self.cart.add(order)
            self._show_offers()

    async def action_enter(self) -> None:
        if self.focused is self.balances:
            self.set_focus(self.traits)
        elif self.focused is self.cart_panel.rows:
            await self.cart_panel.buy()
            self._show_offers()
        elif self.offers and self.offers.zhoosha is not None and self.traits.key == ZHOOSHA:
            self._add(await self.app.ask(Form(*fana_forms.zhoosha_form(self.offers.zhoosha, self.cart.checked))))
        elif self.offers and (trait := self.offers.traits.get(self.traits.key or "")):
            if item := self.cart.item:
                self._add(await self.app.ask(Form(*fana_forms.trait_form(self.state, item, self.cart.checked, trait))))
            else:
                self._add(self.offers.order(trait))

    async def action_orkum(self) -> None:
        if chosen := await self.app.ask(OrkumDialog(OrkFudge.of(self.state).orkum_of(self.state, self.cart.ork).id)):
            self.balances.go_to(chosen)
            self.set_focus(self.traits)

    async def action_find(self) -> None:
        names = self.offers.names() if self.offers else {}
        if found := await self.app.ask(Pick("Which trait?", names)):
            self.set_focus(self.traits)
            self.traits.go_to(found)

    async def action_new(self) -> None:
        if self.offers:
            form = fana_forms.trait_form(self.state, self.offers.bearer, self.cart.checked)
            self._add(await self.app.ask(Form(*form)))

    async def action_gift(self) -> None:
        if self.offers:
            self._add(await self.app.ask(Form(*fana_forms.gift_form(self.offers.bearer, self.cart.checked))))

    async def action_buy(self) -> None:
        if await self.cart_panel.buy():
            self.set_focus(self.balances)
        self._show_offers()

    async def action_trouble(self) -> None:
        await self.app.ask(CommandForm(*fana_forms.trouble_form(self.state, self.cart.ork)))

    async def action_trade(self) -> None:
        await self.app.ask(CommandForm(*fana_forms.trade_form(self.state, self.cart.ork)))

    async def action_item(self, new: bool) -> None:
        await self.app.ask(
            CommandForm(*fana_forms.item_form(self.state, self.cart.ork, None if new else self.cart.item))
        )

    async def action_remove(self) -> None:
        item = self.cart.item
        if item and await confirmed(self.app, f"Remove {item.name}, with its Fana and its tales?", "Yes, remove it"):
            await self.app.perform(RemoveItem(item.id))

    def action_back(self) -> None:
        super().action_back() if self.focused is self.balances else self.set_focus(self.balances)
